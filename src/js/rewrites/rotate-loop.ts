import { loop, sequence } from '../tree/build.ts';
import { statementsOf } from '../tree/nodes.ts';
import { replacing, rewrite } from './rewrite.ts';
import { asExpressions } from './support/statements.ts';

/**
 * `do roll(); while (taken())` → `for (; roll(), taken(); );`
 *
 * Always safe for a body made of expressions.
 */
export const rotateLoop = rewrite({
  name: 'rotate-loop',
  stage: 'polish',
  on: ['DoWhileStatement'],
  at(node, unit) {
    const steps = asExpressions(statementsOf(node.body));
    return replacing(unit, node, steps && loop(null, sequence([...steps, node.test]), null, []));
  },
});
