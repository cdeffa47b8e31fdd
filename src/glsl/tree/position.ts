/** Questions about where a linked node stands. */
import {
  type Block,
  type Expression,
  type FunctionNode,
  isAccess,
  isExpression,
  isLoop,
  type Node,
  type Statement,
} from './nodes.ts';

/** The node's nearest ancestor that passes the test, or the node itself if that does. */
export function closest(node: Node | undefined, test: (node: Node) => boolean): Node | undefined {
  let step = node;
  while (step && !test(step)) step = step.parent;
  return step;
}

export function isWithin(node: Node, outer: Node): boolean {
  for (let step: Node | undefined = node; step; step = step.parent) if (step === outer) return true;
  return false;
}

export const functionOf = (node: Node): FunctionNode | undefined =>
  closest(node, ({ kind }) => kind === 'function') as FunctionNode | undefined;

/** The statement, or the case, that an expression belongs to. */
export const statementOf = (node: Node): Statement => closest(node, (step) => !isExpression(step)) as Statement;

/** The expression that is part of no other, and holds this one. */
export const fullExpressionOf = (node: Expression): Expression =>
  closest(node, (step) => !isExpression(step.parent)) as Expression;

/** The statement of the block that holds the node. */
export const stepIn = (block: Node, node: Node): Statement | undefined =>
  closest(node, (step) => step.parent === block) as Statement | undefined;

/** Whether the block is a loop's start or update. */
export const isLoopHead = (block: Node): boolean => block.parent?.kind === 'loop' && block.parent.body !== block;

export const isGlobal = (statement: Node): boolean => statement.parent!.parent === undefined;

/** Whether the node is a statement of a function that others may be put beside. */
export const isStep = (node: Node): node is Statement & { parent: Block } =>
  node.parent?.kind === 'block' && !isLoopHead(node.parent) && !isGlobal(node);

export const siblingsOf = (statement: Node): Statement[] => (statement.parent as Block).body;

/** The statements of its block that come after a statement. */
export function stepsAfter(statement: Statement): Statement[] {
  const siblings = siblingsOf(statement);
  return siblings.slice(siblings.indexOf(statement) + 1);
}

export function stepsBefore(statement: Statement): Statement[] {
  const siblings = siblingsOf(statement);
  return siblings.slice(0, siblings.indexOf(statement));
}

/** The loop or switch that a `break` leaves. */
export const breakTargetOf = (node: Node): Node | undefined =>
  closest(node, (step) => isLoop(step) || step.kind === 'switch');

/** How a mention uses its variable. A `part` is a write to some of it, and an `update` reads it too. */
export type Use = 'read' | 'write' | 'part' | 'update';

export function useOf(name: Expression): Use {
  let target: Node = name;
  while (isAccess(target.parent!) && target.parent.object === target) target = target.parent;
  const user = target.parent!;
  const write = target === name ? 'write' : 'part';
  if (user.kind === 'update') return 'update';
  if (user.kind === 'assign' && user.target === target) return user.operator === '=' ? write : 'update';
  if (user.kind === 'builtin') return user.name === 'modf' && user.args[1] === target ? write : 'read';
  const storage = user.kind === 'call' && user.callee.parameters[user.args.indexOf(target as Expression)].storage;
  return storage === 'out' ? write : storage === 'inout' ? 'update' : 'read';
}

/** Whether its parent may skip this expression. */
export function isSkippable(node: Node): boolean {
  const parent = node.parent!;
  if (parent.kind === 'conditional') return parent.test !== node;
  return parent.kind === 'binary' && parent.right === node && (parent.operator === '&&' || parent.operator === '||');
}

/** Whether an expression runs whenever its full expression does. */
export const alwaysRuns = (node: Expression): boolean =>
  !isExpression(closest(node, (step) => !isExpression(step) || isSkippable(step)));
