/** Expressions, with their types worked out. The parser's own scopes bind overloads wrongly, so they are not used. */
import type * as Ast from '@shaderfrog/glsl-parser/ast/index.js';
import type { AstNode } from '@shaderfrog/glsl-parser/ast/index.js';
import * as build from '../tree/build.ts';
import { BUILTINS } from '../tree/builtins.ts';
import { contains } from '../tree/children.ts';
import { type Expression, type Node, rootOf } from '../tree/nodes.ts';
import {
  arrayOf,
  BOOL,
  BUILTIN_TYPES,
  FLOAT,
  INT,
  isMatrix,
  isScalar,
  isVector,
  sizeOf,
  SWIZZLE_SETS,
  type Type,
  UINT,
  vectorOf,
} from '../tree/types.ts';
import { floatOf, integerOf } from './numbers.ts';
import type { Reader } from './reader.ts';
import { LENGTH_METHOD } from './syntax.ts';

/** The type as an array, if there are brackets. Empty ones take `openLength`. */
export function withLength(
  reader: Reader,
  type: Type,
  brackets: readonly Ast.ArraySpecifierNode[] | null | undefined,
  openLength?: number,
): Type {
  if (!brackets?.length) return type;
  const [{ expression }] = brackets;
  const length = expression ? reader.numberIn(readExpression(reader, expression)) : openLength;
  if (!length || brackets.length > 1 || type.element)
    reader.fail("an array's length cannot be worked out", brackets[0]);
  return arrayOf(type, length);
}

export function typeNamed(reader: Reader, name: string): Type | undefined {
  const meaning = reader.scope.meaningOf(name);
  return meaning ? ('struct' in meaning ? meaning.struct : undefined) : BUILTIN_TYPES.get(name);
}

function readNumber(reader: Reader, node: AstNode): Expression {
  const { text, hint } = reader.syntax.tokenOf(node);
  const texts = hint?.options ?? [text];
  const type = /u$/i.test(texts[0]) ? UINT : /^(0x|\d+$)/i.test(texts[0]) ? INT : FLOAT;
  const options = texts.map((each) => (type === FLOAT ? floatOf(each) : integerOf(each)));
  if (!options.every((value) => (type === FLOAT ? Number.isFinite(value) : value < 2 ** 32)))
    reader.fail(`the number ${texts[0]} is out of range`, node);
  return hint ? { kind: 'hint', type, key: hint.key, options } : build.number(type, options[0]);
}

function fitsConstructor(type: Type, args: readonly Expression[]): boolean {
  const types = args.map((arg) => arg.type);
  const wanted = type.fields?.map((field) => field.type) ?? (type.element && Array(type.length).fill(type.element));
  if (wanted) return wanted.length === types.length && types.every((each, at) => each === wanted[at]);
  if (!type.base || types.length === 0 || types.some(({ base }) => !base)) return false;
  const given = types.reduce((total, each) => total + sizeOf(each), 0);
  const fills = types.length === 1 && (isScalar(types[0]) || (isMatrix(types[0]) && isMatrix(type)));
  return fills || (given >= sizeOf(type) && given - sizeOf(types.at(-1)!) < sizeOf(type));
}

function readCall(reader: Reader, node: Ast.FunctionCallNode): Expression {
  const { identifier } = node;
  const name = reader.textOf(identifier);
  const args = node.args.flatMap((arg) =>
    arg.type === 'literal' || arg.type === 'keyword' ? [] : readExpression(reader, arg),
  );
  const named = identifier.type === 'postfix' ? undefined : typeNamed(reader, name);
  if (named) {
    const type = withLength(reader, named, (identifier as Ast.TypeSpecifierNode).quantifier, args.length);
    return fitsConstructor(type, args)
      ? build.construct(type, args)
      : reader.fail(`these arguments make no ${type.name}`, node);
  }
  const meaning = reader.scope.meaningOf(name);
  const callee = (meaning && 'overloads' in meaning ? meaning.overloads : []).find(
    ({ parameters }) => parameters.length === args.length && parameters.every(({ type }, at) => type === args[at].type),
  );
  if (callee) return { kind: 'call', type: callee.returns, callee, args };
  if (BUILTINS.has(name) && args.length > 0) return build.builtin(name, args);
  return reader.fail(`no function ${name}(${args.map(({ type }) => type.name).join(', ')}) is known`, node);
}

