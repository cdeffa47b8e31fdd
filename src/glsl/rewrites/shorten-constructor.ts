import { valueOf } from '../analysis/constants.ts';
import { isPure } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { construct, number, swizzle } from '../tree/build.ts';
import { type Construction, type Expression, numberOf } from '../tree/nodes.ts';
import { isSame } from '../tree/same.ts';
import { isMatrix, isScalar, isVector, vectorOf } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';
import { allLanes, isExact } from './support/lanes.ts';
import { lengthOf } from './support/length.ts';

type Arguments = Expression[] | undefined;

/** `vec3(1)` holds `1.`, so that other rewrites see a float. */
function converted({ type, args }: Construction): Arguments {
  const scalar = vectorOf(type.base!, 1);
  const position = args.findIndex((arg) => arg.type !== scalar && numberOf(arg) !== undefined);
  const lanes = position < 0 || isScalar(type) ? undefined : valueOf(construct(scalar, [args[position]]));
  const next = lanes && number(scalar, lanes[0]);
  return next && lengthOf(next, true) <= lengthOf(args[position], true) ? args.with(position, next) : undefined;
}

function flattened(node: Construction): Arguments {
  const { type, args } = node;
  const position = args.findIndex(
    (arg) =>
      arg.kind === 'construct' &&
      isExact(arg) &&
      !isMatrix(arg.type) &&
      (isScalar(arg.type) || isExact(node)) &&
      (arg.type.base === type.base || arg.args.every((inner) => inner.type.base === arg.type.base)),
  );
  return position < 0 ? undefined : args.toSpliced(position, 1, ...(args[position] as Construction).args);
}

function lanesIn(arg: Expression): { object: Expression; lanes: readonly number[] } {
  return arg.kind === 'swizzle' ? arg : { object: arg, lanes: allLanes(arg.type.rows) };
}

function merged(node: Construction, unit: Unit): Arguments {
  const { type, args } = node;
  if (args.length < 2 || !isExact(node) || !isPure(node, unit)) return undefined;
  if (isVector(type) && args.every((arg) => isScalar(arg.type) && isSame(arg, args[0]))) return [args[0]];
  for (let position = 1; position < args.length; position++) {
    const [first, second] = [lanesIn(args[position - 1]), lanesIn(args[position])];
    const lanes = [...first.lanes, ...second.lanes];
    if (!isVector(first.object.type) || lanes.length > 4 || !isSame(first.object, second.object)) continue;
    const next = swizzle(first.object, lanes);
    if (args.length === 2 || lengthOf(next) <= lengthOf(args[position - 1]) + lengthOf(args[position]) + 1)
      return args.toSpliced(position - 1, 2, next);
  }
  return undefined;
}

/**
 * `vec4(vec2(p.x, p.y), float(i), 1.)` → `vec4(p.xy, i, 1)` and `vec3(a, a, a)` → `vec3(a)`
 *
 * Safe when each lane gets the same value by the same conversion, and what is no longer repeated has no effect.
 */
export const shortenConstructor = rewrite({
  name: 'shorten-constructor',
  stage: 'tidy',
  on: ['construct'],
  at(node, unit) {
    const { type, args } = node;
    if (!type.base) return undefined;
    if (args.length === 1 && args[0].type === type) return replacing(unit, node, args[0]);
    const next = converted(node) ?? flattened(node) ?? merged(node, unit);
    // The lanes and their precision stay, so this fits even in a place that asks for a loop's index.
    return next && (() => void (node.args = next));
  },
});
