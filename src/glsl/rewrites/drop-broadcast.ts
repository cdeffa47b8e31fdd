import { binary, builtin, construct } from '../tree/build.ts';
import type { Binary, Expression } from '../tree/nodes.ts';
import { isMatrix, isScalar, isVector } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';

/** The arguments that a function takes as scalars too, if all of them are. */
const SCALAR_ARGUMENTS: Readonly<Record<string, readonly number[]>> = {
  mod: [1],
  min: [1],
  max: [1],
  clamp: [1, 2],
  mix: [2],
  step: [0],
  smoothstep: [0, 1],
};

function scalarIn(node: Expression): Expression | undefined {
  const arg = node.kind === 'construct' && isVector(node.type) && node.args.length === 1 ? node.args[0] : undefined;
  return arg && isScalar(arg.type) && arg.type.base === node.type.base && arg.type.base !== 'bool' ? arg : undefined;
}

function withScalars({ left, operator, right, type }: Binary): Expression | undefined {
  if (!'+-*/%&|^'.includes(operator) || isMatrix(left.type) || isMatrix(right.type)) return undefined;
  const [first, second] = [scalarIn(left) ?? left, scalarIn(right) ?? right];
  if (first === left && second === right) return undefined;
  const operation = binary(first, operator, second);
  return operation.type === type ? operation : construct(type, [operation]);
}

/**
 * `max(p, vec3(0.)) + vec3(a)` → `max(p, 0.) + a`
 *
 * Safe where GLSL applies a scalar to every lane by itself.
 */
export const dropBroadcast = rewrite({
  name: 'drop-broadcast',
  stage: 'tidy',
  on: ['binary', 'builtin'],
  at(node, unit) {
    if (!isVector(node.type)) return undefined;
    if (node.kind === 'binary') return replacing(unit, node, withScalars(node));
    const positions = Object.hasOwn(SCALAR_ARGUMENTS, node.name) ? SCALAR_ARGUMENTS[node.name] : undefined;
    const args = positions && node.args.map((arg, position) => (positions.includes(position) ? scalarIn(arg) : arg));
    return replacing(unit, node, args?.every((arg) => arg !== undefined) && builtin(node.name, args));
  },
});
