import type * as ES from 'estree';
import { JUST_UNDEFINED } from '../analysis/value.ts';
import { webGlCall } from '../analysis/webgl/census.ts';
import { isPrimitiveLiteral, type Node } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { foldInto } from './support/folding.ts';

/** For each kind of parameter, the literals that WebGL reads as it reads `undefined`. */
const LIKE_UNDEFINED: Readonly<Record<string, readonly unknown[]>> = {
  i: [0, false, null],
  b: [0, false, null],
  n: [null],
};

/**
 * `g.useProgram(p); g.drawArrays(4, 0, 3)` → `g.drawArrays(4, g.useProgram(p), 3)`
 *
 * Safe when the first call gives `undefined` and can wait until then, and WebGL makes the same of that as of the
 * literal: an integer 0, false, or no object.
 */
export const passVoidCall = rewrite({
  name: 'pass-void-call',
  stage: 'polish',
  reshapes: true,
  on: ['CallExpression'],
  at(node, unit) {
    if (webGlCall(node, unit)?.result !== JUST_UNDEFINED) return undefined;
    const takesUndefined = (place: Node): boolean => {
      const taker = isPrimitiveLiteral(place) ? webGlCall(place.parent!, unit) : undefined;
      const param = taker?.params[taker.args.indexOf(place as ES.Expression)] ?? '';
      return isPrimitiveLiteral(place) && (LIKE_UNDEFINED[param]?.includes(place.value) ?? false);
    };
    return foldInto(node, unit, takesUndefined);
  },
});
