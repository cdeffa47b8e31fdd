import type * as ES from 'estree';
import { countedLoop } from '../analysis/control.ts';
import { isPure, ownEffects } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { ANYTHING } from '../analysis/value.ts';
import { literal, sequence } from '../tree/build.ts';
import { childrenOf } from '../tree/children.ts';
import { isLogicalAssignment, type Node, statementsOf, variableOf } from '../tree/nodes.ts';
import { isDiscarded, isWithin, listHolding, stepOf } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { gainsThis } from './support/functions.ts';

/** Whether the read is part of a store to its own variable that does nothing else. */
function feedsItself(read: Node): boolean {
  for (let store = read.parent; store; store = store.parent) {
    if (store.type !== 'UpdateExpression' && store.type !== 'AssignmentExpression') continue;
    const target = store.type === 'UpdateExpression' ? store.argument : store.left;
    if (variableOf(target) !== variableOf(read) || !isDiscarded(store) || ownEffects(store).writes !== 0n) continue;
    if (store.type === 'UpdateExpression') return true;
    if (!isLogicalAssignment(store.operator) && (read === target || isPure(store.right))) return true;
  }
  return false;
}

/** Whether the variable is read only to work out its own next value, or by the function that it holds. */
function isIdle(target: Node): boolean {
  const variable = variableOf(target);
  const shieldsMethod = ({ parent }: Node): boolean =>
    parent!.type === 'AssignmentExpression' && gainsThis(parent!, parent!.right);
  if (variable?.startsUnset && variable.reads.length > 0) return false;
  return variable !== undefined && variable.reads.every(feedsItself) && !variable.writes.some(shieldsMethod);
}

/** All of an idle variable's assignments go at once, so that none is left to read it unset. */
function dropVariable(unit: Unit, target: Node): void {
  for (const { parent } of [...variableOf(target)!.writes]) {
    if (
      !parent ||
      !unit.holds(parent) ||
      (parent.type !== 'AssignmentExpression' && parent.type !== 'UpdateExpression')
    )
      continue;
    const isKept = parent.type === 'AssignmentExpression' && !(isDiscarded(parent) && isPure(parent.right));
    unit.replace(parent, isKept ? parent.right : { ...literal(0), known: ANYTHING });
  }
}

/** The operands of an operation that itself changes nothing. */
function operandsOf(node: Node): Node[] | undefined {
  if (ownEffects(node).writes !== 0n) return undefined;
  if (node.type === 'ObjectExpression') {
    return node.properties.every((property) => property.type === 'Property' && !property.computed)
      ? node.properties.map((property) => (property as ES.Property).value)
      : undefined;
  }
  const isOperation =
    ['BinaryExpression', 'ArrayExpression', 'TemplateLiteral'].includes(node.type) ||
    (node.type === 'UnaryExpression' && !['delete', 'typeof'].includes(node.operator));
  const operands = childrenOf(node);
  return isOperation && operands.every((operand) => operand.type !== 'SpreadElement') ? operands : undefined;
}

/**
 * `unused = roll(); 2 * roll();` → `roll(); roll();`
 *
 * Safe when nothing reads the variable, or uses the value, and what goes changes nothing.
 */
export const dropUnused = rewrite({
  name: 'drop-unused',
  stage: 'tidy',
  on: [
    'AssignmentExpression',
    'Identifier',
    'Literal',
    'BinaryExpression',
    'UnaryExpression',
    'MemberExpression',
    'CallExpression',
    'ArrayExpression',
    'ObjectExpression',
    'ArrowFunctionExpression',
    'FunctionExpression',
    'ClassExpression',
    'NewExpression',
    'TemplateLiteral',
    'ChoiceExpression',
    'ConditionalExpression',
    'LogicalExpression',
    'ThisExpression',
    'ForStatement',
  ],
  at(node, unit) {
    if (node.type === 'ForStatement') {
      const counted = statementsOf(node.body).length === 0 && listHolding(node) && countedLoop(node);
      const isEmpty =
        counted &&
        isPure(counted.start) &&
        isPure(counted.limit) &&
        counted.counter.reads.every((read) => isWithin(read, node));
      return isEmpty ? () => unit.splice(node, []) : undefined;
    }
    if (node.type === 'AssignmentExpression' && !isLogicalAssignment(node.operator)) {
      const isSelf = node.operator === '=' && variableOf(node.left) && variableOf(node.left) === variableOf(node.right);
      const keepsValue = node.operator === '=' || isDiscarded(node);
      if (isSelf) return replacing(unit, node, node.right);
      if (keepsValue && isIdle(node.left) && ownEffects(node).writes === 0n) return () => dropVariable(unit, node.left);
    }
    if (!isDiscarded(node)) return undefined;
    const holder = node.parent!;
    if (holder.type === 'SequenceExpression' && gainsThis(holder, holder.expressions.at(-1)!)) return undefined;
    const isDroppable = isPure(node);
    const step = stepOf(node);
    if (isDroppable && step) return () => unit.splice(step, []);
    if (isDroppable && holder.type === 'ForStatement')
      return () => unit.edit(holder, node === holder.init ? { init: null } : { update: null });
    if (isDroppable && holder.type === 'SequenceExpression') return () => unit.splice(node, []);
    const operands = isDroppable ? undefined : operandsOf(node);
    return replacing(unit, node, operands && sequence(operands as ES.Expression[]));
  },
});
