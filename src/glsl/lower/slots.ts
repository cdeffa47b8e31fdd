/** The names that the spelling search may choose, and the limits on each. */
import type { Slot } from '../../text/draft.ts';
import { LETTERS } from '../../text/name-table.ts';
import type { Unit } from '../analysis/unit.ts';
import { childrenOf } from '../tree/children.ts';
import { type FunctionNode, isExpression, type Node } from '../tree/nodes.ts';
import { type Field, structsIn, type Type } from '../tree/types.ts';
import type { Variable } from '../tree/variable.ts';

/** Whatever has a name. */
export type Named = Variable | FunctionNode | Type | Field;

export interface ShaderSlot extends Slot {
  /** The name by which the other stage and the JavaScript know it, if they do. */
  readonly link?: string;
}

export const ALPHABET = LETTERS.replace('$', '');
/** Two underscores in a row are reserved. */
export const RESERVED = ['__'];

const isFunction = (named: Named): named is FunctionNode => 'parameters' in named;

function areOverloads(one: Named, other: Named): boolean {
  if (!isFunction(one) || !isFunction(other)) return false;
  return (
    one.parameters.length !== other.parameters.length ||
    one.parameters.some(({ type }, at) => type !== other.parameters[at].type)
  );
}

export class Slots {
  readonly list: ShaderSlot[];
  /** The struct types that are still in use, inner ones first. */
  readonly structs: readonly Type[];
  private readonly indices = new Map<Named, number>();
  private readonly rivals = new Map<Named, Set<Named>>();
  private readonly positions = new Map<Named, number>();

  /** @param sharesNames Whether all who know the linked variables by name take the names from slots. */
  constructor(unit: Unit, sharesNames: boolean) {
    const { root, traits } = unit;
    const mentioned = new Set<Named>();
    const globals: Named[] = [];
    for (const statement of root.body) this.visit(statement, globals, mentioned);
    this.structs = traits.structs.filter((struct) => mentioned.has(struct));
    this.separate([...globals, ...this.structs], mentioned);
    for (const { fields } of this.structs) this.separate(fields!, []);

    const linked = new Set<Named>();
    for (const statement of root.body) {
      if (statement.kind !== 'declare' || statement.variable.storage !== 'linked') continue;
      linked.add(statement.variable);
      for (const struct of structsIn(statement.variable.type))
        for (const part of [struct, ...struct.fields!]) linked.add(part);
    }
    const isFixed = (named: Named): boolean =>
      named.origin! < 0 || (isFunction(named) && named.isEntry) || (linked.has(named) && !sharesNames);
    const free = [...this.rivals.keys()].filter((named) => !isFixed(named));
    free.forEach((named, index) => this.indices.set(named, index));
    const keys = new Set<string>();
    this.list = free.map((named): ShaderSlot => {
      const rivals = [...this.rivals.get(named)!];
      const meetsPage = globals.includes(named) || this.structs.includes(named as Type);
      let key = `glsl ${named.uid!.toString(36)}`;
      while (keys.has(key)) key += '+';
      keys.add(key);
      return {
        key,
        conflicts: rivals.flatMap((rival) => this.indices.get(rival) ?? []),
        alphabet: ALPHABET,
        forbidden: [
          ...RESERVED,
          ...rivals.filter(isFixed).map(({ name }) => name),
          ...((meetsPage && traits.pageWords) || []),
        ],
        parameterIndex: this.positions.get(named),
        given: named.name.length === 1 ? named.name : undefined,
        link: linked.has(named) ? named.name : undefined,
      };
    });
  }

  /** Undefined for what keeps its name. */
  of(named: Named): number | undefined {
    return this.indices.get(named);
  }

  /** Statements may change places, so a name is taken to be in scope in all of its block. */
  private visit(node: Node, declared: Named[], mentioned: Set<Named>): void {
    const mention = (type: Type): void => structsIn(type).forEach((struct) => mentioned.add(struct));
    if (node.kind === 'name') mentioned.add(node.variable);
    else if (node.kind === 'call') mentioned.add(node.callee);
    else if (node.kind === 'construct') mention(node.type);
    else if (node.kind === 'declare') {
      declared.push(node.variable);
      mention(node.variable.type);
    } else if (node.kind === 'function') declared.push(node);
    if (isExpression(node) || !['block', 'loop', 'function'].includes(node.kind)) {
      for (const child of childrenOf(node)) this.visit(child, declared, mentioned);
      return;
    }
    const own: Named[] = node.kind === 'function' ? [...node.parameters] : [];
    const seen = new Set<Named>();
    if (node.kind === 'function') {
      node.parameters.forEach((parameter, position) => this.positions.set(parameter, position));
      for (const struct of [node.returns, ...node.parameters.map(({ type }) => type)].flatMap(structsIn))
        seen.add(struct);
    }
    // A function's parameters and a loop's index are in one scope with the body.
    const steps = childrenOf(node).flatMap((child) =>
      child.kind === 'block' && node.kind !== 'block' ? child.body : child,
    );
    for (const step of steps) this.visit(step, own, seen);
    this.separate(own, seen);
    for (const named of seen) if (!own.includes(named)) mentioned.add(named);
  }

  /** What a scope declares must differ from each other, and from all that the scope mentions. */
  private separate(declared: readonly Named[], mentioned: Iterable<Named>): void {
    const rivalsOf = (named: Named): Set<Named> =>
      this.rivals.get(named) ?? this.rivals.set(named, new Set()).get(named)!;
    const others = new Set([...declared, ...mentioned]);
    for (const named of declared) {
      const rivals = rivalsOf(named);
      for (const other of others) {
        if (other === named || areOverloads(named, other)) continue;
        rivals.add(other);
        rivalsOf(other).add(named);
      }
    }
  }
}
