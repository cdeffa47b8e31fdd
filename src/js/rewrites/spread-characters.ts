import { valueOf } from '../analysis/effects.ts';
import { isOnly, NUMBERS } from '../analysis/value.ts';
import { array, literal, spread } from '../tree/build.ts';
import { stringOf } from '../tree/nodes.ts';
import { isCallee, isTarget } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';

/** One of private use may stand for a name in a shader, which may come out longer. */
const CHARACTER = /^[^\p{Cs}\p{Co}]$/u;

/**
 * `["🐟", "🐠", "🐡"]` → `[..."🐟🐠🐡"]`, `["a", "b"][i]` → `"ab"[i]`
 *
 * Safe when each string is one whole code point. To be indexed as a string, each must be one UTF-16 unit.
 */
export const spreadCharacters = rewrite({
  name: 'spread-characters',
  stage: 'polish',
  reshapes: true,
  on: ['ArrayExpression'],
  at(node, unit) {
    const texts = node.elements.map(stringOf);
    if (texts.length < 2 || !texts.every((text) => text !== undefined && CHARACTER.test(text))) return undefined;
    const joined = texts.join('');
    const user = node.parent!;
    const isIndexed =
      user.type === 'MemberExpression' &&
      user.object === node &&
      user.computed &&
      isOnly(valueOf(user.property), NUMBERS) &&
      !isTarget(user) &&
      !isCallee(user) &&
      user.parent!.type !== 'UnaryExpression';
    const isString = isIndexed && joined.length === texts.length;
    return replacing(unit, node, isString ? literal(joined) : array([spread(literal(joined))]));
  },
});
