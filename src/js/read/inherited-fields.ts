/** A field is defined, whatever its object inherits. An assignment would call a setter, or fail, instead. */
import type * as ES from 'estree';
import { type Allocation, findMember } from '../analysis/allocation.ts';
import { valueOf } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { FOREIGN } from '../analysis/value.ts';
import { descendants } from '../tree/children.ts';
import { isAccessor, isOutside, keyOf, type Node } from '../tree/nodes.ts';
import { wasPrivate } from './private-names.ts';

export const TRAP_NAMES = ['Proxy', 'defineProperty', 'defineProperties', '__defineGetter__', '__defineSetter__'];
export const LOCKING_NAMES = ['freeze', 'seal', 'preventExtensions', 'defineProperty', 'defineProperties'];
const PROTOTYPE_NAMES = ['prototype', '__proto__', 'getPrototypeOf', 'setPrototypeOf'];
const FUNCTION_OWN_KEYS = ['name', 'length', 'caller', 'arguments'];
/** Built-in classes whose instances take an assignment as it comes, under any key but the few that follow. */
const PLAIN_PARENTS = ['Object', 'Array', 'Map', 'Set', 'Error', 'EventTarget', 'Path2D'];
const GUARDED_KEYS = ['length', 'size', 'message', 'stack', 'cause'];

/** A field as an assignment. */
export interface FieldStore {
  readonly assignment: ES.AssignmentExpression & { left: ES.MemberExpression };
  readonly field: ES.PropertyDefinition;
  readonly key: string;
  readonly made: ES.ClassExpression | ES.ClassDeclaration;
}

/** What may be under the key before the field is: nothing, something that an assignment just hides, or a guard. */
export type Inherited = 'nothing' | 'value' | 'guard';

export class Inheritance {
  private readonly definitions: (ES.MethodDefinition | ES.Property)[];
  private readonly names: ReadonlySet<string>;

  /** The program's facts must be fresh. */
  constructor(private readonly unit: Unit) {
    const nodes = descendants(unit.root);
    this.definitions = nodes.filter((node) => node.type === 'MethodDefinition' || node.type === 'Property');
    this.names = new Set(nodes.flatMap((node) => (node.type === 'Identifier' ? [node.name] : [])));
  }

  under(store: FieldStore): Inherited {
    const { assignment, field, key } = store;
    if (wasPrivate(key)) return 'nothing';
    if (key === '__proto__' || (field.static && FUNCTION_OWN_KEYS.includes(key))) return 'guard';
    const { allocations, kinds } = valueOf(assignment.left.object);
    if (kinds & FOREIGN || allocations.some((allocation) => allocation.escaped)) return this.outOfSight(store);
    const members = allocations.flatMap((allocation) => findMember(allocation, key) ?? []);
    if (members.some(({ get, set }) => get ?? set)) return 'guard';
    return members.length > 0 ? 'value' : 'nothing';
  }

  /** Where analysis has lost sight of the object, anything that the program defines may be on its way. */
  private outOfSight({ field, key, made }: FieldStore): Inherited {
    const uses = (names: readonly string[]): boolean => names.some((name) => this.names.has(name));
    const namesakes = this.definitions.filter((definition) => (keyOf(definition) ?? key) === key);
    const foreignParent = this.foreignParentOf(made);
    const hasPlainParents =
      !foreignParent || (PLAIN_PARENTS.some((name) => isOutside(foreignParent, name)) && !GUARDED_KEYS.includes(key));
    const touchesPrototypes = uses(PROTOTYPE_NAMES);
    const mayBeTrapped = uses(TRAP_NAMES) && (touchesPrototypes || made.superClass || field.static);
    const mayBeLocked = uses(LOCKING_NAMES) && (touchesPrototypes || (made.superClass && field.static));
    if (namesakes.some(isAccessor) || !hasPlainParents || mayBeTrapped || mayBeLocked) return 'guard';
    const isMethod = namesakes.some((definition) => definition.type === 'MethodDefinition');
    return isMethod || foreignParent || touchesPrototypes ? 'value' : 'nothing';
  }

  /** What the first of the class's own ancestors extends. */
  private foreignParentOf(made: Node): Node | null | undefined {
    const ancestors = new Set<Allocation>(
      this.unit.facts.allocations.filter(({ kind, node }) => kind === 'class' && node === made),
    );
    for (const { superclass } of ancestors) if (superclass) ancestors.add(superclass);
    const parents = [...ancestors].map(({ node }) => (node as ES.Class).superClass);
    return parents.find(
      (parent) =>
        parent &&
        (valueOf(parent).allocations.length !== 1 ||
          valueOf(parent).allocations[0].kind !== 'class' ||
          valueOf(parent).kinds & FOREIGN),
    );
  }
}
