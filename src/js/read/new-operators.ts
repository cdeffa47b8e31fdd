/** Says `?.`, `??` and `||=` in older syntax. */
import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import type { Unit } from '../analysis/unit.ts';
import { assign, binary, call, conditional, literal, logical, member, mention, store, unary } from '../tree/build.ts';
import { contains, descendants } from '../tree/children.ts';
import { isLogicalAssignment, type Node } from '../tree/nodes.ts';
import { isCallee, isInParameters, ownerOf } from '../tree/position.ts';

type Link = ES.MemberExpression | ES.SimpleCallExpression;

/** `(a?.b)()` keeps its `this`, which no conditional can. It stays as it is, with any chain around it. */
const isCalledChain = (node: Node): boolean => node.type === 'ChainExpression' && isCallee(node);

class Lowering {
  private made = 0;

  constructor(
    private readonly unit: Unit,
    private readonly site: Node,
  ) {}

  /** The expression for the first use of a value, and a maker of expressions for later uses. */
  keep(value: ES.Expression): [ES.Expression, () => ES.Expression] {
    if (value.type === 'ThisExpression' || value.type === 'Literal')
      return [value, () => this.unit.copy(value, ++this.made)];
    let anchor = this.site;
    while (isInParameters(anchor)) anchor = ownerOf(anchor);
    const kept = this.unit.newVariable('kept', mix(this.site.uid!, ++this.made), ownerOf(anchor));
    return [store(kept, value), () => mention(kept)];
  }

  coalesce(left: ES.Expression, right: ES.Expression): ES.Expression {
    const [first, again] = this.keep(left);
    return conditional(binary(first, '!=', literal(null)), again(), right);
  }

  logicalAssignment({ left, operator, right }: ES.AssignmentExpression): ES.Expression {
    let read = left as ES.Expression;
    let written: Node = left;
    if (left.type === 'MemberExpression' && left.object.type !== 'Super') {
      const [object, objectAgain] = this.keep(left.object);
      const key = left.property as ES.Expression;
      const [property, propertyAgain] = left.computed ? this.keep(key) : [key, () => this.unit.copy(key, 1)];
      read = { ...left, object, property };
      written = { ...left, object: objectAgain(), property: propertyAgain(), uid: undefined };
    } else written = this.unit.copy(left, 1);
    const storing = assign(written, right);
    return operator === '??=' ? this.coalesce(read, storing) : logical(read, operator.slice(0, 2) as '||', storing);
  }

  chain(end: ES.Expression, otherwise: ES.Expression, finish: (value: ES.Expression) => ES.Expression): ES.Expression {
    const links: Link[] = [];
    let base: Node = end;
    while (base.type === 'MemberExpression' || base.type === 'CallExpression') {
      links.unshift(base);
      base = base.type === 'MemberExpression' ? base.object : base.callee;
    }
    const extend = (value: ES.Expression, position: number, isChecked: boolean): ES.Expression => {
      const link = links[position];
      if (!link) return finish(value);
      if (!link.optional || isChecked) {
        const next = link.type === 'MemberExpression' ? { ...link, object: value } : { ...link, callee: value };
        return extend({ ...next, optional: false }, position + 1, false);
      }
      const guard = (first: ES.Expression, rest: ES.Expression): ES.Expression =>
        conditional(binary(first, '!=', literal(null)), rest, this.unit.copy(otherwise, position + 1));
      if (link.type === 'MemberExpression' || value.type !== 'MemberExpression') {
        const [first, again] = this.keep(value);
        return guard(first, extend(again(), position, true));
      }
      const isInherited = value.object.type === 'Super';
      const [object, objectAgain] = isInherited
        ? [value.object, () => ({ type: 'ThisExpression' }) as const]
        : this.keep(value.object as ES.Expression);
      if (!isInherited && !this.unit.traits.accessorsRunCode && !this.hasGetters) {
        // Looking the method up a second time keeps its `this`, in a form that analysis can follow.
        const key = value.property as ES.Expression;
        const [property, propertyAgain] = value.computed ? this.keep(key) : [key, () => this.unit.copy(key, 1)];
        return guard(
          { ...value, object, property },
          extend({ ...value, object: objectAgain(), property: propertyAgain(), uid: undefined }, position, true),
        );
      }
      const [method, methodAgain] = this.keep({ ...value, object });
      return guard(
        method,
        extend(call(member(methodAgain(), 'call'), [objectAgain(), ...link.arguments]), position + 1, false),
      );
    };
    return extend(base as ES.Expression, 0, false);
  }

  private get hasGetters(): boolean {
    return descendants(this.unit.root).some((node) => 'kind' in node && node.kind === 'get');
  }
}

export function lowerNewOperators(unit: Unit): void {
  const { ecmaVersion } = unit.traits;
  for (const node of descendants(unit.root).reverse()) {
    const lowering = new Lowering(unit, node);
    if (node.type === 'LogicalExpression' && node.operator === '??' && ecmaVersion < 2020) {
      unit.replace(node, lowering.coalesce(node.left, node.right));
    } else if (node.type === 'AssignmentExpression' && isLogicalAssignment(node.operator) && ecmaVersion < 2021) {
      unit.replace(node, lowering.logicalAssignment(node));
    } else if (node.type === 'ChainExpression' && ecmaVersion < 2020) {
      const isDeleted = node.parent!.type === 'UnaryExpression' && node.parent!.operator === 'delete';
      if (!isDeleted && !contains(node, isCalledChain)) {
        unit.replace(
          node,
          lowering.chain(node.expression, literal(undefined), (value) => value),
        );
      }
    } else if (
      node.type === 'UnaryExpression' &&
      node.operator === 'delete' &&
      node.argument.type === 'ChainExpression' &&
      ecmaVersion < 2020
    ) {
      unit.replace(
        node,
        lowering.chain(node.argument.expression, literal(true), (value) => unary('delete', value)),
      );
    } else if (node.type === 'CatchClause' && !node.param && ecmaVersion < 2019) {
      unit.edit(node, { param: mention(unit.newVariable('error', node.uid!, ownerOf(node))) });
    }
  }
}
