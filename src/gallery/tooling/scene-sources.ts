import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import type { Plugin } from 'vite';
import type { SceneName } from '../../terrain/index.ts';

/** A scene as the library's own source tells it, so that the page cannot drift from the code. */
export interface SceneSource {
  name: SceneName;
  /** The stem of its file in `terrain/scenes`. */
  module: string;
  /** The name it is declared under. */
  identifier: string;
  /** Its doc comment. */
  sentence: string;
  /** Its declaration, after those in the same file that it depends on. */
  source: string;
}

const MODULE_ID = 'virtual:scene-sources';

function parse(module: string): ts.SourceFile {
  const path = fileURLToPath(new URL(`../../terrain/scenes/${module}.ts`, import.meta.url));
  return ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
}

function descendants<Kind extends ts.Node>(node: ts.Node, isKind: (node: ts.Node) => node is Kind): Kind[] {
  return [...(isKind(node) ? [node] : []), ...node.getChildren().flatMap((child) => descendants(child, isKind))];
}

function declaredName(statement: ts.Statement): string | undefined {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations[0].name.getText();
  return ts.isFunctionDeclaration(statement) ? statement.name?.text : undefined;
}

const docComment = (statement: ts.Statement): ts.JSDoc | undefined => statement.getChildren().find(ts.isJSDoc);

function withoutExport(statement: ts.Statement): string {
  const keyword = ts.canHaveModifiers(statement) ? ts.getModifiers(statement)?.[0] : undefined;
  return statement
    .getSourceFile()
    .text.slice(keyword?.end ?? statement.getStart(), statement.end)
    .trimStart();
}

function describe(file: ts.SourceFile, identifier: string): Pick<SceneSource, 'sentence' | 'source'> {
  const declarations = new Map(file.statements.map((statement) => [declaredName(statement), statement]));
  const scene = declarations.get(identifier)!;
  const needed = new Set([scene]);
  for (const statement of needed) {
    for (const { text } of descendants(statement, ts.isIdentifier)) needed.add(declarations.get(text) ?? scene);
  }
  return {
    sentence: ts.getTextOfJSDocComment(docComment(scene)?.comment) ?? '',
    source: file.statements
      .filter((statement) => needed.has(statement))
      .map(withoutExport)
      .join('\n\n'),
  };
}

export function readSceneSources(): SceneSource[] {
  return descendants(parse('catalogue'), ts.isPropertyAssignment).map(({ name, initializer }) => {
    const { expression, name: member } = initializer as ts.PropertyAccessExpression;
    const module = expression.getText();
    const key = (name as ts.Identifier | ts.StringLiteral).text as SceneName;
    return { name: key, module, identifier: member.text, ...describe(parse(module), member.text) };
  });
}

/** Gives the page every scene's sentence and source, in the catalogue's order. */
export const sceneSources = (): Plugin => ({
  name: 'scene-sources',
  resolveId: (id) => (id === MODULE_ID ? `\0${id}` : undefined),
  load: (id) => (id === `\0${MODULE_ID}` ? `export default ${JSON.stringify(readSceneSources())};` : undefined),
});
