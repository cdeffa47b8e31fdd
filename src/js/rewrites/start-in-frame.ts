import type * as ES from 'estree';
import { numberLength } from '../../base/numbers.ts';
import { foldNumbers } from '../analysis/arithmetic.ts';
import { commute, effectsOf, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { pathInto } from '../analysis/order.ts';
import { isOnly, NUMBERS } from '../analysis/value.ts';
import { assign, binary, conditional, literal, logical, mention, statement } from '../tree/build.ts';
import { ownNodes } from '../tree/children.ts';
import { timeOf } from '../tree/frame.ts';
import { type FunctionNode, isLogicalAssignment, isPlainAssignment, numberOf, variableOf } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';
import { foldInto } from './support/folding.ts';
import { frameAfter, startFrameWith } from './support/set-up.ts';

type Update = ES.AssignmentExpression | ES.UpdateExpression;

/** The frame's first use of the variable, if that is `v += e` or `++v`, and `start` can wait until then. */
function firstUpdate(frame: FunctionNode, variable: Variable, start: ES.Expression): Update | undefined {
  const first = ownNodes(frame.body).find((node) => variableOf(node) === variable);
  const node = first?.parent;
  const isUpdate =
    node?.type === 'UpdateExpression'
      ? node.prefix || isDiscarded(node)
      : node?.type === 'AssignmentExpression' &&
        node.left === first &&
        node.operator !== '=' &&
        !isLogicalAssignment(node.operator) &&
        !((effectsOf(node.right).reads | effectsOf(node.right).writes) & variable.bit) &&
        !(effectsOf(node.right).writes & CONTROL);
  const path = isUpdate && pathInto(frame.body, node!);
  if (!path || path.isConditional || node!.invokes) return undefined;
  const { reads, writes } = path.passed;
  const isUntouched = !((reads | writes) & variable.bit) && !(writes & (CONTROL | timeOf(frame)!.bit));
  return isUntouched && commute(effectsOf(start), path.passed) ? (node as Update) : undefined;
}

/**
 * `y = 0; eachFrame((t) => { y += 2 })` → `eachFrame((t) => { y = (t && y) + 2 })`, in a dweet
 *
 * Safe because the time is 0 just when the set-up runs, provided that the rest of the set-up can come first.
 */
export const startInFrame = rewrite({
  name: 'start-in-frame',
  stage: 'polish',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const variable = isPlainAssignment(node) ? variableOf(node.left) : undefined;
    const frame = variable && !unit.traits.usesBigInt ? frameAfter(node, unit) : undefined;
    const time = frame && timeOf(frame);
    // A script's `T = T` costs nothing where it is.
    if (!variable || !time || variable.wasGlobal || node.right.type === 'ClassExpression') return undefined;
    const start = node.right;
    const update = numberOf(start) === undefined ? undefined : firstUpdate(frame, variable, start);
    const isNumeric = update?.type !== 'UpdateExpression' || isOnly(valueOf(update.argument), NUMBERS);
    return () => {
      unit.splice(node.parent!, []);
      const current = Object.is(numberOf(start), 0)
        ? logical(mention(time), '&&', mention(variable))
        : conditional(mention(time), mention(variable), start);
      if (update && isNumeric) {
        const operator = update.operator.slice(0, -1) as ES.BinaryOperator;
        const operand = update.type === 'UpdateExpression' ? literal(1) : update.right;
        const second = numberOf(operand) !== undefined && foldNumbers(operator, numberOf(start)!, numberOf(operand)!);
        const value =
          typeof second === 'number' &&
          second !== 0 &&
          numberLength(Math.abs(second)) <= numberLength(Math.abs(numberOf(start)!)) + 1
            ? conditional(mention(time), binary(mention(variable), operator, operand), literal(second))
            : binary(current, operator, operand);
        return unit.replace(update, assign(mention(variable), value));
      }
      const first = { ...assign(mention(variable), current), uid: node.uid, origin: node.origin };
      startFrameWith(unit, frame, [statement(first)]);
      foldInto(first, unit, (place) => variableOf(place) === variable)?.();
    };
  },
});
