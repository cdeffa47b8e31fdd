import type * as ES from 'estree';
import { words } from '../analysis/builtins.ts';
import { isBuiltin, isPure, valueOf } from '../analysis/effects.ts';
import { FOREIGN } from '../analysis/value.ts';
import { outsideName } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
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

/** These take a node itself out of the page, or put another before it. */
const MOVES_NODE = words('outerHTML outerText remove replaceWith before after insertAdjacentElement adoptNode');
/** These change the children of a node, which may be the document or its root. */
const CHANGES_CHILDREN = words(
  'innerHTML innerText textContent setHTMLUnsafe write writeln open prepend insertBefore insertAdjacentHTML ' +
    'removeChild replaceChild replaceChildren deleteContents extractContents surroundContents',
);

const isBody = (node: Node, program: Program): boolean =>
  node.type === 'MemberExpression' &&
  keyOf(node) === 'body' &&
  (isBuiltin(node.object, 'document') || isGlobal(node.object, 'document', program));

/** Whether the page may come to have another body than the one that the shim has named, or none. */
function mayReplaceBody(program: Program): boolean {
  const isKnownBody = (node: Node): boolean => isBuiltin(node, 'body') || isBody(node, program);
  const mayReplace = (node: Node): boolean => {
    if (node.type === 'CallExpression') return node.arguments.some(isKnownBody);
    if (node.type !== 'MemberExpression' || isBuiltin(node.object, 'canvas')) return false;
    const { kinds, things } = valueOf(node.object);
    if (!(kinds & FOREIGN) && things.every(({ kind }) => kind !== 'builtin')) return false;
    const key = keyOf(node) ?? '';
    return (
      MOVES_NODE.has(key) ||
      (key === 'body' && isTarget(node)) ||
      (CHANGES_CHILDREN.has(key) && !isKnownBody(node.object))
    );
  };
  const { setting, facts, root } = program;
  return setting.watchesGlobals || facts.storesComputedObjects || contains(root, mayReplace);
}

/** What the shim already has a name for. */
function forShim(node: Node, program: Program): ES.Expression | undefined {
  if (isGlobal(node, 'document', program) && !isKey(node)) return shimName('document', program);
  if (node.type === 'MemberExpression' && isPure(node.object)) {
    if (isBody(node, program)) return mayReplaceBody(program) ? undefined : shimName('body', program);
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
 * Safe when the program never sets the shim's name, and cannot replace the body.
 */
export const useShimName = rewrite({
  name: 'use-shim-name',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['CallExpression', 'MemberExpression', 'Identifier'],
  at: (node, program) => replacing(program, node, !isTarget(node) && forShim(node, program)),
});
