import { createRequire } from 'node:module';
import type TypeScript from 'typescript';
import { InputError } from '../errors.ts';
import { placeInText } from '../lines.ts';
import { TOO_DEEP } from '../parse.ts';

interface Compiled {
  readonly code: string;
  readonly map: string;
}

/** Each file's latest text and what it gave, so that a save, or the next entry, compiles only what is new. */
const latest = new Map<string, { source: string; compiled: Compiled }>();

/** Loaded on first use, since it takes longer than a whole small build. `import` would scan all of it for exports. */
function loadCompiler(): typeof TypeScript {
  return createRequire(import.meta.url)('typescript');
}

/** With fields assigned, the compiler turns `static x = 1` into `static { this.x = 1 }`. The field is simpler. */
function restoreStaticFields(context: TypeScript.TransformationContext): TypeScript.Transformer<TypeScript.SourceFile> {
  const ts = loadCompiler();
  const visit = (child: TypeScript.Node): TypeScript.Node => {
    const node = ts.visitEachChild(child, visit, context);
    if (!ts.isClassStaticBlockDeclaration(node) || node.body.statements.length !== 1) return node;
    const [statement] = node.body.statements;
    const field = ts.getOriginalNode(statement);
    if (!ts.isPropertyDeclaration(field) || !ts.isIdentifier(field.name)) return node;
    if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return node;
    const modifiers = [ts.factory.createModifier(ts.SyntaxKind.StaticKeyword)];
    return ts.factory.createPropertyDeclaration(
      modifiers,
      field.name,
      undefined,
      undefined,
      statement.expression.right,
    );
  };
  return (file) => ts.visitEachChild(file, visit, context);
}

function compile(source: string, file: string): Compiled {
  const ts = loadCompiler();
  let output: TypeScript.TranspileOutput;
  try {
    output = ts.transpileModule(source, {
      fileName: file,
      reportDiagnostics: true,
      transformers: { after: [restoreStaticFields] },
      compilerOptions: {
        target: ts.ScriptTarget.ES2025,
        module: ts.ModuleKind.ESNext,
        moduleDetection: ts.ModuleDetectionKind.Force,
        newLine: ts.NewLineKind.LineFeed,
        sourceMap: true,
        // Fields and parameter properties become plain assignments in the constructor.
        useDefineForClassFields: false,
      },
    });
  } catch (error) {
    throw error instanceof RangeError ? new InputError(TOO_DEEP, file) : error;
  }
  const [problem] = output.diagnostics ?? [];
  if (problem) {
    const message = ts.flattenDiagnosticMessageText(problem.messageText, ' ');
    throw new InputError(`syntax error: ${message}`, placeInText(file, source, problem.start ?? 0));
  }
  // The compiler always ends with a comment that points to a map file.
  const code = output.outputText.slice(0, output.outputText.lastIndexOf('//# sourceMappingURL='));
  return { code, map: output.sourceMapText! };
}

/** Removes the types from one file and lowers no standard syntax: the optimiser knows shorter ways. */
export function stripTypes(source: string, file: string): Compiled {
  if (latest.get(file)?.source !== source) latest.set(file, { source, compiled: compile(source, file) });
  return latest.get(file)!.compiled;
}
