import type * as ES from 'estree';
import { DESKTOP_EVENTS } from '../analysis/builtins.ts';
import { isBuiltin, isPure, valueOf } from '../analysis/effects.ts';
import { FALSE, OBJECT, isWhole } from '../analysis/value.ts';
import { array, assign, call, literal, member, outsideName, spread } from '../tree/build.ts';
import { contains, descendants } from '../tree/children.ts';
import { isFunction, isOutside, keyOf, methodOf, numberOf, receiverOf, stringOf, type Node } from '../tree/nodes.ts';
import { isDiscarded, isInLoop, isKey, isTarget, listHolding, ownerOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { replacing, rewrite } from './rewrite.ts';
import { arraysOf } from './support/arrays.ts';
import { isOrdinaryFunction } from './support/functions.ts';
import { fieldsOf } from './support/records.ts';

function shimName(holds: string, { setting }: Program): ES.Identifier | undefined {
  const name = Object.keys(setting.shimGlobals).find(
    (global) => setting.shimGlobals[global] === holds && !setting.overwritten.has(global),
  );
  return name ? outsideName(name) : undefined;
}

const isGlobal = (node: Node, name: string, program: Program): boolean =>
  isOutside(node, name) && !program.setting.overwritten.has(name);

/** What the shim already has a name for. */
function forShim(node: Node, program: Program): ES.Expression | undefined {
  if (isGlobal(node, 'document', program) && !isKey(node)) return shimName('document', program);
  if (node.type === 'MemberExpression' && isPure(node.object)) {
    if (keyOf(node) === 'body' && (isBuiltin(node.object, 'document') || isGlobal(node.object, 'document', program)))
      return shimName('body', program);
    if (keyOf(node) === 'canvas' && isBuiltin(node.object, 'context2d')) return shimName('canvas', program);
  }
  const asksContext =
    node.type === 'CallExpression' &&
    methodOf(node) === 'getContext' &&
    node.arguments.length === 1 &&
    stringOf(node.arguments[0]) === '2d';
  return asksContext && isBuiltin(receiverOf(node), 'canvas') && isPure(receiverOf(node))
    ? shimName('context2d', program)
    : undefined;
}

function forArray(node: ES.SimpleCallExpression): ES.Expression | undefined {
  const [method, [first, second]] = [methodOf(node), node.arguments];
  if (method === 'from' && isBuiltin(receiverOf(node), 'Array') && isPure(receiverOf(node))) {
    const length = first && fieldsOf(first)?.size === 1 ? fieldsOf(first)!.get('length') : undefined;
    const takesTwo =
      second &&
      isFunction(second) &&
      second.params.length <= 2 &&
      second.params.every((param) => param.type !== 'RestElement') &&
      isOrdinaryFunction(second);
    if (!length || !isWhole(valueOf(length), 0, 2 ** 31) || node.arguments.length !== 2 || !takesTwo) return undefined;
    return call(member(array([spread(call(outsideName('Array'), [length]))]), 'map'), [second]);
  }
  const arrays = method ? arraysOf(receiverOf(node)) : undefined;
  if (!arrays) return undefined;
  if (method === 'forEach' && isDiscarded(node)) return call(member(receiverOf(node), 'map'), node.arguments);
  return method === 'slice' && !first && arrays.every((thing) => !thing.holey)
    ? array([spread(receiverOf(node))])
    : undefined;
}

function forDrawing(node: ES.SimpleCallExpression): ES.Expression | undefined {
  const method = methodOf(node);
  if (!method || !isBuiltin(receiverOf(node), 'context2d')) return undefined;
  // A clockwise arc of a whole turn or more is a whole circle.
  if (
    method === 'arc' &&
    node.arguments.length === 5 &&
    numberOf(node.arguments[3]) === 0 &&
    numberOf(node.arguments[4]) === 2 * Math.PI
  ) {
    return call(node.callee as ES.Expression, node.arguments.with(4, literal(7)));
  }
  // On an empty path, a line starts where it ends.
  const list = node.parent!.type === 'ExpressionStatement' ? listHolding(node.parent!) : undefined;
  const before = list?.[list.indexOf(node.parent!) - 1];
  const isPathEmpty =
    before?.type === 'ExpressionStatement' &&
    methodOf(before.expression) === 'beginPath' &&
    isBuiltin(receiverOf(before.expression as ES.CallExpression), 'context2d');
  const after = list?.[list.indexOf(node.parent!) + 1];
  const drawsLine = after && contains(after, (inner) => methodOf(inner) === 'lineTo');
  return method === 'moveTo' && isPathEmpty && drawsLine && node.arguments.every(isPure)
    ? call(member(receiverOf(node), 'lineTo'), node.arguments)
    : undefined;
}

/** `addEventListener("keydown", f)` → `onkeydown = f`, when it is the only listener and cannot return `false`. */
function forListener(node: ES.SimpleCallExpression, program: Program): ES.Expression | undefined {
  const [type, listener] = node.arguments;
  const isOnWindow = isGlobal(node.callee, 'addEventListener', program);
  if (
    !(isOnWindow || (methodOf(node) === 'addEventListener' && isBuiltin(receiverOf(node), 'canvas'))) ||
    node.arguments.length !== 2
  )
    return undefined;
  const event = stringOf(type) ?? '';
  if (!DESKTOP_EVENTS.includes(event) || !isDiscarded(node) || ownerOf(node) !== program.root || isInLoop(node))
    return undefined;
  const { kinds, things } = valueOf(listener);
  if (kinds !== OBJECT || !things.every(({ routine }) => routine && !(routine.returned.known!.kinds & FALSE)))
    return undefined;
  const isRival = (other: Node): boolean =>
    (other !== type && (stringOf(other) === event || stringOf(other) === `on${event}`)) ||
    (other.type === 'Identifier' && [`on${event}`, 'removeEventListener'].includes(other.name));
  if (descendants(program.root).some(isRival) || program.facts.storesComputedObjects) return undefined;
  return assign(
    isOnWindow ? outsideName(`on${event}`) : member(receiverOf(node), `on${event}`),
    listener as ES.Expression,
  );
}

/**
 * `document.body` → `b`, `items.forEach(f)` → `items.map(f)`, `c.arc(x, y, r, 0, 2 * Math.PI)` → `c.arc(x, y, r, 0, 7)`
 *
 * Safe when the receiver is known to be that built-in, for which the two forms are specified to do the same.
 */
export const shortenBuiltin = rewrite({
  name: 'shorten-builtin',
  stage: 'shape',
  reshapes: true,
  on: ['CallExpression', 'NewExpression', 'MemberExpression', 'Identifier'],
  at(node, program) {
    if (isTarget(node) || (node.type === 'Identifier' && node.variable) || program.setting.hasFixedScopes)
      return undefined;
    if (node.type === 'NewExpression')
      return replacing(
        program,
        node,
        isBuiltin(node.callee, 'Array') && call(node.callee as ES.Expression, node.arguments),
      );
    const forCall =
      node.type === 'CallExpression' ? (forArray(node) ?? forDrawing(node) ?? forListener(node, program)) : undefined;
    return replacing(program, node, forShim(node, program) ?? forCall);
  },
});
