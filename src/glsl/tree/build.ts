/** Makes unlinked nodes, and works out their types. */
import { BUILTINS } from './builtins.ts';
import type * as Tree from './nodes.ts';
import type { Expression, Statement } from './nodes.ts';
import { isComparison, isLogical } from './operations.ts';
import { BOOL, isMatrix, isScalar, matrixOf, type Type, vectorOf } from './types.ts';
import type { Variable } from './variable.ts';

/** The type of an operation, unless GLSL has none for such operands. */
export function resultOf(left: Type, operator: string, right: Type): Type | undefined {
  if (operator === ',') return right;
  if (isComparison(operator) || isLogical(operator)) return left === right ? BOOL : undefined;
  if (!left.base || !right.base) return undefined;
  if (operator === '<<' || operator === '>>') return left;
  if (left.base !== right.base) return undefined;
  if (isScalar(left) || isScalar(right)) return isScalar(left) ? right : left;
  if (operator !== '*' || (!isMatrix(left) && !isMatrix(right))) return left === right ? left : undefined;
  if (!isMatrix(left)) return left.rows === right.rows ? vectorOf('float', right.columns) : undefined;
  if (left.columns !== right.rows) return undefined;
  return isMatrix(right) ? matrixOf(right.columns, left.rows) : vectorOf('float', left.rows);
}

export const unary = (operator: string, operand: Expression): Tree.Unary => ({
  kind: 'unary',
  type: operand.type,
  operator,
  operand,
});

export const number = (type: Type, value: number): Expression =>
  value < 0 ? unary('-', number(type, -value)) : { kind: 'literal', type, value: Math.abs(value) };

export const name = (variable: Variable): Tree.Name => ({ kind: 'name', type: variable.type, variable });

export const binary = (left: Expression, operator: string, right: Expression): Tree.Binary => ({
  kind: 'binary',
  type: resultOf(left.type, operator, right.type)!,
  operator,
  left,
  right,
});

export const assign = (target: Expression, value: Expression, operator: string = '='): Tree.Assignment => ({
  kind: 'assign',
  type: target.type,
  operator,
  target,
  value,
});

export const conditional = (test: Expression, consequent: Expression, alternate: Expression): Tree.Conditional => ({
  kind: 'conditional',
  type: consequent.type,
  test,
  consequent,
  alternate,
});

export const construct = (type: Type, args: Expression[]): Tree.Construction => ({ kind: 'construct', type, args });

export const builtin = (called: string, args: Expression[]): Tree.BuiltinCall => ({
  kind: 'builtin',
  type: BUILTINS.get(called)!.returns(args.map(({ type }) => type)),
  name: called,
  args,
});

export const swizzle = (object: Expression, lanes: readonly number[]): Tree.Swizzle => ({
  kind: 'swizzle',
  type: vectorOf(object.type.base!, lanes.length),
  object,
  lanes,
});

export const block = (body: Statement[]): Tree.Block => ({ kind: 'block', body });
export const evaluate = (expression: Expression): Tree.Evaluation => ({ kind: 'evaluate', expression });
export const jump = (word: Tree.Jump['word'], value?: Expression): Tree.Jump => ({ kind: 'jump', word, value });

export const declare = (variable: Variable, value?: Expression): Tree.Declaration => ({
  kind: 'declare',
  variable,
  value,
  uid: variable.uid,
  origin: variable.origin,
});

/** The statement `variable = value;`. */
export const store = (variable: Variable, value: Expression): Tree.Evaluation =>
  evaluate(assign(name(variable), value));

export const branch = (test: Expression, consequent: Statement[], alternate: Statement[]): Tree.If => ({
  kind: 'if',
  test,
  consequent: block(consequent),
  alternate: block(alternate),
});

const OPPOSITES: Readonly<Record<string, string>> = {
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  '==': '!=',
  '!=': '==',
};

/** A test with the opposite truth and no `!`. A NaN fails both `<` and `>=`, so floats only turn `==` round. */
export function opposite(test: Expression): Expression | undefined {
  if (test.kind === 'unary' && test.operator === '!') return test.operand;
  if (test.kind !== 'binary' || !isComparison(test.operator)) return undefined;
  const isOrderedFloat = test.left.type.base === 'float' && /[<>]/.test(test.operator);
  return isOrderedFloat ? undefined : { ...test, operator: OPPOSITES[test.operator], parent: undefined };
}

export const not = (test: Expression): Expression => opposite(test) ?? unary('!', test);
