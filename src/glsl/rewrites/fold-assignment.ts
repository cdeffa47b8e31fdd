import { commute, effectsOf } from '../analysis/effects.ts';
import { pathBetween } from '../analysis/order.ts';
import { fitsPlaceOf } from '../analysis/precision.ts';
import { assignmentIn, variableOf } from '../tree/nodes.ts';
import { fullExpressionOf, isStep, stepIn, stepsAfter, useOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `a = f(p); b = max(a, 0.);` → `b = max(a = f(p), 0.);`
 *
 * Safe when the read always runs, once, and nothing else in its expression uses the variable: GLSL does not say which
 * operand comes first.
 */
export const foldAssignment = rewrite({
  name: 'fold-assignment',
  stage: 'polish',
  on: ['evaluate'],
  at(node, unit) {
    const assignment = isStep(node) ? assignmentIn(node) : undefined;
    const variable = variableOf(assignment?.target);
    if (!assignment || !variable?.type.base) return undefined;
    const later = stepsAfter(node);
    const read = unit.usesOf(variable).mentions.find((mention) => later.includes(stepIn(node.parent!, mention)!));
    if (!read || useOf(read) !== 'read' || effectsOf(fullExpressionOf(read), unit).writes.has(variable))
      return undefined;
    const { passed, isConditional, isRepeated } = pathBetween(node, read, unit)!;
    if (
      isConditional ||
      isRepeated ||
      !commute(effectsOf(assignment, unit), passed) ||
      !fitsPlaceOf(read, assignment, unit)
    )
      return undefined;
    return () => {
      unit.replace(node);
      unit.replace(read, assignment);
    };
  },
});
