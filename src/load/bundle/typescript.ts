import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type TypeScript from 'typescript';
import { InputError } from '../../base/errors.ts';
import { placeInText } from '../../base/lines.ts';
import { decodeText } from '../files.ts';
import {
  type Compiled,
  compiledOf,
  DECLARATION_FILE,
  diagnosticError,
  loadCompiler,
  TYPESCRIPT_FILE,
  withinStack,
} from './compiler.ts';
import { keepEnumPowers } from './enum-powers.ts';
import { OWN_MODULES } from './own-modules.ts';
import { inlineAmbientEnums, isPlainStatic, restoreStaticFields } from './transformers.ts';
import { type ProjectConfig, readConfig } from './tsconfig.ts';

type SourceFile = TypeScript.SourceFile;

/** Stands in for the built-in types. These two are all that an enum's value can take from them. */
const BUILT_INS = { file: resolve('/kilogolf-built-ins.d.ts'), text: 'declare var NaN: number, Infinity: number;' };

/** Each file's latest tree and output, so that a save, or the next entry, parses and compiles only what is new. */
const parsed = new Map<string, { settings: string; tree: SourceFile }>();
const emitted = new WeakMap<SourceFile, { inputs: readonly SourceFile[]; compiled: Compiled }>();

/** Whether other files can see some of its declarations without importing it. */
function declaresGlobally(tree: SourceFile): boolean {
  const ts = loadCompiler();
  const augments = (statement: TypeScript.Statement): boolean =>
    ts.isModuleDeclaration(statement) &&
    (ts.isStringLiteral(statement.name) || Boolean(statement.flags & ts.NodeFlags.GlobalAugmentation));
  return TYPESCRIPT_FILE.test(tree.fileName) && (!ts.isExternalModule(tree) || tree.statements.some(augments));
}

function firstJsx(node: TypeScript.Node): TypeScript.Node | undefined {
  const ts = loadCompiler();
  const isJsx = ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
  return isJsx ? node : node.forEachChild(firstJsx);
}

/** An entry's TypeScript, compiled as one program and not checked. It lasts for one bundling. */
export class TypeScriptProject {
  private readonly ts = loadCompiler();
  private readonly config: ProjectConfig;
  private readonly resolutions: TypeScript.ModuleResolutionCache;
  /** The text of each file that rollup has handed over, which another plugin may have made or changed. */
  private readonly texts = new Map<string, string>([[BUILT_INS.file, BUILT_INS.text]]);
  private readonly imports = new Map<string, string[]>();
  private program?: TypeScript.Program;

  constructor(entryFile: string) {
    this.config = readConfig(entryFile);
    this.resolutions = this.ts.createModuleResolutionCache(process.cwd(), (name) => name, this.config.options);
  }

  /** The author's files that bear on the output, though they may give no code: configs, types and `const enum`s. */
  get files(): string[] {
    const sources = (this.program?.getSourceFiles() ?? []).map(({ fileName }) => resolve(fileName));
    return [...this.config.files, ...sources.filter((file) => !file.includes('node_modules') && existsSync(file))];
  }

  /** The author's file that the compiler takes an import to mean. A package is not its to find: it would give the types. */
  resolve(source: string, importer: string): string | undefined {
    const found = this.lookUp(source, importer);
    if (!found || found.isExternalLibraryImport) return undefined;
    const implementation = found.resolvedFileName.replace(DECLARATION_FILE, '.$1js');
    if (existsSync(implementation)) return resolve(implementation);
    return source.startsWith('.') ? resolve(found.resolvedFileName) : undefined;
  }

  compile(text: string, file: string): Compiled {
    this.texts.set(file, text);
    return withinStack(file, () => {
      if (this.program?.getSourceFile(file)?.text !== text) this.program = this.createProgram();
      const tree = this.program.getSourceFile(file)!;
      const inputs = this.withImports([tree, ...this.program.getSourceFiles().filter(declaresGlobally)]);
      const last = emitted.get(tree);
      if (last?.inputs.length === inputs.length && last.inputs.every((input, index) => input === inputs[index])) {
        return last.compiled;
      }
      this.checkSyntax(tree);
      const compiled = this.emit(tree);
      emitted.set(tree, { inputs, compiled });
      return compiled;
    });
  }

  private lookUp(source: string, importer: string): TypeScript.ResolvedModuleFull | undefined {
    const { ts, config, resolutions } = this;
    const own = OWN_MODULES.get(source);
    if (own) return own.endsWith('.ts') ? { resolvedFileName: own, extension: ts.Extension.Ts } : undefined;
    return ts.resolveModuleName(source, importer, config.options, ts.sys, resolutions).resolvedModule;
  }

