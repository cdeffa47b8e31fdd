/** Tells whether the calls that can be seen are all the uses that a program makes of some of a context's methods. */
import type * as ES from 'estree';
import { contains, descendants } from '../../tree/children.ts';
import { keyOf, methodOf, type Node, plainItems, receiverOf, stringOf } from '../../tree/nodes.ts';
import { isTarget } from '../../tree/position.ts';
import { valueOf } from '../effects.ts';
import type { Unit } from '../unit.ts';
import { FOREIGN, isOnly, NULLISH, NUMBERS, TEXT } from '../value.ts';
import { contextVersion, mayBeContext } from './contexts.ts';
import { WEBGL_METHODS, type WebGlMethod } from './methods.ts';

export interface WebGlCall extends WebGlMethod {
  readonly node: ES.CallExpression;
  readonly name: string;
  readonly args: readonly ES.Expression[];
}

/** A call of a method that analysis knows, on a context, with all of its arguments written out. */
export function webGlCall(node: Node, unit: Unit): WebGlCall | undefined {
  const name = methodOf(node) ?? '';
  const method = WEBGL_METHODS.get(name);
  if (!method || node.type !== 'CallExpression' || unit.facts.foreignKeys.has(name)) return undefined;
  const args = plainItems(node.arguments);
  const hasMethod = (contextVersion(valueOf(receiverOf(node))) ?? 0) >= method.version;
  return hasMethod && args && args.length >= method.params.length ? { ...method, node, name, args } : undefined;
}

/** The name of a key or of something outside the program, or the text of a string. */
export function wordsOf(node: Node): string {
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join(' ');
  return (node.type === 'Identifier' && !node.variable ? node.name : stringOf(node)) ?? '';
}

function knownStartOf(key: Node): string {
  if (key.type === 'BinaryExpression' && key.operator === '+') return knownStartOf(key.left);
  return (key.type === 'TemplateLiteral' ? key.quasis[0].value.cooked : stringOf(key)) ?? '';
}

const listsForeignKeys = (node: Node): boolean =>
  node.type === 'ForInStatement'
    ? mayBeContext(valueOf(node.right)) || (valueOf(node.right).kinds & FOREIGN) !== 0
    : ['getPrototypeOf', '__proto__', 'WebGLRenderingContext', 'WebGL2RenderingContext'].includes(wordsOf(node));

/** Whether the node may get at a method whose name starts with one of the stems, without spelling that name. */
export function mayPickMethod(node: Node, stems: readonly string[], unit: Unit): boolean {
  if (node === unit.facts.runsStrings) return true;
  if (node.type === 'Identifier') return ['eval', 'Function'].includes(wordsOf(node));
  if (node.type !== 'MemberExpression' || keyOf(node) !== undefined || isTarget(node)) return false;
  const [object, key] = [valueOf(node.object), valueOf(node.property)];
  if ((!mayBeContext(object) && !(object.kinds & FOREIGN)) || isOnly(key, NUMBERS | NULLISH | TEXT)) return false;
  const start = knownStartOf(node.property);
  if (start) return stems.some((stem) => stem.startsWith(start) || start.startsWith(stem));
  // A context that analysis has lost sight of gives its methods' names only to code that lists them.
  return mayBeContext(object) || contains(unit.root, listsForeignKeys);
}

/** Every call of a method whose name starts with one of the stems, unless there may be others. */
export function everyCallOf(stems: readonly string[], unit: Unit): WebGlCall[] | undefined {
  if (unit.traits.ownPage?.words.some((word) => stems.some((stem) => word.startsWith(stem)))) return undefined;
  const calls: WebGlCall[] = [];
  for (const node of descendants(unit.root)) {
    if (mayPickMethod(node, stems, unit)) return undefined;
    const text = wordsOf(node);
    // A string may be a handler in markup.
    if (!stems.some((stem) => (node.type === 'Identifier' ? text.startsWith(stem) : text.includes(stem)))) continue;
    const call = webGlCall(node.parent!.parent ?? node, unit);
    if ((call?.node.callee as ES.MemberExpression | undefined)?.property !== node) return undefined;
    calls.push(call!);
  }
  return calls;
}
