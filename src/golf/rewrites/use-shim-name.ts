import type * as ES from 'estree';
import { isBuiltin, isPure } from '../analysis/effects.ts';
import { outsideName } from '../tree/build.ts';
import { keyOf, methodOf, receiverOf, stringOf, type Node } from '../tree/nodes.ts';
import { isKey, isTarget } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { replacing, rewrite } from './rewrite.ts';
import { isGlobal } from './support/globals.ts';

function shimName(holds: string, { setting }: Program): ES.Identifier | undefined {
  const name = Object.keys(setting.shimGlobals).find(
    (global) => setting.shimGlobals[global] === holds && !setting.overwritten.has(global),
  );
  return name ? outsideName(name) : undefined;
}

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

/**
 * `document.body` → `b`, `a.getContext("2d")` → `c`
 *
 * Safe when the program never sets the shim's name.
 */
export const useShimName = rewrite({
  name: 'use-shim-name',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['CallExpression', 'MemberExpression', 'Identifier'],
  at: (node, program) => replacing(program, node, !isTarget(node) && forShim(node, program)),
});
