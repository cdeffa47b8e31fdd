import { variableOf } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';

/**
 * `for (int i = 0; i < 9; i++)` → `for (int i = 0; i++ < 9;)`
 *
 * Only in GLSL ES 3.0. Safe when the loop declares its index, and uses it for nothing but counting.
 */
export const stepInTest = rewrite({
  name: 'step-in-test',
  stage: 'polish',
  on: ['loop'],
  at({ start, test, update }, unit) {
    const last = update.body.at(-1);
    const step = last?.kind === 'evaluate' ? last.expression : undefined;
    if (unit.traits.isFirstVersion || step?.kind !== 'update' || test?.kind !== 'binary') return undefined;
    const index = variableOf(step.target);
    if (!index || variableOf(test.left) !== index) return undefined;
    const { home, mentions } = unit.usesOf(index);
    if (home?.parent !== start || mentions.length !== 2) return undefined;
    return () => {
      update.body.pop();
      unit.replace(test.left, { ...step, isPrefix: false });
    };
  },
});
