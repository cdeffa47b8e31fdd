/** Vectors, lane by lane. */
import { swizzle } from '../../tree/build.ts';
import type { Construction, Expression } from '../../tree/nodes.ts';
import { isMatrix, isVector, sizeOf } from '../../tree/types.ts';

export const allLanes = (count: number): number[] => Array.from({ length: count }, (_, lane) => lane);

/** Those lanes of a scalar or a vector. A scalar cannot be swizzled. */
export function pick(object: Expression, lanes: readonly number[]): Expression | undefined {
  if (lanes.join() === allLanes(object.type.rows).join()) return object;
  return isVector(object.type) ? swizzle(object, lanes) : undefined;
}

/** Whether the arguments give each lane of a scalar, vector or matrix in turn, with none left over. */
export const isExact = ({ type, args }: Construction): boolean =>
  type.base !== undefined &&
  args.every((arg) => !isMatrix(arg.type)) &&
  args.reduce((total, arg) => total + sizeOf(arg.type), 0) === sizeOf(type);

/** The one argument of an exact constructor that some lanes come from unconverted, and which of its own they are. */
export function sourceOf(
  node: Construction,
  lanes: readonly number[],
): { position: number; lanes: number[] } | undefined {
  let start = 0;
  for (const [position, { type }] of node.args.entries()) {
    const own = lanes.map((lane) => lane - start);
    if (own.every((lane) => lane >= 0 && lane < type.rows))
      return type.base === node.type.base ? { position, lanes: own } : undefined;
    start += type.rows;
  }
  return undefined;
}
