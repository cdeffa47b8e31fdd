import { effectsOf, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { lastMention, pathInto } from '../analysis/order.ts';
import { isOnly, NUMBERS } from '../analysis/value.ts';
import { ownNodes } from '../tree/children.ts';
import { variableOf } from '../tree/nodes.ts';
import { isTarget, listHolding, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `draw(t); t++` → `draw(t++)`
 *
 * Safe when `t` is a number, and the step can come before all that lies between.
 */
export const foldStep = rewrite({
  name: 'fold-step',
  stage: 'polish',
  on: ['UpdateExpression'],
  at(node, unit) {
    const variable = variableOf(node.argument);
    const step = variable && isOnly(valueOf(node.argument), NUMBERS) ? stepOf(node) : undefined;
    const before = step && listHolding(step)![listHolding(step)!.indexOf(step) - 1];
    if (before?.type !== 'ExpressionStatement') return undefined;
    const read = lastMention(before, variable!);
    const path = read && !isTarget(read) && pathInto(before, read);
    const isSeenByCalls = ownNodes(before).some((place) =>
      place.invokes?.some(({ effects }) => (effects.reads | effects.writes) & variable!.bit),
    );
    if (!path || path.isConditional || isSeenByCalls || effectsOf(before).writes & (CONTROL | variable!.bit))
      return undefined;
    return () => {
      unit.splice(step!, []);
      unit.replace(read, { ...node, prefix: false, known: undefined });
    };
  },
});
