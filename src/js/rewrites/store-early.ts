import { commute, effectsOf, effectsOfAll } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { isPlainAssignment, variableOf } from '../tree/nodes.ts';
import { listHolding, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `row = []; fill(row); table[x] = row` → `table[x] = row = []; fill(row)`
 *
 * Safe when the store can come before all that lies between.
 */
export const storeEarly = rewrite({
  name: 'store-early',
  stage: 'polish',
  on: ['AssignmentExpression'],
  at(node, unit) {
    const variable =
      isPlainAssignment(node) && node.left.type === 'MemberExpression' ? variableOf(node.right) : undefined;
    const step = variable && stepOf(node);
    if (!step) return undefined;
    const earlier = listHolding(step)!.slice(0, listHolding(step)!.indexOf(step));
    const definitions = variable.writes.map((write) => write.parent!).filter(isPlainAssignment);
    const definition = definitions.findLast((candidate) => earlier.includes(stepOf(candidate)!));
    if (!definition) return undefined;
    const between = effectsOfAll(earlier.slice(earlier.indexOf(stepOf(definition)!) + 1));
    const address = effectsOfAll(node.left.type === 'MemberExpression' ? [node.left.object, node.left.property] : []);
    if (between.writes & CONTROL || !commute(effectsOf(node), between) || !commute(address, effectsOf(definition)))
      return undefined;
    return () => {
      unit.splice(step, []);
      unit.replace(definition, { ...node, right: definition });
    };
  },
});
