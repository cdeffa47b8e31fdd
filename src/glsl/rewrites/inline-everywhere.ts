import { descendants } from '../tree/children.ts';
import { rewrite } from './rewrite.ts';
import { inlining } from './support/inlining.ts';

/** In nodes, for all the copies together. */
const MOST_GROWTH = 200;

/**
 * `float sq(float x) { return x * x; } sq(a) + sq(b)` → `a * a + b * b`
 *
 * Safe as `inline-function` is, at each call.
 */
export const inlineEverywhere = rewrite({
  name: 'inline-everywhere',
  stage: 'shape',
  on: ['function'],
  at(node, unit) {
    const { length } = unit.callsOf(node);
    if (length < 2 || descendants(node).length * (length - 1) > MOST_GROWTH) return undefined;
    if (!unit.callsOf(node).every((call) => inlining(call, unit))) return undefined;
    return () => {
      for (let left = length; left > 0 && unit.callsOf(node).length > 0; left--) {
        inlining(unit.callsOf(node)[0], unit)?.();
        unit.relink();
      }
    };
  },
});
