import type * as ES from 'estree';
import { exitsOf } from '../analysis/control.ts';
import { contains, descendants } from '../tree/children.ts';
import { isOutside, type Node } from '../tree/nodes.ts';
import { isWithin } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import type { Variable } from '../tree/variable.ts';
import type { Place } from './placement.ts';

const isQuoted = (node: Node): boolean => node.type === 'ArrowFunctionExpression' && Boolean(node.quoted);

/** Whether the function is a timer's callback whose body could stand as a script. */
export function hasQuotableForm(node: ES.ArrowFunctionExpression, { setting }: Program): boolean {
  const timer = node.parent!;
  const isTimer =
    timer.type === 'CallExpression' &&
    timer.arguments[0] === node &&
    timer.arguments.length <= 2 &&
    ['setInterval', 'setTimeout'].some((name) => isOutside(timer.callee, name));
  if (!isTimer || setting.strict || node.async || node.params.length > 0 || exitsOf(node.body).length > 0) return false;
  return !contains(node.body, (inner) => inner.type.endsWith('Declaration') || isQuoted(inner));
}

/** Whether every variable from outside the function's own functions is one that a string of code can see. */
export const seesOnlyGlobals = (node: ES.ArrowFunctionExpression, places: ReadonlyMap<Variable, Place>): boolean =>
  descendants(node).every((inner) => {
    const variable = inner.type === 'Identifier' ? inner.variable : undefined;
    return !variable || places.get(variable) === 'global' || (variable.home !== node && isWithin(variable.home, node));
  });
