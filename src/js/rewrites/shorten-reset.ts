import { assign, call, literal, member } from '../tree/build.ts';
import { numberOf } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { shimName } from './support/globals.ts';
import { pageCanvasOf, sideOf } from './support/page-canvas.ts';

/**
 * `c.width = 1920` → `x.reset()`, or `c.width |= 0` where its value is used, in a dweet
 *
 * Safe when the side has that length already.
 */
export const shortenReset = rewrite({
  name: 'shorten-reset',
  stage: 'polish',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const side = unit.traits.canvasSize && sideOf(node.left, unit);
    if (!side || numberOf(node.right) === undefined || pageCanvasOf(unit)?.size[side] === undefined) return undefined;
    const context = shimName('context2d', unit);
    if (context && isDiscarded(node)) return replacing(unit, node, call(member(context, 'reset'), []));
    return replacing(unit, node, node.operator === '=' && assign(node.left, literal(0), '|='));
  },
});
