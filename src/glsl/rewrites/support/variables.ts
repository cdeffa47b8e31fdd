/** Making one variable of two. */
import { mayVary } from '../../analysis/const-keyword.ts';
import { interfere, startsAsZero } from '../../analysis/liveness.ts';
import type { Unit } from '../../analysis/unit.ts';
import { store } from '../../tree/build.ts';
import type { Declaration, Node, Statement } from '../../tree/nodes.ts';
import { functionOf, isStep, stepsBefore } from '../../tree/position.ts';
import { isPlain } from '../../tree/types.ts';
import { holdsAlike, type Variable } from '../../tree/variable.ts';
import type { Change } from '../rewrite.ts';

/** The declarations in the function that are in scope at a statement, the nearest first. Those in loops' heads are left out. */
export function declarationsAbove(statement: Node): Declaration[] {
  const found: Declaration[] = [];
  for (let step = statement; step.kind !== 'function'; step = step.parent!)
    if (isStep(step))
      found.push(
        ...stepsBefore(step)
          .filter((other: Statement) => other.kind === 'declare')
          .toReversed(),
      );
  return found;
}

export const variablesAbove = (statement: Node): Variable[] => [
  ...declarationsAbove(statement).map(({ variable }) => variable),
  ...functionOf(statement)!.parameters,
];

/** Gives a variable that is no longer `const` in the place of one that `mayVary`. */
export function unconst(variable: Variable, unit: Unit): Variable {
  const next = variable.isConst ? { ...variable, isConst: false } : variable;
  unit.rename(variable, next);
  return next;
}

/** Turns a declaration into an assignment, or into nothing. */
export function undeclare(node: Declaration, unit: Unit): void {
  unit.replace(node, ...(node.value ? [store(node.variable, node.value)] : []));
}

/** The change that has `host`, which must be in scope there, take over from a declared variable. */
export function merging(node: Declaration, host: Variable, unit: Unit): Change | undefined {
  const { variable } = node;
  if (!holdsAlike(variable, host) || !isPlain(host.type) || !mayVary(variable, unit) || !mayVary(host, unit))
    return undefined;
  if (startsAsZero(variable, unit) || interfere(variable, host, unit)) return undefined;
  return () => {
    unit.rename(variable, unconst(host, unit));
    undeclare(node, unit);
  };
}
