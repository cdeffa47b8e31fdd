import type { Program as Tree } from 'acorn';
import { InputError, type SourcePlace } from '../base/errors.ts';
import { lineTable, placeInText } from '../base/lines.ts';
import type { Program } from '../pipeline/program.ts';
import { fingerprint } from './fingerprint.ts';
import { functionFinder } from './function-names.ts';
import { parseWhole } from './parse.ts';
import { unpack } from './unpack.ts';

function parseScript(code: string, file: string): Tree {
  try {
    return parseWhole(code, 'script', file, (offset) => placeInText(file, code, offset));
  } catch (error) {
    if (!(error instanceof InputError) || !error.problem.includes('sourceType: module')) throw error;
    throw new InputError('this is a module, and `pack` takes a plain script. Use `kilogolf build`.', error.where);
  }
}

function locator(code: string, tree: Tree, file: string): (offset: number) => SourcePlace | undefined {
  const lines = lineTable(code);
  const functionAt = functionFinder(tree);
  return (offset) => (offset < 0 ? undefined : { file, ...lines.positionOf(offset), function: functionAt(offset) });
}

/** Makes a program of an existing script. One that is already packed is unpacked, without running it. */
export function loadScript(name: string, path: string, script: string): Program {
  const scriptTree = parseScript(script, path);
  if (scriptTree.body.every(({ type }) => type === 'EmptyStatement')) {
    throw new InputError('the script is empty: there is no code to pack.', path);
  }
  const unpacked = unpack(script);
  const code = unpacked ?? script;
  const file = unpacked === undefined ? path : `${path} (unpacked)`;
  const tree = unpacked === undefined ? scriptTree : parseScript(code, file);
  const inScript = locator(script, scriptTree, path);
  return {
    name,
    path,
    kind: 'script',
    code,
    modules: [{ name: 'script', start: 0 }],
    hints: [],
    files: [path],
    sources: new Map([[file, code]]),
    fingerprint: fingerprint(tree, []),
    plain: code,
    reference: () => script,
    unusedInReference: () => [],
    locate: locator(code, tree, file),
    locateInReference: (line, column) => inScript(lineTable(script).offsetOf(line, column) ?? -1),
  };
}
