/**
 * Some venues take the body of a function, which they call for every frame with the time. A program for one has the
 * form `set-up; FRAME_HOOK((t) => { … })`. The set-up runs just before each frame whose time is 0, which as a rule is
 * only the first.
 */
import type { Program } from 'estree';
import { type FunctionNode, isFunction, isOutside, type Node, variableOf } from './nodes.ts';
import type { Variable } from './variable.ts';

export const FRAME_HOOK = '$kilogolfFrame';
/** The venue's name for the time. */
export const TIME = 't';
/** Where the frame's function is kept when it needs the set-up's scope. No list of the window's keys shows it. */
export const FRAME_HOLDER = ['Math', 'u'] as const;

export const isFrameHook = (node: Node): boolean =>
  node.type === 'CallExpression' && isOutside(node.callee, FRAME_HOOK);

export const isFrame = (node: Node): boolean =>
  isFunction(node) && node.parent !== undefined && isFrameHook(node.parent);

/** The function that the program's last statement hands to the venue. */
export function frameOf(root: Program): FunctionNode | undefined {
  const last = root.body.at(-1);
  const hook = last?.type === 'ExpressionStatement' ? last.expression : undefined;
  const given = hook?.type === 'CallExpression' ? hook.arguments[0] : undefined;
  return given && isFunction(given) && isFrame(given) ? given : undefined;
}

export const timeOf = (frame: FunctionNode): Variable | undefined => variableOf(frame.params[0]);
