/** Brings a parsed tree, whose names have been bound, into the normal form described in `tree/nodes.ts`. */
import type * as ES from 'estree';
import { hashText, mix } from '../../base/hash.ts';
import type { Unit } from '../analysis/unit.ts';
import {
  assign,
  block,
  declaration,
  literal,
  mention,
  outsideName,
  returning,
  sequence,
  statement,
  store,
} from '../tree/build.ts';
import { CHILD_KEYS, descendants, slotsOf } from '../tree/children.ts';
import {
  type FunctionNode,
  isFunction,
  isLoop,
  isOutside,
  keyOf,
  type Node,
  type Scope,
  variableOf,
} from '../tree/nodes.ts';
import { isInClass, isInField, isInLoop, isInParameters, isTarget, ownerOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { type Binding, namesIn } from './names.ts';

const REFERENCES = ['Identifier', 'MemberExpression', 'ChainExpression'];

/** A variable that closures capture afresh in each pass of a loop keeps its `let`. */
function isPerIteration({ kind, block: holder, home, mentions }: Binding): boolean {
  if (kind !== 'lexical' || holder === home || !(isLoop(holder) || isInLoop(holder))) return false;
  return [...mentions].some((mention) => {
    const declared = mention.parent!;
    // The value of a class's field is worked out later, like a closure.
    if (isInClass(mention) && !isInClass(holder)) return true;
    return (
      (declared.type === 'FunctionDeclaration' && declared.id === mention ? ownerOf(declared) : ownerOf(mention)) !==
      home
    );
  });
}

/** A variable cannot be deleted, and what is not a reference now must not become one through a rewrite. */
function plainDeletion(node: ES.UnaryExpression): Node {
  const { argument, uid, origin } = node;
  if (variableOf(argument)) return { ...literal(false), uid, origin };
  return REFERENCES.includes(argument.type) ? node : { ...sequence([argument, literal(true)]), uid, origin };
}

/** In `(name) = () => {}` the function does not take the name, as it would without the brackets. */
function isLeftNameless(node: Node): node is ES.AssignmentExpression {
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier') return false;
  return node.origin !== node.left.origin && (isFunction(node.right) || node.right.type === 'ClassExpression');
}

class Normaliser {
  private readonly perIteration = new Set<Variable>();
  /** What each function starts with: the first values of its `var`s. */
  private readonly openings = new Map<Scope, ES.Statement[]>();

  constructor(private readonly unit: Unit) {}

  bind(binding: Binding): void {
    const { name, kind, home, mentions } = binding;
    const uid = mix(mix(home.uid!, hashText(name)), kind === 'lexical' ? binding.block.uid! : 0);
    const variable = this.unit.newVariable(name, uid, home);
    variable.wasGlobal = this.unit.traits.isScript && binding.isGlobal && kind !== 'lexical';
    variable.startsUnset = kind === 'undeclared' && this.unit.traits.unsetNames.has(name);
    for (const identifier of mentions) identifier.variable = variable;
    if (isPerIteration(binding)) this.perIteration.add(variable);
    const isShims =
      binding.isGlobal && kind !== 'lexical' && this.unit.traits.isScript && name in this.unit.traits.shimGlobals;
    if (!isShims && kind !== 'var') return;
    const first = {
      ...statement(store(variable, isShims ? outsideName(name) : literal(undefined))),
      uid,
      origin: [...mentions][0].origin,
    };
    this.openings.set(home, [...(this.openings.get(home) ?? []), first]);
  }

  run(): void {
    const { root } = this.unit;
    root.body = [...(this.openings.get(root) ?? []), ...this.statements(root.body as ES.Statement[])];
  }

  private keepsDeclaration(target: Node): boolean {
    return namesIn(target).some((name) => !variableOf(name) || this.perIteration.has(variableOf(name)!));
  }

  private statements(list: readonly ES.Statement[]): ES.Statement[] {
    const isHoisted = (node: Node): boolean => node.type === 'FunctionDeclaration' && node.id.variable !== undefined;
    return [...list.filter(isHoisted), ...list.filter((node) => !isHoisted(node))].flatMap((node) =>
      this.statement(node),
    );
  }

  private define(target: ES.Pattern, value: ES.Expression, source: Node): ES.Statement {
    const defined = this.keepsDeclaration(target)
      ? declaration('let', [[target, value]])
      : statement(assign(target, value));
    return { ...defined, uid: mix(source.uid!, 1), origin: source.origin };
  }

  private statement(node: ES.Statement): ES.Statement[] {
    if (node.type === 'EmptyStatement' || node.type === 'DebuggerStatement') return [];
    if ('directive' in node && !(this.unit.traits.frozen && this.unit.traits.isScript)) return [];
    if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id.variable) {
      const { id } = node;
      const keeps = this.keepsDeclaration(id);
      Object.assign(node, {
        type: node.type === 'ClassDeclaration' ? 'ClassExpression' : 'FunctionExpression',
        id: null,
      });
      const value = this.visit(node) as ES.Expression;
      return [
        {
          ...(keeps ? declaration('let', [[id, value]]) : statement(assign(id, value))),
          uid: mix(node.uid!, 1),
          origin: node.origin,
        },
      ];
    }
    if (node.type !== 'VariableDeclaration') return [this.visit(node) as ES.Statement];
    if (node.declarations.some(({ id }) => namesIn(id).some((name) => !name.variable)))
      return [this.visit(node) as ES.Statement];
    return node.declarations
      .filter(({ init }) => init || node.kind !== 'var')
      .map((declarator) => {
        this.visit(declarator);
        return this.define(declarator.id, declarator.init ?? literal(undefined), declarator);
      });
  }

  private body(node: ES.Statement): ES.BlockStatement {
    return node.type === 'BlockStatement' ? (this.visit(node) as ES.BlockStatement) : block(this.statement(node));
  }

  /** The declaration at the head of a loop, as an expression or a target. */
  private head(node: Node | null | undefined, isTargetOnly: boolean): Node | null {
    if (node?.type !== 'VariableDeclaration') return node ? this.visit(node) : null;
    if (node.declarations.some(({ id }) => this.keepsDeclaration(id))) return this.visit(node);
    if (isTargetOnly) return this.visit(node.declarations[0].id);
    const parts = this.statement(node).map((part) => ({
      ...(part as ES.ExpressionStatement).expression,
      uid: part.uid,
    }));
    return parts.length > 0 ? sequence(parts) : null;
  }

  /** `(function f() {…})` becomes `(f = function () {…})`, unless each evaluation needs an `f` of its own. */
  private releaseOwnName(
    node: ES.FunctionExpression | ES.ClassExpression,
    isUsed: boolean,
    canRelease: boolean,
    owner: Scope,
  ): Node {
    const variable = node.id?.variable;
    if (!variable || (isUsed && !canRelease)) return node;
    node.id = null;
    if (!isUsed) return node;
    variable.home = owner;
    return { ...assign(mention(variable), node), uid: mix(node.uid!, 1), origin: node.origin };
  }

  private function(node: FunctionNode): void {
    node.params = node.params.map((param, position) => {
      const variable = variableOf(param);
      const isHidden = variable && node.params.slice(position + 1).some((later) => variableOf(later) === variable);
      return isHidden
        ? mention(this.unit.newVariable(variable.name, param.uid!, node))
        : (this.visit(param) as ES.Pattern);
    });
    const body =
      node.body.type === 'BlockStatement'
        ? this.body(node.body)
        : block([returning(this.visit(node.body) as ES.Expression)]);
    body.body.unshift(...(this.openings.get(node) ?? []));
    Object.assign(node, { body }, node.type === 'ArrowFunctionExpression' && { expression: false });
  }

  private visit(node: Node): Node {
    const isNamed = (node.type === 'FunctionExpression' || node.type === 'ClassExpression') && node.id?.variable;
    const others = isNamed
      ? descendants(node).filter((inner) => inner !== node.id && variableOf(inner) === isNamed)
      : [];
    const canRelease =
      Boolean(isNamed) && !isInLoop(node) && !isInParameters(node) && !isInField(node) && !others.some(isTarget);
    const owner = isNamed ? ownerOf(node) : undefined;
    if (node.type === 'UnaryExpression' && node.operator === 'typeof')
      node.isProbe = node.argument.type === 'Identifier';
    if (this.unit.traits.frozen && isLeftNameless(node)) node.right = sequence([literal(0), node.right]);
    this.visitChildren(node);
    if (node.type === 'UnaryExpression' && node.operator === 'delete') return plainDeletion(node);
    if (isNamed) return this.releaseOwnName(node, others.length > 0, canRelease, owner!);
    if (isOutside(node, 'undefined') && !isTarget(node) && !this.unit.traits.overwritten.has('undefined')) {
      return { ...literal(undefined), uid: node.uid, origin: node.origin };
    }
    return node;
  }

  private visitChildren(node: Node): void {
    if (isFunction(node)) return this.function(node);

    if (node.type === 'Property') {
      // Of all its spellings, only `__proto__: value` sets the prototype.
      if (keyOf(node) === '__proto__' && (node.shorthand || node.method) && !node.computed)
        Object.assign(node, { key: { ...literal('__proto__'), uid: node.key.uid }, computed: true });
      node.shorthand = false;
    }
    if (node.type === 'VariableDeclaration' && node.kind === 'const' && !this.unit.traits.frozen) node.kind = 'let';
    for (const key of CHILD_KEYS[node.type]) {
      const slots = slotsOf(node);
      const slot = slots[key];
      if (!slot || ((key === 'key' || key === 'property') && !(node as ES.Property).computed)) continue;
      if (Array.isArray(slot)) {
        const isBody = node.type === 'BlockStatement' || node.type === 'SwitchCase';
        slots[key] = isBody ? this.statements(slot as ES.Statement[]) : slot.map((child) => child && this.visit(child));
      } else if (isLoop(node) && (key === 'init' || key === 'left')) slots[key] = this.head(slot, key === 'left');
      else if (node.type === 'LabeledStatement') {
        const [only, ...others] = this.statement(slot as ES.Statement);
        slots[key] =
          only && others.length === 0 && (isLoop(only) || only.type === 'LabeledStatement')
            ? only
            : block(only ? [only, ...others] : []);
      } else {
        const isBody =
          (node.type === 'IfStatement' && key !== 'test') ||
          ((isLoop(node) || node.type === 'WithStatement') && key === 'body');
        slots[key] = isBody ? this.body(slot as ES.Statement) : this.visit(slot);
      }
    }
  }
}

export function normalise(unit: Unit, bindings: readonly Binding[]): void {
  // Binding asks which variables are in loops, and only the normal form's loops count as such.
  for (const node of descendants(unit.root)) {
    if (node.type === 'WhileStatement') Object.assign(node, { type: 'ForStatement', init: null, update: null });
  }
  const normaliser = new Normaliser(unit);
  for (const binding of bindings) normaliser.bind(binding);
  normaliser.run();
  unit.relink();
}
