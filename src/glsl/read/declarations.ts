/** Variables, structs, precisions and the heads of functions. */
import type * as Ast from '@shaderfrog/glsl-parser/ast/index.js';
import type { AstNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { hashText, mix } from '../../base/hash.ts';
import { isConstant } from '../analysis/constants.ts';
import { block, declare } from '../tree/build.ts';
import type { Declaration, FunctionNode } from '../tree/nodes.ts';
import { type Field, type Precision, PRECISION_WORDS, precisionKeyOf, type Type, VOID } from '../tree/types.ts';
import type { Storage, Variable } from '../tree/variable.ts';
import { expectType, readExpression, typeNamed, withLength } from './expressions.ts';
import type { Reader } from './reader.ts';

function wordsOf(reader: Reader, qualifiers: Ast.TypeQualifiers | undefined): string[] {
  return (qualifiers ?? []).flatMap((qualifier) => {
    if (qualifier.type !== 'layout_qualifier') return reader.textOf(qualifier);
    const ids = qualifier.qualifiers.map(({ identifier, expression }) => {
      const value = expression && reader.numberIn(readExpression(reader, expression));
      if (expression && value === undefined) reader.fail('a layout cannot be worked out', qualifier);
      return reader.textOf(identifier) + (expression ? `=${value}` : '');
    });
    return `layout(${ids.join()})`;
  });
}

function precisionFor(reader: Reader, type: Type, words: readonly string[], node: AstNode): Precision {
  const key = precisionKeyOf(type);
  const stated = PRECISION_WORDS.findIndex((word) => words.includes(word)) as Precision | -1;
  if (!key) return 0;
  return stated > 0
    ? (stated as Precision)
    : (reader.scope.defaultFor(key) ?? reader.fail(`no precision is stated for ${key}`, node));
}

function readFields(reader: Reader, declarations: readonly Ast.StructDeclarationNode[]): Field[] {
  return declarations.flatMap(({ declaration: { specified_type: specified, declarations: names } }) => {
    const [common, words] = [readType(reader, specified.specifier), wordsOf(reader, specified.qualifiers)];
    return names.map(({ identifier, quantifier }) => {
      const [name, type] = [reader.textOf(identifier), withLength(reader, common, quantifier)];
      const precision = precisionFor(reader, type, words, identifier);
      return { name, uid: reader.uidFor(`.${name}`), origin: reader.originOf(identifier), type, precision };
    });
  });
}

function readType(reader: Reader, { specifier, quantifier }: Ast.TypeSpecifierNode, openLength?: number): Type {
  if (specifier.type !== 'struct') {
    const name = reader.textOf(specifier);
    const type = typeNamed(reader, name) ?? reader.fail(`the type "${name}" is not known`, specifier);
    return withLength(reader, type, quantifier, openLength);
  }
  if (!specifier.typeName) reader.fail('a struct has no name', specifier);
  const name = reader.textOf(specifier.typeName);
  const fields = readFields(reader, specifier.declarations);
  const struct = { name, rows: 0, columns: 0, fields, uid: reader.uidFor(name), origin: reader.originOf(specifier) };
  reader.define(specifier.typeName, { struct });
  reader.structs.push(struct);
  return withLength(reader, struct, quantifier, openLength);
}

function variableFor(
  reader: Reader,
  identifier: AstNode,
  name: string,
  type: Type,
  words: readonly string[],
): Variable {
  const qualifiers = words.filter((word) => word !== 'const' && !PRECISION_WORDS.includes(word));
  const origin = reader.originOf(identifier);
  return {
    name,
    uid: reader.uidFor(`variable ${name}`),
    origin,
    type,
    precision: precisionFor(reader, type, words, identifier),
    storage: origin < 0 ? 'given' : qualifiers.length > 0 ? 'linked' : 'private',
    isConst: words.includes('const'),
    qualifiers,
  };
}

function readVariables(
  reader: Reader,
  { specified_type: specified, declarations }: Ast.DeclaratorListNode,
): Declaration[] {
  const { specifier } = specified;
  const words = wordsOf(reader, specified.qualifiers);
  // The parser takes the statement `a;` for a type with no variables.
  if (declarations.length === 0 && specifier.specifier.type !== 'struct' && !specifier.quantifier) return [];
  const struct = specifier.specifier.type === 'struct' ? readType(reader, specifier) : undefined;
  if (declarations.length === 0 && !struct) reader.fail('a statement does nothing but index', specifier);
  return declarations.map(({ identifier, quantifier, initializer }) => {
    const value = initializer && readExpression(reader, initializer);
    const length = value?.type.length;
    const type = withLength(reader, struct ?? readType(reader, specifier, length), quantifier, length);
    const variable = variableFor(reader, identifier, reader.textOf(identifier), type, words);
    if (variable.isConst && !(value && isConstant(value))) reader.fail('a const has no constant value', identifier);
    if (variable.isConst) reader.constants.set(variable, value!);
    reader.define(identifier, { variable });
    return declare(variable, value && expectType(reader, value, type, identifier));
  });
}

/** The function that a prototype or a definition is of, with its parameters as this one names them. */
export function readHead(
  reader: Reader,
  { header, parameters: given }: Ast.FunctionPrototypeNode,
): { node: FunctionNode; parameters: Variable[] } {
  const name = reader.textOf(header.name);
  const returns = readType(reader, header.returnType.specifier);
  const types = (given ?? []).map(({ specifier, quantifier }) =>
    withLength(reader, readType(reader, specifier), quantifier),
  );
  reader.container = mix(reader.salt, hashText(`${name}(${types.map((type) => type.name)})`));
  const parameters = (given ?? []).flatMap((parameter, at): Variable[] => {
    if (types[at] === VOID) return [];
    const words = wordsOf(reader, parameter.qualifier);
    const storage = (words.find((word) => word.endsWith('out')) ?? 'in') as Storage;
    const { identifier } = parameter;
    const variable = variableFor(
      reader,
      identifier ?? parameter,
      identifier ? reader.textOf(identifier) : '',
      types[at],
      words,
    );
    return [{ ...variable, storage, isConst: false, qualifiers: [] }];
  });
  if (!reader.scope.names.has(name)) reader.define(header.name, { overloads: [] });
  const meaning = reader.scope.names.get(name)!;
  const overloads =
    'overloads' in meaning ? meaning.overloads : reader.fail(`"${name}" is declared twice`, header.name);
  const signatureOf = (list: readonly Variable[]): string => list.map(({ type }) => type.name).join();
  const known = overloads.find((other) => signatureOf(other.parameters) === signatureOf(parameters));
  if (known) return { node: known, parameters };
  const precision = precisionFor(reader, returns, wordsOf(reader, header.returnType.qualifiers), header);
  const node: FunctionNode = {
    kind: 'function',
    name,
    returns,
    precision,
    parameters,
    body: block([]),
    isEntry: false,
  };
  overloads.push(node);
  return { node, parameters };
}

export function readDeclaration(
  reader: Reader,
  node: Ast.DeclarationStatementNode['declaration'] | AstNode,
): Declaration[] {
  if (node.type === 'declarator_list') return readVariables(reader, node);
  if (node.type === 'precision') {
    const key = precisionKeyOf(readType(reader, node.specifier)) ?? reader.fail('this type has no precision', node);
    reader.scope.defaults.set(key, PRECISION_WORDS.indexOf(node.qualifier.token) as Precision);
  } else if (node.type === 'function_prototype' && !reader.scope.outer) readHead(reader, node);
  else if (node.type === 'interface_declarator') reader.fail('it has a uniform block', node);
  else reader.fail('it has a declaration of qualifiers alone', node);
  return [];
}
