import { rewrite } from './rewrite.ts';
import { declaresConstant, spreading } from './support/definitions.ts';
import { lengthOf } from './support/length.ts';

/** A constant this short costs hardly more than a name. */
const SHORT = 3;

/**
 * `const float SIZE = 4.; mod(p, SIZE) - SIZE` → `mod(p, 4.) - 4.`
 *
 * Safe when the variable keeps its first value, and no operation takes its precision from it alone. It is done for a
 * short constant, and for one that is read once.
 */
export const propagateConstant = rewrite({
  name: 'propagate-constant',
  stage: 'tidy',
  on: ['declare'],
  at(node, unit) {
    if (!declaresConstant(node, unit)) return undefined;
    return unit.usesOf(node.variable).reads.length === 1 || lengthOf(node.value!) <= SHORT
      ? spreading(node, unit)
      : undefined;
  },
});
