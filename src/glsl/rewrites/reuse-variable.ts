import { effectsOf } from '../analysis/effects.ts';
import { isStep } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { merging, variablesAbove } from './support/variables.ts';

const MOST_HOSTS = 3;

/**
 * `vec3 q = abs(p); use(q);` → `p = abs(p); use(p);`
 *
 * Safe when the other variable, of the same type and precision, holds nothing that is needed while this one does.
 */
export const reuseVariable = rewrite({
  name: 'reuse-variable',
  stage: 'polish',
  on: ['declare'],
  at(node, unit) {
    if (!isStep(node)) return undefined;
    const { reads } = effectsOf(node, unit);
    // One that the value reads may give a compound assignment.
    const hosts = variablesAbove(node).sort((one, other) => Number(reads.has(other)) - Number(reads.has(one)));
    return hosts.flatMap((host) => merging(node, host, unit) ?? []).slice(0, MOST_HOSTS);
  },
});
