import { NOTICEABLE_WORK, Workload } from '../analysis/workload.ts';
import { rewrite } from './rewrite.ts';
import { usesCallContext } from './support/functions.ts';
import { hasQuotableForm } from './support/quoting.ts';

/**
 * `setInterval(() => { draw() }, 16)` ↔ `setInterval("draw()", 16)`
 *
 * Safe when the function uses nothing but globals, which is checked once variables have their places.
 * A string is compiled anew for each frame, so the speed guard allows it for light frames only.
 */
export const quoteCallback = rewrite({
  name: 'quote-callback',
  stage: 'polish',
  oneAtATime: true,
  crossesScopes: true,
  needsFreshFacts: true,
  on: ['ArrowFunctionExpression'],
  at(node, unit) {
    if (!hasQuotableForm(node, unit) || usesCallContext(node) || unit.traits.watchesGlobals) return undefined;
    if (!node.quoted && unit.traits.speedGuard && new Workload(unit).total.frame > NOTICEABLE_WORK / 10)
      return undefined;
    return () => {
      node.quoted = !node.quoted;
    };
  },
});
