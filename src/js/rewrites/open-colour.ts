import { valueOf } from '../analysis/effects.ts';
import { isInt32, isWhole } from '../analysis/value.ts';
import { literal } from '../tree/build.ts';
import { replacing, rewrite } from './rewrite.ts';
import { colourParts } from './support/colour-parts.ts';
import { isOnlyPainted } from './support/painting.ts';
import { template } from './support/templates.ts';

/**
 * `` `hsl(${hue}, 80%, 40%)` `` → `` `hsl(${hue} 80%40%` ``
 *
 * Safe when the string is only painted with, as CSS closes what is open at the end. The numbers must be whole, and
 * there must be no alpha: Chromium reads the two forms with different parsers, which round a fraction differently.
 */
export const openColour = rewrite({
  name: 'open-colour',
  stage: 'polish',
  needsFreshFacts: true,
  reshapes: true,
  on: ['Literal', 'TemplateLiteral', 'BinaryExpression'],
  at(node, unit) {
    const { model, channels } = colourParts(node) ?? {};
    if (model !== 'hsl' || channels!.length > 3) return undefined;
    const [hue, saturation, lightness] = channels!;
    const isExact = isInt32(valueOf(hue)) && [saturation, lightness].every((each) => isWhole(valueOf(each), 0, 100));
    const parts = [literal('hsl('), hue, literal(' '), saturation, literal('%'), lightness, literal('%')];
    return replacing(unit, node, isExact && isOnlyPainted(node, unit) && template(parts));
  },
});
