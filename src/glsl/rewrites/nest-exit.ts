import { not } from '../tree/build.ts';
import { isStep, stepsAfter } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { idleJumpAfter } from './support/statements.ts';

/**
 * `if (c) continue; a();` → `if (!c) a();`
 *
 * Safe when the jump only skips the rest of its block.
 */
export const nestExit = rewrite({
  name: 'nest-exit',
  stage: 'shape',
  on: ['if'],
  at(node, unit) {
    const { consequent, alternate } = node;
    const exit = consequent.body.at(-1);
    if (!isStep(node) || exit?.kind !== 'jump' || exit.value || alternate.body.length > 0) return undefined;
    if (stepsAfter(node).length === 0 || idleJumpAfter(node.parent) !== exit.word) return undefined;
    return () => {
      consequent.body.pop();
      const rest = unit.cutAfter(node);
      if (consequent.body.length === 0) node.test = not(node.test);
      (consequent.body.length === 0 ? consequent : alternate).body.push(...rest);
    };
  },
});
