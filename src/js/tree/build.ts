import type * as ES from 'estree';
import type { ConditionalExpression, LogicalExpression } from 'estree';
import type { Constant, Node } from './nodes.ts';
import type { Variable } from './variable.ts';

type Expression = ES.Expression;

export const outsideName = (name: string): ES.Identifier => ({ type: 'Identifier', name });

export const mention = (variable: Variable): ES.Identifier => ({ type: 'Identifier', name: variable.name, variable });

/** In the normal form a literal may also be negative, infinite or `undefined`. */
export const literal = (value: Constant): ES.SimpleLiteral => ({ type: 'Literal', value: value as null });

export const unary = (operator: ES.UnaryOperator, argument: Expression): ES.UnaryExpression => ({
  type: 'UnaryExpression',
  operator,
  prefix: true,
  argument,
});

export const update = (operator: ES.UpdateOperator, argument: Expression, prefix = false): ES.UpdateExpression => ({
  type: 'UpdateExpression',
  operator,
  prefix,
  argument,
});

export const binary = (left: Expression, operator: ES.BinaryOperator, right: Expression): ES.BinaryExpression => ({
  type: 'BinaryExpression',
  operator,
  left,
  right,
});

export const logical = (left: Expression, operator: ES.LogicalOperator, right: Expression): ES.LogicalExpression => ({
  type: 'LogicalExpression',
  operator,
  left,
  right,
});

export const conditional = (
  test: Expression,
  consequent: Expression,
  alternate: Expression,
): ES.ConditionalExpression => ({
  type: 'ConditionalExpression',
  test,
  consequent,
  alternate,
});

export const assign = (
  left: Node,
  right: Expression,
  operator: ES.AssignmentOperator = '=',
): ES.AssignmentExpression => ({
  type: 'AssignmentExpression',
  operator,
  left: left as ES.Pattern,
  right,
});

export const store = (variable: Variable, value: Expression): ES.AssignmentExpression =>
  assign(mention(variable), value);

export const index = (object: Expression, property: Expression): ES.MemberExpression => ({
  type: 'MemberExpression',
  object,
  property,
  computed: true,
  optional: false,
});

export const member = (object: Expression, name: string): ES.MemberExpression => ({
  ...index(object, outsideName(name)),
  computed: false,
});

/** `object.key`, `object[0]` or `object["a key"]`, as the key needs. */
export function memberByKey(object: Expression, key: string): ES.MemberExpression {
  if (isIndexKey(key)) return index(object, literal(Number(key)));
  return isName(key) ? member(object, key) : index(object, literal(key));
}

export const isName = (text: string): boolean => /^[A-Za-z_$][\w$]*$/.test(text);

export const isIndexKey = (key: string): boolean => String(Number(key) >>> 0) === key;

export const call = (callee: Expression, args: (Expression | ES.SpreadElement)[]): ES.SimpleCallExpression => ({
  type: 'CallExpression',
  callee,
  arguments: args,
  optional: false,
});

export const array = (elements: (Expression | ES.SpreadElement | null)[]): ES.ArrayExpression => ({
  type: 'ArrayExpression',
  elements,
});

export const spread = (argument: Expression): ES.SpreadElement => ({ type: 'SpreadElement', argument });

export const property = (key: string, value: Expression): ES.Property => ({
  type: 'Property',
  key: isName(key) ? outsideName(key) : literal(isIndexKey(key) ? Number(key) : key),
  value,
  kind: 'init',
  computed: false,
  method: false,
  shorthand: false,
});

export const record = (properties: (ES.Property | ES.SpreadElement)[]): ES.ObjectExpression => ({
  type: 'ObjectExpression',
  properties,
});

export function sequence(parts: readonly Expression[]): Expression {
  const expressions = parts.flatMap((part) => (part.type === 'SequenceExpression' ? part.expressions : [part]));
  if (expressions.length === 0) return literal(undefined);
  return expressions.length === 1 ? expressions[0] : { type: 'SequenceExpression', expressions };
}

export const statement = (expression: Expression): ES.ExpressionStatement => ({
  type: 'ExpressionStatement',
  expression,
});

export const block = (body: ES.Statement[]): ES.BlockStatement => ({ type: 'BlockStatement', body });

export const returning = (argument: Expression | null): ES.ReturnStatement => ({ type: 'ReturnStatement', argument });

export const branch = (test: Expression, yes: ES.Statement[], no: ES.Statement[] = []): ES.IfStatement => ({
  type: 'IfStatement',
  test,
  consequent: block(yes),
  alternate: no.length > 0 ? block(no) : null,
});

export const loop = (
  init: Expression | null,
  test: Expression | null,
  step: Expression | null,
  body: ES.Statement[],
): ES.ForStatement => ({ type: 'ForStatement', init, test, update: step, body: block(body) });

export const arrow = (params: ES.Pattern[], body: ES.Statement[]): ES.ArrowFunctionExpression => ({
  type: 'ArrowFunctionExpression',
  params,
  body: block(body),
  expression: false,
  async: false,
  generator: false,
});

export const declaration = (
  kind: ES.VariableDeclaration['kind'],
  declarators: readonly (readonly [id: ES.Pattern, init: Expression | null])[],
): ES.VariableDeclaration => ({
  type: 'VariableDeclaration',
  kind,
  declarations: declarators.map(([id, init]) => ({ type: 'VariableDeclarator', id, init })),
});

/** What an `if` comes to, given its branches as expressions. One that does nothing is left out. */
export function ifExpression(test: Expression, yes: Expression | undefined, no: Expression | undefined): Expression {
  if (yes && no) return conditional(test, yes, no);
  const action = yes ?? no;
  return action ? logical(test, yes ? '&&' : '||', action) : test;
}

/** `a&&b` as `a?b:0`, and `a||b` as `a?0:b`, for where nothing reads the value. */
export function guardAsConditional({ left, operator, right }: LogicalExpression): ConditionalExpression {
  return operator === '&&' ? conditional(left, right, literal(0)) : conditional(left, literal(0), right);
}
