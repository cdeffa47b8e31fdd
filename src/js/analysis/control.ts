/** How control leaves statements, and what loops count. */
import type * as ES from 'estree';
import { ownNodes } from '../tree/children.ts';
import { isJump, isLoop, isPlainAssignment, type Node, variableOf } from '../tree/nodes.ts';
import { isWithin, ownerOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { toNumber } from './arithmetic.ts';
import { isOnly, range, type Value, WHOLE } from './value.ts';

/** Whether control never reaches the end of the statement. */
export function endsAbruptly(node: Node | null | undefined): boolean {
  if (!node) return false;
  if (node.type === 'BlockStatement') return node.body.some(endsAbruptly);
  if (node.type === 'IfStatement') return endsAbruptly(node.consequent) && endsAbruptly(node.alternate);
  return isJump(node);
}

/** The statement that a `break` ends or a `continue` repeats. */
export function targetOf(jump: ES.BreakStatement | ES.ContinueStatement): Node {
  let target = jump.parent!;
  if (jump.label) {
    while (target.type !== 'LabeledStatement' || target.label.name !== jump.label.name) target = target.parent!;
    if (jump.type === 'ContinueStatement') while (target.type === 'LabeledStatement') target = target.body;
  } else
    while (!isLoop(target) && !(jump.type === 'BreakStatement' && target.type === 'SwitchStatement'))
      target = target.parent!;
  return target;
}

/** The `return`, `break` and `continue` statements that leave the node. */
export function exitsOf(root: Node): (ES.ReturnStatement | ES.BreakStatement | ES.ContinueStatement)[] {
  return ownNodes(root).filter(
    (node): node is ES.ReturnStatement | ES.BreakStatement | ES.ContinueStatement =>
      node.type === 'ReturnStatement' ||
      ((node.type === 'BreakStatement' || node.type === 'ContinueStatement') && !isWithin(targetOf(node), root)),
  );
}

/** In `for (…; i < n; …)` and its like, the range of a whole-number `i` inside the body. */
export function counterBound(loop: ES.ForStatement): { counter: Variable; value: Value } | undefined {
  let { test } = loop;
  while (test?.type === 'LogicalExpression' && test.operator === '&&') test = test.left;
  if (test?.type !== 'BinaryExpression' || !['<', '<=', '>', '>='].includes(test.operator)) return undefined;
  const counter = variableOf(test.left);
  const limit = toNumber(test.right.known!);
  if (!counter || !isOnly(test.left.known!, WHOLE) || !(limit.kinds & WHOLE)) return undefined;
  const owner = ownerOf(loop);
  const isSteady = (write: Node): boolean =>
    ownerOf(write) === owner && !isWithin(write, loop.body) && !isWithin(write, loop.test!);
  if (counter.home !== owner || !counter.writes.every(isSteady)) return undefined;
  let { low, high } = test.left.known!;
  if (test.operator[0] === '<')
    high = Math.min(high, test.operator === '<' ? Math.ceil(limit.high) - 1 : Math.floor(limit.high));
  else low = Math.max(low, test.operator === '>' ? Math.floor(limit.low) + 1 : Math.ceil(limit.low));
  // The body of a loop that never runs still needs some range, and one that can only grow from pass to pass.
  const fallback = test.operator[0] === '<' ? low : high;
  return { counter, value: low <= high ? range(low + 0, high + 0) : range(fallback, fallback) };
}

export interface CountedLoop {
  readonly counter: Variable;
  readonly start: ES.Expression;
  readonly limit: ES.Expression;
}

/** Recognises `for (i = start; i < limit; i++)`, where nothing else in the loop sets `i`. */
export function countedLoop(loop: Node): CountedLoop | undefined {
  if (loop.type !== 'ForStatement' || !isPlainAssignment(loop.init)) return undefined;
  const { init, test, update } = loop;
  const counter = variableOf(init.left);
  if (!counter || test?.type !== 'BinaryExpression' || test.operator !== '<' || variableOf(test.left) !== counter)
    return undefined;
  if (update?.type !== 'UpdateExpression' || update.operator !== '++' || variableOf(update.argument) !== counter)
    return undefined;
  const isOwn = counter.writes.every((write) => write === init.left || write === update.argument);
  return isOwn && counter.home === ownerOf(loop) ? { counter, start: init.right, limit: test.right } : undefined;
}
