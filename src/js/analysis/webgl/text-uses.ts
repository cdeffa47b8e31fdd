/** Notes the strings that reach WebGL as a shader or as a name in one, and keeps that from counting as any other use. */
import type * as ES from 'estree';
import { calleeName, type Node } from '../../tree/nodes.ts';
import type { Heap } from '../heap.ts';
import { ANY_STRING, join, TEXT, type Value, without } from '../value.ts';
import { contextVersion } from './contexts.ts';
import { WEBGL_METHODS } from './methods.ts';

/** A `guess` is given to a method that the program has put on the context under another name. */
export type TextRole = 'shader' | 'name' | 'guess';

export interface TextUse {
  readonly role: TextRole;
  readonly call: ES.CallExpression;
  readonly argument: Node;
  readonly value: Value;
}

/** The methods that take GLSL, each with the position of that argument. */
export const GLSL_TAKERS: ReadonlyMap<string, readonly [position: number, role: TextRole]> = new Map([
  ['shaderSource', [1, 'shader']],
  ['getUniformLocation', [1, 'name']],
  ['getAttribLocation', [1, 'name']],
  ['getFragDataLocation', [1, 'name']],
  ['getUniformBlockIndex', [1, 'name']],
  ['bindAttribLocation', [2, 'name']],
]);

/** The objects on which the call's method may be found. */
function receiversOf({ callee }: ES.CallExpression): Value[] {
  if (callee.type === 'MemberExpression') return callee.object.known ? [callee.object.known] : [];
  if (callee.type !== 'Identifier' || callee.variable) return [];
  const objects: Value[] = [];
  for (let step: Node = callee; step.parent; step = step.parent) {
    const parent: Node = step.parent;
    if (parent.type === 'WithStatement' && parent.body === step && parent.object.known)
      objects.push(parent.object.known);
  }
  return objects;
}

export class TextUses {
  readonly uses: TextUse[] = [];

  constructor(private readonly heap: Heap) {}

  /** What the rest of the analysis is to see of a call's argument. */
  take(call: ES.CallExpression, position: number, value: Value): Value {
    const role = this.roleOf(call, position);
    if (!role) return value;
    if (this.heap.recording) this.uses.push({ role, call, argument: call.arguments[position], value });
    return value.kinds & TEXT ? join(without(value, TEXT), ANY_STRING) : value;
  }

  private roleOf(call: ES.CallExpression, position: number): TextRole | undefined {
    const name = calleeName(call) ?? '';
    const receivers = receiversOf(call);
    if (receivers.length === 0 || this.heap.foreignKeys.has(name)) return undefined;
    const [wanted, role] = GLSL_TAKERS.get(name) ?? [];
    const isBrowsers = ({ allocations }: Value): boolean =>
      allocations.every(({ kind }) => kind === 'builtin' || kind === 'literal');
    if (role) return position === wanted && receivers.every(isBrowsers) ? role : undefined;
    const isOnContext = receivers.some((receiver) => receiver.kinds === 0 || contextVersion(receiver));
    return position === 1 && isOnContext && !WEBGL_METHODS.has(name) ? 'guess' : undefined;
  }
}
