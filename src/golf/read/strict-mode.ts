/** Strict mode costs bytes, so it goes wherever the program cannot tell. */
import type * as ES from 'estree';
import { contains, descendants } from '../tree/children.ts';
import { isFunction, keyOf, type Node } from '../tree/nodes.ts';
import { isInClass, isTarget } from '../tree/position.ts';
import { because } from './give-ups.ts';
import type { Binding } from './names.ts';
import { isBrowserGlobal } from './reach.ts';
import { freeze, type Setting } from './setting.ts';
import { hasStrictDirective } from './timer-strings.ts';

const READ_ONLY_GLOBALS = ['undefined', 'NaN', 'Infinity'];

const isInStrictFunction = ({ parent }: Node): boolean =>
  parent !== undefined &&
  ((isFunction(parent) && parent.body.type === 'BlockStatement' && hasStrictDirective(parent.body.body)) ||
    isInStrictFunction(parent));

/** The stores to a global that cannot be set, or that nothing has made. Only strict code throws there. */
function refusedStores({ kind, name, mentions }: Binding, root: ES.Program, setting: Setting): Node[] {
  const stores = kind === 'undeclared' ? [...mentions].filter(isTarget) : [];
  if (stores.length === 0 || READ_ONLY_GLOBALS.includes(name)) return stores;
  const makesIt = (node: Node): boolean => node.type === 'MemberExpression' && keyOf(node) === name && isTarget(node);
  const isSloppy = (store: Node): boolean => !setting.wasStrict && !isInStrictFunction(store) && !isInClass(store);
  const exists =
    isBrowserGlobal(name) ||
    Object.hasOwn(setting.shimGlobals, name) ||
    stores.some(isSloppy) ||
    contains(root, makesIt);
  return exists ? [] : stores;
}

/** `detached` holds the offset of each `this` whose function may be called without an object. */
export function keepStrictMode(
  root: ES.Program,
  bindings: readonly Binding[],
  setting: Setting,
  detached: ReadonlySet<number>,
): void {
  const stores = bindings.flatMap((binding) => refusedStores(binding, root, setting));
  const receivers = descendants(root).filter((node) => node.type === 'ThisExpression' && detached.has(node.origin!));
  if (setting.wasStrict) {
    setting.strict ||= stores.length + receivers.length > 0;
    return;
  }
  // A directive is dropped, and code may leave its class.
  const reliance = [...stores, ...receivers].find(isInStrictFunction) ?? receivers.find(isInClass);
  if (!setting.frozen) freeze(setting, because('only some of its functions are strict', reliance));
}
