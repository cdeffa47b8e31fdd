import { Workload } from '../analysis/workload.ts';
import { NOTICEABLE_WORK } from '../finish/speed-guard.ts';
import { hasQuotableForm } from '../finish/quoting.ts';
import { rewrite } from './rewrite.ts';
import { usesCallContext } from './support/functions.ts';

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
  at(node, program) {
    if (!hasQuotableForm(node, program) || usesCallContext(node) || program.setting.watchesGlobals) return undefined;
    if (!node.quoted && program.setting.speedGuard && new Workload(program).total.frame > NOTICEABLE_WORK / 10)
      return undefined;
    return () => {
      node.quoted = !node.quoted;
    };
  },
});