function readMember(reader: Reader, object: Expression, node: Ast.FieldSelectionNode): Expression {
  const { type } = object;
  const name = reader.textOf(node.selection);
  const field = type.fields?.find((each) => each.name === name);
  if (field) return { kind: 'field', type: field.type, object, field };
  if (name === LENGTH_METHOD && type.length && !contains(object, hasEffect)) return build.number(INT, type.length);
  const lanes = SWIZZLE_SETS.map((set) => [...name].map((letter) => set.indexOf(letter))).find((each) =>
    each.every((lane) => lane >= 0 && lane < type.rows),
  );
  return lanes && isVector(type) && lanes.length <= 4
    ? build.swizzle(object, lanes)
    : reader.fail(`a ${type.name} has no "${name}"`, node);
}

function readSuffix(reader: Reader, object: Expression, node: AstNode): Expression {
  if (node.type === 'postfix') return readSuffix(reader, readSuffix(reader, object, node.expression), node.postfix);
  if (node.type === 'field_selection') return reader.place(readMember(reader, object, node), node);
  if (node.type === 'literal') return update(reader, node, object, false);
  const { element, base, rows, columns, name } = object.type;
  const type =
    element ?? (rows > 1 ? vectorOf(base!, columns > 1 ? rows : 1) : reader.fail(`a ${name} has no index`, node));
  const index = readExpression(reader, (node as Ast.QuantifierNode).expression);
  return reader.place({ kind: 'index', type, object, index }, node);
}

function asTarget(reader: Reader, target: Expression, node: AstNode): Expression {
  const root = rootOf(target);
  return root.kind === 'name' && !root.variable.isConst ? target : reader.fail('this cannot be assigned to', node);
}

function update(reader: Reader, operator: Ast.LiteralNode, target: Expression, isPrefix: boolean): Expression {
  return {
    kind: 'update',
    type: target.type,
    operator: operator.literal,
    isPrefix,
    target: asTarget(reader, target, operator),
  };
}

const hasEffect = ({ kind }: Node): boolean => kind === 'assign' || kind === 'update' || kind === 'call';

function operation(reader: Reader, left: Expression, operator: string, right: Expression, node: AstNode): Expression {
  if (!build.resultOf(left.type, operator, right.type))
    reader.fail(`there is no ${left.type.name} ${operator} ${right.type.name}`, node);
  return reader.place(build.binary(left, operator, right), node);
}

export function expectType(reader: Reader, value: Expression, type: Type, node: AstNode): Expression {
  return value.type === type ? value : reader.fail(`${value.type.name} stands where ${type.name} must`, node);
}

function readAssignment(reader: Reader, node: Ast.AssignmentNode): Expression {
  const target = asTarget(reader, readExpression(reader, node.left), node);
  const value = readExpression(reader, node.right);
  const { literal } = node.operator;
  if (literal === '=') return build.assign(target, expectType(reader, value, target.type, node));
  expectType(reader, operation(reader, target, literal.slice(0, -1), value, node), target.type, node);
  return build.assign(target, value, literal);
}

export const readTest = (reader: Reader, node: AstNode): Expression =>
  expectType(reader, readExpression(reader, node), BOOL, node);

function readBare(reader: Reader, node: AstNode): Expression {
  switch (node.type) {
    case 'group':
      return readExpression(reader, node.expression);
    case 'float_constant':
    case 'int_constant':
    case 'uint_constant':
      return readNumber(reader, node);
    case 'bool_constant':
      return build.number(BOOL, Number(node.token === 'true'));
    case 'identifier': {
      const meaning = reader.scope.meaningOf(reader.textOf(node));
      return meaning && 'variable' in meaning
        ? build.name(meaning.variable)
        : reader.fail(`"${reader.textOf(node)}" is not declared`, node);
    }
    case 'unary': {
      const [operand, { literal }] = [readExpression(reader, node.expression), node.operator];
      if (literal === '++' || literal === '--') return update(reader, node.operator, operand, true);
      return literal === '+' ? operand : build.unary(literal, operand);
    }
    case 'binary':
      return operation(
        reader,
        readExpression(reader, node.left),
        node.operator.literal,
        readExpression(reader, node.right),
        node,
      );
    case 'assignment':
      return readAssignment(reader, node);
    case 'ternary': {
      const [test, left] = [readTest(reader, node.expression), readExpression(reader, node.left)];
      return build.conditional(test, left, expectType(reader, readExpression(reader, node.right), left.type, node));
    }
    case 'function_call':
      return readCall(reader, node);
    case 'postfix':
      return readSuffix(reader, readExpression(reader, node.expression), node.postfix);
    default:
      return reader.fail('WebGL has no such expression', node);
  }
}

export const readExpression = (reader: Reader, node: AstNode): Expression => reader.place(readBare(reader, node), node);
