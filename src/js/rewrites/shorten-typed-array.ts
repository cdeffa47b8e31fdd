import type * as ES from 'estree';
import { TYPED_ARRAYS } from '../analysis/builtins.ts';
import { isBuiltin } from '../analysis/effects.ts';
import { call, member } from '../tree/build.ts';
import { plainItems } from '../tree/nodes.ts';
import { replacing, rewrite } from './rewrite.ts';

/** Far below the number of arguments that any engine allows. */
const MOST_ELEMENTS = 1000;

/**
 * `new Int8Array([1, 2])` → `Int8Array.of(1, 2)`
 *
 * Safe when the list has no holes or spreads: both forms evaluate every element, and then convert each.
 */
export const shortenTypedArray = rewrite({
  name: 'shorten-typed-array',
  stage: 'polish',
  reshapes: true,
  on: ['NewExpression'],
  at(node, unit) {
    const [list, ...others] = node.arguments;
    const elements = list?.type === 'ArrayExpression' && others.length === 0 ? plainItems(list.elements) : undefined;
    if (!elements || elements.length > MOST_ELEMENTS || unit.facts.foreignKeys.has('of')) return undefined;
    const isTyped = [...TYPED_ARRAYS].some((name) => isBuiltin(node.callee, name));
    return replacing(unit, node, isTyped && call(member(node.callee as ES.Expression, 'of'), elements));
  },
});
