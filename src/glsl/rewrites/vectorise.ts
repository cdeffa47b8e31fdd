import { isConstant } from '../analysis/constants.ts';
import { isPure } from '../analysis/effects.ts';
import { mayPool, precisionOf } from '../analysis/precision.ts';
import { binary, builtin, construct, number, unary } from '../tree/build.ts';
import { BUILTINS } from '../tree/builtins.ts';
import { operandsOf } from '../tree/children.ts';
import { type Expression, isNegation } from '../tree/nodes.ts';
import { isAlike, isSame } from '../tree/same.ts';
import { FLOAT, isVector, vectorOf } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';
import { isExact } from './support/lanes.ts';

const NEUTRAL: Readonly<Record<string, number>> = { '+': 0, '-': 0, '*': 1, '/': 1 };

const isLaneWise = (node: Expression): boolean =>
  node.kind === 'builtin'
    ? BUILTINS.get(node.name)!.isLaneWise === true
    : node.kind === 'binary'
      ? node.operator in NEUTRAL
      : isNegation(node);

const gather = (lanes: Expression[]): Expression => construct(vectorOf('float', lanes.length), lanes);

/** One operation on vectors for the same operation in every lane. */
function combine(lanes: readonly Expression[]): Expression | undefined {
  const [first] = lanes;
  const operands = lanes.map(operandsOf);
  const fits = (lane: Expression, at: number): boolean =>
    isAlike(lane, first) &&
    !isConstant(lane) &&
    precisionOf(lane) === precisionOf(first) &&
    operands[at].length === operands[0].length &&
    operands[at].every(({ type }) => type === FLOAT);
  if (!isLaneWise(first) || !lanes.every(fits)) return undefined;
  const columns = operands[0].map((_, position) => operands.map((each) => each[position]));
  if (!columns.every((column) => mayPool(column, precisionOf(first)))) return undefined;
  const vectors = columns.map(
    (column) => (column.every((lane) => isSame(lane, column[0])) ? undefined : combine(column)) ?? gather(column),
  );
  if (first.kind === 'binary') return binary(vectors[0], first.operator, vectors[1]);
  return first.kind === 'builtin' ? builtin(first.name, vectors) : unary('-', vectors[0]);
}

/** Gives the lanes that lack the others' operation one that does nothing, as in `p.x - 0.`. */
function padded(lanes: readonly Expression[]): Expression[] {
  const model = lanes.find((lane) => lane.kind === 'binary' && lane.operator in NEUTRAL);
  if (model?.kind !== 'binary') return [...lanes];
  const { operator } = model;
  return lanes.map((lane) =>
    lane.kind === 'swizzle' ? binary(lane, operator, number(FLOAT, NEUTRAL[operator])) : lane,
  );
}

/**
 * `vec3(sin(p.x) * a, sin(p.y) * a, 1)` → `vec3(sin(p.xy) * a, 1)` and `vec2(p.x, p.y - a)` → `p - vec2(0, a)`
 *
 * Safe when the lanes have no effects and one precision, as each still goes through the same operations.
 */
export const vectorise = rewrite({
  name: 'vectorise',
  stage: 'shape',
  on: ['construct'],
  at(node, unit) {
    const { type, args } = node;
    if (!isVector(type) || args.length < 2 || !isExact(node) || isConstant(node) || !isPure(node, unit))
      return undefined;
    const runs = [4, 3, 2].flatMap((count) => args.slice(count - 1).map((_, start) => ({ start, count })));
    return runs.map(({ start, count }) => {
      const lanes = args.slice(start, start + count);
      const vector = lanes.every((lane) => lane.type === FLOAT) ? combine(padded(lanes)) : undefined;
      return replacing(unit, node, vector && construct(type, args.toSpliced(start, count, vector)));
    });
  },
});
