import { isBuiltin } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import type { Literal, Program } from 'acorn';
import { simple } from 'acorn-walk';
import type { Plugin, PreRenderedChunk, TransformPluginContext } from 'rollup';
import { contestNames } from '../../contest/contests.ts';
import { InputError } from '../errors.ts';
import { readText } from '../files.ts';
import { placeInText } from '../lines.ts';
import { packageRoot } from '../package.ts';
import { type Locator, parseCode, parseJson } from '../parse.ts';
import { HINT_MARKERS } from './hint-calls.ts';
import { stripTypes } from './typescript.ts';

const OWN_SOURCE = join(packageRoot, 'src');
const HINTS_FILE = join(OWN_SOURCE, 'hints.ts');

/** An entry gets kilogolf's modules from source, so that they cost the same bytes by whichever path they come. */
const OWN_MODULES: ReadonlyMap<string, string> = new Map([
  ['kilogolf', HINTS_FILE],
  ['kilogolf/hints', HINTS_FILE],
  ['kilogolf/terrain', join(OWN_SOURCE, 'terrain', 'index.ts')],
  ['kilogolf/terrain/seed', join(OWN_SOURCE, 'terrain', 'seed.ts')],
  ...contestNames.map((name) => [`kilogolf/${name}`, join(OWN_SOURCE, 'contest', 'globals', 'empty.js')] as const),
]);

const SOURCE_FILE = /\.([cm]?[jt]s|json)$/;
const TYPESCRIPT_FILE = /\.[cm]?ts$/;

function readSources(): Plugin {
  return {
    name: 'kilogolf:read',
    resolveId: (source) => OWN_MODULES.get(source),
    load(id) {
      if (id === HINTS_FILE) return HINT_MARKERS;
      if (id.endsWith('.d.ts')) return '';
      if (!isAbsolute(id) || !SOURCE_FILE.test(id)) return null;
      this.addWatchFile(id);
      return readText(id);
    },
    transform(code, id) {
      // Only for its message, which has the line.
      if (id.endsWith('.json') && isAbsolute(id)) parseJson(code, id);
      return TYPESCRIPT_FILE.test(id) && !id.endsWith('.d.ts') ? stripTypes(code, id) : null;
    },
  };
}

function locatorFor(context: TransformPluginContext, code: string, file: string): Locator {
  return (offset) => {
    const place = placeInText(file, code, offset);
    const { line, column } = originalPositionFor(new TraceMap(context.getCombinedSourcemap().toString()), place);
    return line === null ? place : { file, line, column };
  };
}

/** The names of the modules that a file needs. A package may `require` what it can do without, so those are left out. */
function importsOf(tree: Program, file: string): Literal[] {
  const sources = tree.body.flatMap((statement) =>
    'source' in statement && statement.source ? [statement.source] : [],
  );
  if (file.includes('node_modules')) return sources;
  simple(tree, {
    CallExpression({ callee, arguments: [source] }) {
      if (callee.type === 'Identifier' && callee.name === 'require' && source?.type === 'Literal') sources.push(source);
    },
  });
  return sources;
}

function whyUnresolved(source: string): string {
  if (isBuiltin(source)) return `'${source}' is a Node built-in, and an entry runs in a browser.`;
  if (URL.canParse(source)) return `'${source}' is an address, and an entry can load nothing.`;
  return `cannot find '${source}'. ${source.startsWith('.') ? 'Check the path.' : 'Is the package installed?'}`;
}

function parseModule(code: string, file: string, locate: Locator): Program {
  try {
    return parseCode(code, locate, { sourceType: 'module', allowReturnOutsideFunction: true });
  } catch (error) {
    // Only now is the extension held against it, since another plugin may have made JavaScript of the file.
    if (SOURCE_FILE.test(file)) throw error;
    throw new InputError('only TypeScript, JavaScript and JSON can be imported. Put this text in a string.', file);
  }
}

/** Rollup's own messages lack the line of a bad import, and its parser crashes on deep nesting. */
function checkModules(): Plugin {
  return {
    name: 'kilogolf:check',
    async transform(code, id) {
      if (id.startsWith('\0')) return null;
      const locate = locatorFor(this, code, id);
      const tree = parseModule(code, id, locate);
      for (const { value, start } of importsOf(tree, id)) {
        if (!(await this.resolve(String(value), id))) throw new InputError(whyUnresolved(String(value)), locate(start));
      }
      // Rollup would drop the variables that only a string given to eval mentions.
      return code.includes('eval(') ? { moduleSideEffects: 'no-treeshake' } : null;
    },
    // Left in place, to be refused with its line if it survives tree-shaking.
    resolveDynamicImport: { order: 'pre', handler: () => false },
  };
}

/** The plugins' types describe them as CommonJS, though Node loads their ES builds. */
function defaultExport<Factory>(module: { default: Factory }): Factory {
  return module as Factory;
}

/** All that rollup needs to read an entry: TypeScript, JavaScript, JSON and npm packages. */
export function sourcePlugins(): Plugin[] {
  return [
    readSources(),
    nodeResolve({ browser: true, preferBuiltins: false, extensions: ['.ts', '.mts', '.mjs', '.js', '.json'] }),
    defaultExport(json)({ preferConst: true }),
    checkModules(),
    defaultExport(commonjs)({ strictRequires: 'auto' }),
  ];
}

/** The file that an entry chunk was made from. The CommonJS plugin adds a query to an entry that it wraps. */
export function entryFileOf({ facadeModuleId }: Pick<PreRenderedChunk, 'facadeModuleId'>): string {
  return facadeModuleId!.replace(/\?commonjs-entry$/, '');
}
