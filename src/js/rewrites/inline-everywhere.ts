import { analyse } from '../analysis/analyse.ts';
import { contains, descendants } from '../tree/children.ts';
import { rewrite } from './rewrite.ts';
import { callsOf } from './support/functions.ts';
import { canInline, inline } from './support/inlining.ts';
import { hasOwnTag } from './support/same.ts';
import { asResult } from './support/statements.ts';

/** Beyond this many added nodes, the packer cannot win the copies back. */
const MOST_NODES_ADDED = 400;

/**
 * `half = (x) => x / 2; draw(half(w), half(h))` → `draw(w / 2, h / 2)`
 *
 * Safe as for a function with one call. Each call gets its own copy of the function's variables.
 */
export const inlineEverywhere = rewrite({
  name: 'inline-everywhere',
  stage: 'shape',
  oneAtATime: true,
  crossesScopes: true,
  reshapes: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, unit) {
    const calls = callsOf(node);
    if (!calls || calls.length < 2 || descendants(node).length * (calls.length - 1) > MOST_NODES_ADDED)
      return undefined;
    if (contains(node, hasOwnTag) || !calls.every((call) => canInline(node, call, unit))) return undefined;
    return () => {
      for (const call of calls) {
        if (!canInline(node, call, unit)) continue;
        unit.replace(call.callee, unit.copy(node, call.uid!));
        inline(unit, call);
        // The copy's variables are new to the facts, which the next call's place may depend on.
        if (asResult(node.body.body) === undefined) analyse(unit);
      }
    };
  },
});
