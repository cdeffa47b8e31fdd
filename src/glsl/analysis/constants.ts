/** Constant expressions, which the browser's compiler works out, and the places that need one. */
import { BUILTINS } from '../tree/builtins.ts';
import { operandsOf } from '../tree/children.ts';
import { type Expression, isAccess, isExpression, isNegation, type Node } from '../tree/nodes.ts';
import { FLOAT_OPERATIONS, INTEGER_OPERATIONS } from '../tree/operations.ts';
import { isGlobal, isLoopHead, statementOf } from '../tree/position.ts';
import { type Base, elementOf, isMatrix, isSampler, isScalar, sizeOf } from '../tree/types.ts';
import type { Unit } from './unit.ts';

/** Nodes that are to be judged as if others stood in their places. */
export type Substitutes = ReadonlyMap<Node, Expression>;

export function isConstant(given: Expression, substitutes?: Substitutes): boolean {
  const substitute = substitutes?.get(given);
  if (substitute) return isConstant(substitute);
  if (given.kind === 'name') return given.variable.isConst;
  if (given.kind === 'assign' || given.kind === 'update' || given.kind === 'call') return false;
  if (given.kind === 'builtin' && BUILTINS.get(given.name)!.samples) return false;
  if (given.kind === 'binary' && given.operator === ',') return false;
  return operandsOf(given).every((operand) => isConstant(operand, substitutes));
}

/** Whether the node only moves its operands' values about, so that nothing is rounded. */
export const onlyMoves = (node: Node): boolean =>
  isAccess(node) || isNegation(node) || node.kind === 'construct' || node.kind === 'conditional';

/** Whether the node is part of an expression in which the language allows only constants, or loop indices too. */
export function isRestricted(node: Expression, unit: Unit): boolean {
  const { isFirstVersion } = unit.traits;
  for (let child: Node = node; isExpression(child.parent); child = child.parent) {
    const parent: Expression = child.parent;
    if (parent.kind === 'builtin' && parent.name.endsWith('Offset') && parent.args.indexOf(child as Expression) > 1)
      return true;
    if (parent.kind !== 'index' || parent.index !== child) continue;
    const { object } = parent;
    const isOutput = object.kind === 'name' && object.variable.qualifiers.includes('out');
    if (isFirstVersion || isOutput || isSampler(elementOf(object.type))) return true;
  }
  const statement = statementOf(node) as Node;
  if (statement.kind === 'declare' && (statement.variable.isConst || isGlobal(statement))) return true;
  return statement.kind === 'case' || (isFirstVersion && (statement.kind === 'loop' || isLoopHead(statement.parent!)));
}

/** Beyond this, the width of an int would matter. */
const LARGEST_INTEGER = 2 ** 31 - 1;
/** GPUs may take anything smaller for zero. */
const SMALLEST_FLOAT = 1e-37;

function isSafe(value: number, base: Base): boolean {
  if (base === 'float') return Number.isFinite(value) && (value === 0 || Math.abs(value) > SMALLEST_FLOAT);
  return Math.abs(value) <= LARGEST_INTEGER && (base === 'int' || value >= 0);
}

const converted = (value: number, base: Base): number =>
  base === 'bool' ? Number(value !== 0) : base === 'float' ? Math.fround(value) : Math.trunc(value);

const EXACT_FUNCTIONS: Readonly<Record<string, (...args: number[]) => number>> = {
  abs: Math.abs,
  sign: Math.sign,
  floor: Math.floor,
  ceil: Math.ceil,
  min: Math.min,
  max: Math.max,
};

type Lookup = (node: Expression) => readonly number[] | undefined;

function lanesFrom(node: Expression, operands: readonly (readonly number[])[]): readonly number[] | undefined {
  const size = sizeOf(node.type);
  const laneWise = (operation: ((...args: number[]) => number) | undefined): number[] | undefined =>
    operation && operands.every(({ length }) => length === 1 || length === size)
      ? Array.from({ length: size }, (_, lane) => operation(...operands.map((each) => each[lane] ?? each[0])))
      : undefined;
  switch (node.kind) {
    case 'literal':
      return [node.value];
    case 'unary':
      return laneWise({ '-': (value: number) => -value, '!': (value: number) => 1 - value }[node.operator]);
    case 'binary':
      return laneWise((node.left.type.base === 'float' ? FLOAT_OPERATIONS : INTEGER_OPERATIONS)[node.operator]);
    case 'builtin':
      return laneWise(EXACT_FUNCTIONS[node.name]);
    case 'conditional':
      return operands[operands[0][0] ? 1 : 2];
    case 'swizzle':
      return node.lanes.map((lane) => operands[0][lane]);
    case 'construct': {
      const given = operands.flat().map((value) => converted(value, node.type.base!));
      return isScalar(node.args[0].type) && given.length === 1 ? Array(size).fill(given[0]) : given.slice(0, size);
    }
    default:
      return undefined;
  }
}

/**
 * The lanes of a scalar or vector that every compiler works out alike.
 * @param lookUp Gives the lanes of a name or a hint, where those are to count as known.
 */
export function valueOf(node: Expression, lookUp?: Lookup): readonly number[] | undefined {
  const { base } = node.type;
  if (!base || isMatrix(node.type)) return undefined;
  if (node.kind === 'name' || node.kind === 'hint') return lookUp?.(node);
  const operands: (readonly number[])[] = [];
  for (const operand of operandsOf(node)) {
    const lanes = valueOf(operand, lookUp);
    if (!lanes) return undefined;
    operands.push(lanes);
  }
  const lanes = lanesFrom(node, operands);
  return lanes?.length === sizeOf(node.type) && lanes.every((lane) => isSafe(lane, base)) ? lanes : undefined;
}

/** Whether all lanes are known to be this number. */
export const isAll = (node: Expression, value: number): boolean =>
  valueOf(node)?.every((lane) => lane === value) ?? false;

/** The lanes that an expression has, given the first value of each hint and of each variable that never changes. */
export function usualValueOf(expression: Expression, unit: Unit): readonly number[] | undefined {
  return valueOf(expression, (node) => {
    if (node.kind !== 'name') return node.kind === 'hint' ? [node.options[0]] : undefined;
    const { home, writes } = unit.usesOf(node.variable);
    return home?.kind === 'declare' && home.value && writes.length === 0 ? usualValueOf(home.value, unit) : undefined;
  });
}
