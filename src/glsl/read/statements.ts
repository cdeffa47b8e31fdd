import type * as Ast from '@shaderfrog/glsl-parser/ast/index.js';
import type { AstNode } from '@shaderfrog/glsl-parser/ast/index.js';
import * as build from '../tree/build.ts';
import type { Block, Case, FunctionNode, Loop, Statement } from '../tree/nodes.ts';
import { readDeclaration, readHead } from './declarations.ts';
import { readExpression, readTest } from './expressions.ts';
import type { Reader } from './reader.ts';

const readAll = (reader: Reader, nodes: readonly AstNode[]): Block =>
  build.block(nodes.flatMap((node) => readStatement(reader, node)));

const statementsIn = (node: AstNode): readonly AstNode[] =>
  node.type === 'compound_statement' ? node.statements : [node];

const readBody = (reader: Reader, node: AstNode | undefined): Block =>
  reader.within(() => readAll(reader, node ? statementsIn(node) : []));

/** A loop's start or update. */
function readClause(reader: Reader, node: AstNode | null | undefined): Block {
  if (!node) return build.block([]);
  if (node.type === 'declarator_list') return build.block(readDeclaration(reader, node));
  return build.block([reader.place(build.evaluate(readExpression(reader, node)), node)]);
}

function readLoop(reader: Reader, node: Ast.ForStatementNode | Ast.WhileStatementNode): Loop {
  const { init, operation } = node as Partial<Ast.ForStatementNode>;
  return reader.within(() => ({
    kind: 'loop',
    start: readClause(reader, init),
    test: node.condition ? readTest(reader, node.condition) : undefined,
    update: readClause(reader, operation),
    body: readBody(reader, node.body),
  }));
}

/** Each case is a scope of its own here, so a variable that two of them share is not found. */
function readCase(reader: Reader, node: Ast.SwitchCaseNode | Ast.DefaultCaseNode): Case {
  const test = node.type === 'switch_case' ? readExpression(reader, node.test) : undefined;
  const outer = reader.scope;
  const body = reader.within(() => readAll(reader, node.statements));
  const hidden = body.body.find((step) => step.kind === 'declare' && outer.meaningOf(step.variable.name));
  if (hidden) reader.fail('a case declares a name that is already in use', node);
  return { kind: 'case', test, body };
}

function readBare(reader: Reader, node: AstNode): Statement[] {
  switch (node.type) {
    case 'declaration_statement':
      return readDeclaration(reader, node.declaration);
    case 'expression_statement':
      return node.expression ? [build.evaluate(readExpression(reader, node.expression))] : [];
    case 'compound_statement':
      return [readBody(reader, node)];
    case 'if_statement': {
      const test = readTest(reader, node.condition);
      return [
        { kind: 'if', test, consequent: readBody(reader, node.body), alternate: readBody(reader, node.else?.at(-1)) },
      ];
    }
    case 'for_statement':
    case 'while_statement':
      return [readLoop(reader, node)];
    case 'do_statement':
      return [{ kind: 'do', body: readBody(reader, node.body), test: readTest(reader, node.expression) }];
    case 'switch_statement': {
      const test = readExpression(reader, node.expression);
      return [{ kind: 'switch', test, cases: node.cases.map((each) => readCase(reader, each as Ast.SwitchCaseNode)) }];
    }
    case 'return_statement':
      return [build.jump('return', node.expression ? readExpression(reader, node.expression) : undefined)];
    case 'break_statement':
    case 'continue_statement':
    case 'discard_statement':
      return [build.jump(reader.textOf(node) as 'break')];
    default:
      return reader.fail('WebGL has no such statement here', node);
  }
}

function readFunction(reader: Reader, { prototype, body }: Ast.FunctionNode): FunctionNode {
  const { node, parameters } = readHead(reader, prototype);
  if (node.uid !== undefined) reader.fail(`${node.name} is defined twice`, prototype);
  node.parameters = parameters;
  node.body = reader.within(() => {
    for (const variable of parameters) reader.scope.names.set(variable.name, { variable });
    return readBody(reader, body);
  });
  return node;
}

export const readStatement = (reader: Reader, node: AstNode): Statement[] =>
  (node.type === 'function' && !reader.scope.outer ? [readFunction(reader, node)] : readBare(reader, node)).map(
    (made) => reader.place(made, node),
  );
