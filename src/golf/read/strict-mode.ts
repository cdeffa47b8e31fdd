import type * as ES from 'estree';
import { contains } from '../tree/children.ts';
import { keyOf, type Node } from '../tree/nodes.ts';
import { isTarget } from '../tree/position.ts';
import { type Binding, isWritten } from './names.ts';
import { isBrowserGlobal } from './reach.ts';
import type { Setting } from './setting.ts';

const READ_ONLY_GLOBALS = ['undefined', 'NaN', 'Infinity'];

/** Whether the program sets a global that cannot be set, or that nothing has made. Only strict code throws there. */
export function isRefusedWhenStrict(binding: Binding, root: ES.Program, { shimGlobals }: Setting): boolean {
  const { kind, name } = binding;
  if (kind !== 'undeclared' || !isWritten(binding)) return false;
  const makesIt = (node: Node): boolean => node.type === 'MemberExpression' && keyOf(node) === name && isTarget(node);
  const exists = isBrowserGlobal(name) || Object.hasOwn(shimGlobals, name) || contains(root, makesIt);
  return !exists || READ_ONLY_GLOBALS.includes(name);
}
