import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { isPure, NO_EFFECTS, valueOf } from '../analysis/effects.ts';
import { pathInto } from '../analysis/order.ts';
import { arrow, call, member, mention, returning } from '../tree/build.ts';
import { childrenOf, contains } from '../tree/children.ts';
import { isFunction, type Node, numberOf, plainItems, variableOf } from '../tree/nodes.ts';
import { isCallee, isInParameters, isKey } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';
import { fixedLengthOf, isSteadyArray } from './support/arrays.ts';
import { sameShell } from './support/same.ts';

/** The literals of the first element that count up from 0 in the others, when the elements are otherwise alike. */
function countingLiterals(copies: readonly Node[]): Node[] | undefined {
  const [first] = copies;
  if (copies.every((copy, position) => Object.is(numberOf(copy), position))) return isKey(first) ? undefined : [first];
  if (!copies.every((copy) => sameShell(first, copy))) return undefined;
  const children = copies.map(childrenOf);
  const found = children[0].map((_, position) => countingLiterals(children.map((parts) => parts[position])));
  return found.every((literals) => literals !== undefined) ? found.flat() : undefined;
}

/**
 * `[u[0] + v[0], u[1] + v[1], u[2] + v[2]]` → `u.map((x, i) => x + v[i])`
 *
 * Safe when `u` is always read and has exactly that many elements, and the elements change nothing.
 */
export const rollTuple = rewrite({
  name: 'roll-tuple',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['ArrayExpression'],
  at(node, unit) {
    const elements = plainItems(node.elements) ?? [];
    const counters =
      elements.length > 1 && isPure(node) && !contains(node, isFunction) && !isInParameters(node)
        ? countingLiterals(elements)
        : undefined;
    const hasThatLength = (object: Node): boolean =>
      fixedLengthOf(object) === elements.length && isSteadyArray(object, NO_EFFECTS);
    const takes = (counter: Node): Variable | undefined =>
      counter.parent!.type === 'MemberExpression' && !isCallee(counter.parent!)
        ? variableOf(counter.parent!.object)
        : undefined;
    const first = counters?.find(
      (counter) =>
        takes(counter) &&
        pathInto(node, counter)?.isConditional === false &&
        hasThatLength((counter.parent as ES.MemberExpression).object),
    );
    if (!first) return undefined;
    const source = takes(first)!;
    const isInterchangeable = [node, (first.parent as ES.MemberExpression).object].every((array) =>
      valueOf(array).allocations.every((allocation) => !allocation.mutated && !allocation.compared),
    );
    if (first.parent === elements[0] && isInterchangeable) return () => unit.replace(node, mention(source));
    return () => {
      const callback = arrow([], []);
      const [element, position] = ['element', 'position'].map((name, order) =>
        unit.newVariable(name, mix(node.uid!, 50 + order), callback),
      );
      for (const counter of counters!) {
        if (takes(counter) === source) unit.replace(counter.parent!, mention(element));
        else unit.replace(counter, mention(position));
      }
      Object.assign(
        callback,
        arrow([mention(element), mention(position)], [returning(node.elements[0] as ES.Expression)]),
      );
      unit.replace(node, call(member(mention(source), 'map'), [callback]));
    };
  },
});
