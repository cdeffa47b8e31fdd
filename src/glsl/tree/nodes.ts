/**
 * The normal form of a shader. Every expression has a type, a name is a variable, every body is a block, a declaration
 * declares one variable, and `a += b` is `a = a + b` wherever that means the same.
 */
import type { Field, Precision, Type } from './types.ts';
import type { Variable } from './variable.ts';

interface Placed {
  /** A hash that stays the same across rewrites. Sites and spellings are remembered by it. */
  uid?: number;
  /** The offset in the optimiser's input that this node came from. */
  origin?: number;
  parent?: Node;
}

interface Typed<Kind extends string> extends Placed {
  readonly kind: Kind;
  type: Type;
}

/** A scalar that is not negative. A truth is 0 or 1. */
export interface Literal extends Typed<'literal'> {
  readonly value: number;
}
/** Any one of several numbers. Hints with one key take the same option. */
export interface Hinted extends Typed<'hint'> {
  readonly key: string;
  readonly options: readonly number[];
}
export interface Name extends Typed<'name'> {
  variable: Variable;
}
export interface Unary extends Typed<'unary'> {
  readonly operator: string;
  operand: Expression;
}
/** The comma is a binary operator too. */
export interface Binary extends Typed<'binary'> {
  readonly operator: string;
  left: Expression;
  right: Expression;
}
export interface Update extends Typed<'update'> {
  readonly operator: string;
  readonly isPrefix: boolean;
  target: Expression;
}
export interface Assignment extends Typed<'assign'> {
  readonly operator: string;
  target: Expression;
  value: Expression;
}
export interface Conditional extends Typed<'conditional'> {
  test: Expression;
  consequent: Expression;
  alternate: Expression;
}
export interface Construction extends Typed<'construct'> {
  args: Expression[];
}
export interface BuiltinCall extends Typed<'builtin'> {
  readonly name: string;
  args: Expression[];
}
export interface Call extends Typed<'call'> {
  callee: FunctionNode;
  args: Expression[];
}
export interface Swizzle extends Typed<'swizzle'> {
  object: Expression;
  readonly lanes: readonly number[];
}
export interface FieldAccess extends Typed<'field'> {
  object: Expression;
  readonly field: Field;
}
export interface Indexing extends Typed<'index'> {
  object: Expression;
  index: Expression;
}

export type Expression =
  | Literal
  | Hinted
  | Name
  | Unary
  | Binary
  | Update
  | Assignment
  | Conditional
  | Construction
  | BuiltinCall
  | Call
  | Swizzle
  | FieldAccess
  | Indexing;

export interface Block extends Placed {
  readonly kind: 'block';
  body: Statement[];
}
export interface Declaration extends Placed {
  readonly kind: 'declare';
  variable: Variable;
  value: Expression | undefined;
}
export interface Evaluation extends Placed {
  readonly kind: 'evaluate';
  expression: Expression;
}
export interface If extends Placed {
  readonly kind: 'if';
  test: Expression;
  consequent: Block;
  alternate: Block;
}
/** `for` and `while`. Its start and its update are not places for ordinary statements. */
export interface Loop extends Placed {
  readonly kind: 'loop';
  start: Block;
  test: Expression | undefined;
  body: Block;
  update: Block;
}
export interface DoLoop extends Placed {
  readonly kind: 'do';
  body: Block;
  test: Expression;
}
export interface Switch extends Placed {
  readonly kind: 'switch';
  test: Expression;
  cases: Case[];
}
export interface Case extends Placed {
  readonly kind: 'case';
  test: Expression | undefined;
  body: Block;
}
export interface Jump extends Placed {
  readonly kind: 'jump';
  readonly word: 'break' | 'continue' | 'discard' | 'return';
  value: Expression | undefined;
}
/** It stands after all that it uses, so there are no prototypes. */
export interface FunctionNode extends Placed {
  readonly kind: 'function';
  readonly name: string;
  returns: Type;
  readonly precision: Precision;
  parameters: Variable[];
  body: Block;
  /** The browser or the page calls it, so its name and parameters stay. */
  readonly isEntry: boolean;
}

export type Statement = Block | Declaration | Evaluation | If | Loop | DoLoop | Switch | Jump | FunctionNode;
export type Node = Expression | Statement | Case;
export type NodeOf<Kind extends Node['kind']> = Node & { kind: Kind };

export const isExpression = (node: Node | undefined): node is Expression => node !== undefined && 'type' in node;
export const isLoop = (node: Node): node is Loop | DoLoop => node.kind === 'loop' || node.kind === 'do';
export const isAccess = (node: Node): node is Swizzle | FieldAccess | Indexing =>
  node.kind === 'swizzle' || node.kind === 'field' || node.kind === 'index';
export const isOperation = <Operator extends string>(
  node: Node | undefined,
  operator: Operator,
): node is Binary & { operator: Operator } => node?.kind === 'binary' && node.operator === operator;
export const isNegation = (node: Node): node is Unary & { operator: '-' } =>
  node.kind === 'unary' && node.operator === '-';

export const variableOf = (node: Node | undefined): Variable | undefined =>
  node?.kind === 'name' ? node.variable : undefined;

/** The value of a literal, which may have a minus before it. */
export function numberOf(node: Node | undefined): number | undefined {
  if (node?.kind === 'literal') return node.value;
  return node && isNegation(node) && node.operand.kind === 'literal' ? -node.operand.value : undefined;
}

/** What an access starts from: `a` in `a[i].xy`. */
export const rootOf = (node: Expression): Expression => (isAccess(node) ? rootOf(node.object) : node);

/** The assignment with `=` that a statement consists of. */
export function assignmentIn(statement: Node | undefined): Assignment | undefined {
  const expression = statement?.kind === 'evaluate' ? statement.expression : undefined;
  return expression?.kind === 'assign' && expression.operator === '=' ? expression : undefined;
}

/** The variable that a statement gives a whole new value, and that value. */
export function definitionIn(statement: Node | undefined): { variable: Variable; value: Expression } | undefined {
  if (statement?.kind === 'declare') return statement.value && { variable: statement.variable, value: statement.value };
  const assignment = assignmentIn(statement);
  const variable = variableOf(assignment?.target);
  return variable && { variable, value: assignment!.value };
}
