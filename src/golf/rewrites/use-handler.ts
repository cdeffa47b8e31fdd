import type * as ES from 'estree';
import { DESKTOP_EVENTS } from '../analysis/builtins.ts';
import { isBuiltin, valueOf } from '../analysis/effects.ts';
import { FALSE, OBJECT } from '../analysis/value.ts';
import { assign, member, outsideName } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import { methodOf, receiverOf, stringOf, type Node } from '../tree/nodes.ts';
import { isDiscarded, isInLoop, ownerOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { replacing, rewrite } from './rewrite.ts';
import { isGlobal } from './support/globals.ts';

function forListener(node: ES.SimpleCallExpression, program: Program): ES.Expression | undefined {
  const [type, listener] = node.arguments;
  const isOnWindow = isGlobal(node.callee, 'addEventListener', program);
  const isPage = (target: Node): boolean =>
    isGlobal(target, 'document', program) || ['canvas', 'body', 'document'].some((name) => isBuiltin(target, name));
  const isOnPage = methodOf(node) === 'addEventListener' && isPage(receiverOf(node));
  if (!(isOnWindow || isOnPage) || node.arguments.length !== 2) return undefined;
  const event = stringOf(type) ?? '';
  if (!DESKTOP_EVENTS.includes(event) || !isDiscarded(node) || ownerOf(node) !== program.root || isInLoop(node))
    return undefined;
  const { kinds, things } = valueOf(listener);
  if (kinds !== OBJECT || !things.every(({ routine }) => routine && !(routine.returned.known!.kinds & FALSE)))
    return undefined;
  const isRival = (other: Node): boolean =>
    (other !== type && (stringOf(other) === event || stringOf(other) === `on${event}`)) ||
    (other.type === 'Identifier' && [`on${event}`, 'removeEventListener', 'setAttribute'].includes(other.name));
  if (descendants(program.root).some(isRival) || program.facts.storesComputedObjects) return undefined;
  return assign(
    isOnWindow ? outsideName(`on${event}`) : member(receiverOf(node), `on${event}`),
    listener as ES.Expression,
  );
}

/**
 * `addEventListener("keydown", f)` → `onkeydown = f`, and the same on the canvas, the body and the document
 *
 * Safe when it is the only listener for that event, is added once, and cannot return `false`.
 */
export const useHandler = rewrite({
  name: 'use-handler',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['CallExpression'],
  at: (node, program) => replacing(program, node, forListener(node, program)),
});
