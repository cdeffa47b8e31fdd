/**
 * The optimiser's tree is ESTree in a normal form:
 * - An identifier that names one of the program's variables points at its `Variable`. Any other name is fixed.
 * - Declarations are plain assignments, and every variable is set before it is read. Only a `let` that closures
 *   capture afresh in each pass of a loop, and a name that must stay as it is, keep their declaration.
 * - Every body is a block, and `while` is `for`.
 */
import type * as ES from 'estree';
import type {} from './open-forms.ts';
import type { Variable } from './variable.ts';

export type Node = ES.Node;
export type FunctionNode = ES.ArrowFunctionExpression | ES.FunctionExpression | ES.FunctionDeclaration;
/** What variables belong to. */
export type Scope = FunctionNode | ES.Program;
export type Loop = ES.ForStatement | ES.ForInStatement | ES.ForOfStatement | ES.DoWhileStatement;
export type Constant = string | number | boolean | null | undefined;

declare module 'estree' {
  interface BaseNodeWithoutComments {
    parent?: ES.Node;
  }
  interface UnaryExpression {
    /** The source has `typeof` on a bare name, which then need not exist. */
    isProbe?: boolean;
  }
  interface BaseFunction {
    /** On a frame: the name of the 2D context, if the entry is to be printed inside a `with` on it. */
    openedName?: string;
  }
  interface ForStatement {
    /** It had a step in its head, which is now in its test or its body. */
    isCounted?: boolean;
  }
  interface Identifier {
    variable?: Variable;
  }
}

export const isFunction = (node: Node): node is FunctionNode =>
  node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression' || node.type === 'FunctionDeclaration';

export const isLoop = (node: Node): node is Loop =>
  node.type === 'ForStatement' ||
  node.type === 'ForOfStatement' ||
  node.type === 'ForInStatement' ||
  node.type === 'DoWhileStatement';

export const isJump = (node: Node): boolean =>
  node.type === 'ReturnStatement' ||
  node.type === 'BreakStatement' ||
  node.type === 'ContinueStatement' ||
  node.type === 'ThrowStatement';

export const isPause = (node: Node): boolean =>
  node.type === 'AwaitExpression' || node.type === 'YieldExpression' || (node.type === 'ForOfStatement' && node.await);

/** Whether the node defines a getter or a setter. */
export const isAccessor = (node: Node): boolean => 'kind' in node && (node.kind === 'get' || node.kind === 'set');

export const variableOf = (node: Node | null | undefined): Variable | undefined =>
  node?.type === 'Identifier' ? node.variable : undefined;

/** Whether the node is the given name from outside the program. */
export const isOutside = (node: Node, name: string): boolean =>
  node.type === 'Identifier' && !node.variable && node.name === name;

export const isPlainAssignment = (node: Node | null | undefined): node is ES.AssignmentExpression & { operator: '=' } =>
  node?.type === 'AssignmentExpression' && node.operator === '=';

export const numberOf = (node: Node | null | undefined): number | undefined =>
  node?.type === 'Literal' && typeof node.value === 'number' ? node.value : undefined;

export const stringOf = (node: Node | null | undefined): string | undefined =>
  node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;

export const isPrimitiveLiteral = (node: Node): node is ES.SimpleLiteral =>
  node.type === 'Literal' && !('regex' in node) && !('bigint' in node);

/** The statements of a body, which the normal form keeps in a block. */
export const statementsOf = (body: Node | null | undefined): ES.Statement[] =>
  body ? (body as ES.BlockStatement).body : [];

/** The key of a member access or definition, when it is written out. */
export function keyOf(
  node: ES.MemberExpression | ES.Property | ES.MethodDefinition | ES.PropertyDefinition,
): string | undefined {
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  if (key.type === 'Identifier') return node.computed ? undefined : key.name;
  return isPrimitiveLiteral(key) ? String(key.value) : undefined;
}

/** The name of the method in `object.method(…)`. */
export const methodOf = (node: Node): string | undefined =>
  node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && !node.optional && !node.callee.optional
    ? keyOf(node.callee)
    : undefined;

/** The last name in what is called or constructed, be it a global's or a method's. */
export function calleeName({ callee }: ES.CallExpression): string | undefined {
  if (callee.type === 'MemberExpression') return keyOf(callee);
  return callee.type === 'Identifier' && !callee.variable ? callee.name : undefined;
}

export const receiverOf = (call: ES.CallExpression): ES.Expression =>
  (call.callee as ES.MemberExpression).object as ES.Expression;

/** The arguments of a call, or the elements of an array, unless one is a spread or a hole. */
export function plainItems(items: readonly (Node | null)[]): ES.Expression[] | undefined {
  return items.every((item) => item && item.type !== 'SpreadElement') ? (items as ES.Expression[]) : undefined;
}

/** Whether the operator is `&&=`, `||=` or `??=`, which may skip both its operand and its store. */
export const isLogicalAssignment = (operator: string): boolean =>
  operator === '&&=' || operator === '||=' || operator === '??=';

export const isSuperCall = (node: Node): boolean => node.type === 'CallExpression' && node.callee.type === 'Super';

export const isSuperStatement = (node: Node): boolean =>
  node.type === 'ExpressionStatement' && isSuperCall(node.expression);