  private parse(
    file: string,
    how: TypeScript.ScriptTarget | TypeScript.CreateSourceFileOptions,
  ): SourceFile | undefined {
    const path = resolve(file);
    const text =
      this.texts.get(path) ?? (this.ts.sys.fileExists(path) ? decodeText(readFileSync(path), path) : undefined);
    if (text === undefined) return undefined;
    const settings = JSON.stringify(this.config.options);
    const last = parsed.get(path);
    if (last?.tree.text === text && last.settings === settings) return last.tree;
    const tree = withinStack(path, () => this.ts.createSourceFile(file, text, how));
    parsed.set(path, { settings, tree });
    return tree;
  }

  /** The files beside the entry that could give a value to one of its constants or enums, with no import. */
  private globalCompanions(): string[] {
    const { ts } = this;
    return this.config.companions.filter((file) => {
      const text = TYPESCRIPT_FILE.test(file) ? (ts.sys.readFile(file) ?? '') : '';
      const mayMatter = text.includes('enum') || text.includes('declare');
      return mayMatter && declaresGlobally(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
    });
  }

  private createProgram(): TypeScript.Program {
    const { options } = this.config;
    const host: TypeScript.CompilerHost = {
      ...this.ts.createCompilerHost(options),
      jsDocParsingMode: this.ts.JSDocParsingMode.ParseNone,
      getSourceFile: (file, how) => this.parse(file, how),
      resolveModuleNameLiterals: (literals, importer) => {
        const found = literals.map(({ text }) => this.lookUp(text, importer));
        this.imports.set(
          importer,
          found.flatMap((module) => module?.resolvedFileName ?? []),
        );
        // The compiler gives no output for what it takes to be a package, though that may be TypeScript too.
        return found.map((module) => ({
          resolvedModule:
            module && TYPESCRIPT_FILE.test(module.extension) ? { ...module, isExternalLibraryImport: false } : module,
        }));
      },
    };
    // The entry comes before its companions, so that its own declaration of a name wins over another entry's.
    return this.ts.createProgram([...this.texts.keys(), ...this.globalCompanions()], options, host);
  }

  /** These files, and all that they import, directly or not. */
  private withImports(trees: readonly SourceFile[]): SourceFile[] {
    const reached = new Set(trees);
    for (const { fileName } of reached) {
      for (const file of this.imports.get(fileName) ?? []) {
        const imported = this.program!.getSourceFile(file);
        if (imported) reached.add(imported);
      }
    }
    return [...reached];
  }

  /** Imports are included, since one that only lends a `const enum` is never compiled itself. */
  private checkSyntax(tree: SourceFile): void {
    const { JsxEmit } = this.ts;
    for (const each of this.withImports([tree])) {
      if (!TYPESCRIPT_FILE.test(each.fileName) || (each !== tree && each.fileName.includes('node_modules'))) continue;
      const [problem] = this.program!.getSyntacticDiagnostics(each);
      if (problem) throw diagnosticError('syntax error', problem, each.fileName);
    }
    const { jsx = JsxEmit.Preserve } = this.config.options;
    const element =
      tree.fileName.endsWith('x') && [JsxEmit.Preserve, JsxEmit.ReactNative].includes(jsx) && firstJsx(tree);
    if (element) {
      const problem = 'a browser cannot run JSX. Set "jsx" to "react" or "react-jsx" in tsconfig.json, or do without.';
      throw new InputError(problem, placeInText(tree.fileName, tree.text, element.getStart(tree)));
    }
  }

  private emit(tree: SourceFile): Compiled {
    const { isolatedModules, verbatimModuleSyntax } = this.config.options;
    const checker = this.program!.getTypeChecker();
    const output = { code: '', map: '' };
    const write = (name: string, text: string): void => {
      output[name.endsWith('.map') ? 'map' : 'code'] = text;
    };
    const { emitSkipped } = this.program!.emit(tree, write, undefined, false, {
      before: [
        ...(this.program!.getSourceFiles().some(({ text }) => text.includes('enum')) ? [keepEnumPowers(checker)] : []),
        ...(isolatedModules || verbatimModuleSyntax ? [inlineAmbientEnums(checker)] : []),
      ],
      after: [restoreStaticFields((field) => isPlainStatic(field, checker))],
    });
    if (emitSkipped || !output.map) throw new Error(`TypeScript gave no output for ${tree.fileName}.`);
    return compiledOf(output.code, output.map);
  }
}
