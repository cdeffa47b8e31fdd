/** What runs on the way to an expression. GLSL leaves the order of operands open, so any other operand may run first. */
import { childrenOf, descendants } from '../tree/children.ts';
import { type Expression, isExpression, isLoop, type Node, type Statement } from '../tree/nodes.ts';
import { isSkippable, stepIn, stepsAfter, stepsBefore } from '../tree/position.ts';
import { Effects, effectsOf, effectsOfAll } from './effects.ts';
import type { Unit } from './unit.ts';

export interface Path {
  readonly passed: Effects;
  readonly isConditional: boolean;
  readonly isRepeated: boolean;
}

/** The parts of its parent that may run before a child. A target is written last, but its indices are not. */
function rivalsOf(child: Node, parent: Node): readonly Node[] {
  if (parent.kind === 'block') return stepsBefore(child as Statement);
  if (parent.kind === 'if' || parent.kind === 'conditional') return child === parent.test ? [] : [parent.test];
  if (parent.kind === 'switch') return child === parent.test ? [] : [parent];
  if (isLoop(parent)) return parent.kind === 'loop' && child === parent.start ? [] : [parent];
  if (parent.kind !== 'assign' || parent.operator !== '=' || child === parent.target)
    return childrenOf(parent).filter((other) => other !== child);
  return descendants(parent.target).flatMap((part) => (part.kind === 'index' ? part.index : []));
}

/** From the start of a statement to an expression in it. */
export function pathWithin(statement: Node, expression: Expression, unit: Unit): Path {
  const passed = new Effects();
  let [isConditional, isRepeated] = [false, false];
  for (let child: Node = expression; child !== statement; child = child.parent!) {
    const parent: Node = child.parent!;
    const rivals = rivalsOf(child, parent);
    for (const rival of rivals) passed.add(effectsOf(rival, unit));
    isRepeated ||= isLoop(parent) && rivals.length > 0;
    isConditional ||= isSkippable(child) || (!isExpression(parent) && parent.kind !== 'block' && rivals.length > 0);
  }
  return { passed, isConditional, isRepeated };
}

/** From the end of a statement to an expression in a later statement of its block. */
export function pathBetween(statement: Statement, expression: Expression, unit: Unit): Path | undefined {
  const later = stepsAfter(statement);
  const position = later.indexOf(stepIn(statement.parent!, expression)!);
  if (position < 0) return undefined;
  const path = pathWithin(later[position], expression, unit);
  path.passed.add(effectsOfAll(later.slice(0, position), unit));
  return path;
}
