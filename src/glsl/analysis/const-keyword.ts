/** Which variables must be declared `const`. The rest lose the word. */
import { type Expression, isExpression, type Name, type Node } from '../tree/nodes.ts';
import { isGlobal, statementOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { isConstant, isRestricted, onlyMoves, usualValueOf } from './constants.ts';
import { precisionOf } from './precision.ts';
import type { Unit } from './unit.ts';

/** Well inside what `mediump` holds. */
const [SMALLEST_MEDIUM, LARGEST_MEDIUM] = [0.001, 1000];

/** A table that is not `const` may be filled anew for each pixel. */
const LONGEST_REFILLED_ARRAY = 8;

/** Whether the GPU, at the stated precision, can do this in the compiler's place. */
function mayRunLate(node: Expression, unit: Unit): boolean {
  if (onlyMoves(node)) return true;
  if (node.kind !== 'binary' || !'+-*'.includes(node.operator)) return false;
  const fits = (lane: number): boolean =>
    lane === 0 || (Math.abs(lane) > SMALLEST_MEDIUM && Math.abs(lane) < LARGEST_MEDIUM);
  const precision = precisionOf(node);
  return precision === 3 || (precision === 2 && (usualValueOf(node, unit)?.every(fits) ?? false));
}

function needsConstant(read: Name, unit: Unit): boolean {
  for (let user: Node = read.parent!; isExpression(user) && isConstant(user); user = user.parent!)
    if (!mayRunLate(user, unit)) return true;
  const statement = statementOf(read);
  if (statement.kind === 'declare' && statement.variable.isConst && !isGlobal(statement))
    return needsConst(statement.variable, unit);
  return isRestricted(read, unit);
}

const findNeed = (variable: Variable, unit: Unit): boolean =>
  (variable.type.length ?? 0) > LONGEST_REFILLED_ARRAY ||
  unit.usesOf(variable).reads.some((read) => needsConstant(read, unit));

export const needsConst = (variable: Variable, unit: Unit): boolean =>
  variable.isConst && unit.fact(findNeed, variable);

/** Whether the variable may be given other values: it is not `const`, or nothing counts on that. */
export const mayVary = (variable: Variable, unit: Unit): boolean =>
  !variable.isConst ||
  (!needsConst(variable, unit) && !unit.usesOf(variable).reads.some((read) => isRestricted(read, unit)));
