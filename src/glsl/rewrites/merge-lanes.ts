import { commute, effectsOf, effectsOfAll, isPure } from '../analysis/effects.ts';
import { mayPool } from '../analysis/precision.ts';
import { construct, store } from '../tree/build.ts';
import { assignmentIn, type Expression, type Statement, variableOf } from '../tree/nodes.ts';
import { isStep, stepsAfter } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';
import { allLanes } from './support/lanes.ts';

interface LaneStore {
  readonly step: Statement;
  readonly variable: Variable;
  readonly lanes: readonly number[];
  readonly value: Expression;
}

function laneStoreIn(step: Statement): LaneStore | undefined {
  const { target, value } = assignmentIn(step) ?? {};
  const variable = target?.kind === 'swizzle' ? variableOf(target.object) : undefined;
  return variable && target?.kind === 'swizzle' ? { step, variable, lanes: target.lanes, value: value! } : undefined;
}

/**
 * `c.x = a; c.yz = b;` → `c = vec3(a, b);`
 *
 * Safe when the stores give every lane a value, and nothing reads the vector, or changes what they read, until the last.
 */
export const mergeLanes = rewrite({
  name: 'merge-lanes',
  stage: 'tidy',
  on: ['evaluate'],
  at(node, unit) {
    const variable = isStep(node) ? laneStoreIn(node)?.variable : undefined;
    if (!variable) return undefined;
    const steps = [node, ...stepsAfter(node)];
    const stores: LaneStore[] = [];
    for (const step of steps) {
      if (stores.flatMap(({ lanes }) => lanes).length >= variable.type.rows) break;
      const next = laneStoreIn(step);
      const passed = effectsOf(next?.variable === variable ? next.value : step, unit);
      const waiting = effectsOfAll(
        stores.map(({ value }) => value),
        unit,
      );
      if (passed.touches(variable) || passed.jumps || !commute(passed, waiting)) return undefined;
      if (next?.variable === variable) stores.push(next);
    }
    const sorted = stores.toSorted((one, other) => one.lanes[0] - other.lanes[0]);
    const isWhole = sorted.flatMap(({ lanes }) => lanes).join() === allLanes(variable.type.rows).join();
    const values = sorted.map(({ value }) => value);
    if (!isWhole || !values.every((value) => isPure(value, unit)) || !mayPool(values, variable.precision))
      return undefined;
    return () => {
      for (const { step } of stores.slice(0, -1)) unit.replace(step);
      unit.replace(stores.at(-1)!.step, store(variable, construct(variable.type, values)));
    };
  },
});
