import { dirname, join, relative, sep } from 'node:path';
import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { AnyNode } from 'acorn';
import type { Hint } from '../golf/types.ts';
import type { Bundle } from './bundle/bundle.ts';
import { Constants } from './bundle/constants.ts';
import { applyEdits, type Edit } from './bundle/edits.ts';
import { dissolveEnums } from './bundle/enums.ts';
import { findHints, type HintCall } from './bundle/hint-calls.ts';
import { Syntax } from './bundle/syntax.ts';
import { InputError, type SourcePlace } from './errors.ts';
import { fingerprint } from './fingerprint.ts';
import { functionFinder, givenName, isFunction } from './function-names.ts';
import { lineTable } from './lines.ts';
import { packageRoot } from './package.ts';
import { type Locator, parseWhole } from './parse.ts';
import type { Picks, Program } from './program.ts';

const REFERENCE_HEAD = "(function () {\n'use strict';\n";
const REFERENCE_HEAD_LINES = 2;

/** A name that is the same on every machine, wherever the project and kilogolf are installed. */
function moduleName(file: string, entryFile: string): string {
  const ownSource = join(packageRoot, 'src', sep);
  const name = file.startsWith(ownSource)
    ? join('kilogolf', file.slice(ownSource.length))
    : relative(dirname(entryFile), file);
  return name.replaceAll(sep, '/');
}

function whyNotInScript(node: AnyNode, syntax: Syntax): string | undefined {
  if (node.type === 'ImportExpression') return 'an entry is one file, so it cannot use import(). Use a static import.';
  if (node.type === 'MetaProperty' && node.meta.name === 'import') return 'an entry has no import.meta.';
  if (node.type === 'ImportDeclaration') {
    return `'${node.source.value}' is not in the bundle, and an entry can load nothing else.`;
  }
  const waits = node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);
  if (waits && !syntax.pathTo(node).some(isFunction)) {
    return 'an entry is a classic script, so it cannot use top-level await. Move this into an async function.';
  }
  return undefined;
}

function checkRunsAsScript(syntax: Syntax, entryFile: string, locate: Locator): void {
  if (syntax.tree.body.length === 0) {
    throw new InputError('the entry is empty: none of its code has any effect.', entryFile);
  }
  for (const node of syntax.nodes) {
    const problem = whyNotInScript(node, syntax);
    if (problem) throw new InputError(problem, locate(node.start));
  }
}

/** Names each hint by its module, the function or constant that holds it, and its turn there. */
function hintKeys(calls: readonly HintCall[], syntax: Syntax, moduleAt: (offset: number) => string): string[] {
  const holders = calls.map(({ call }) => {
    const path = syntax.pathTo(call);
    const names = path.map((_, depth) => givenName(path.slice(0, depth + 1))).filter(Boolean);
    return `${moduleAt(call.start)}:${[...new Set(names)].join('.')}`;
  });
  return holders.map(
    (holder, index) => `${holder}:${holders.slice(0, index).filter((other) => other === holder).length}`,
  );
}

/** Makes a program of what rollup gave for one entry. */
export function programOfBundle(name: string, { path, code: bundled, sourceMap, files }: Bundle): Program {
  const map = new TraceMap(sourceMap);
  const lines = lineTable(bundled);

  const sourceAt = (offset: number): SourcePlace | undefined => {
    const position = lines.positionOf(offset);
    const before = originalPositionFor(map, position);
    const found = before.source === null ? originalPositionFor(map, { ...position, bias: LEAST_UPPER_BOUND }) : before;
    return found.source === null ? undefined : { file: found.source, line: found.line, column: found.column };
  };
  const locate: Locator = (offset) => sourceAt(offset) ?? path;
  const moduleAt = (offset: number): string => moduleName(sourceAt(offset)?.file ?? path, path);

  const syntax = new Syntax(parseWhole(bundled, 'module', path, locate));
  checkRunsAsScript(syntax, path, locate);
  const constants = new Constants(syntax);
  const enumEdits = dissolveEnums(syntax, constants);
  const { calls, markers } = findHints({ syntax, constants, locate });
  const keys = hintKeys(calls, syntax, moduleAt);

  // Line breaks are kept, so that a line of the reference is always the same line of the bundle.
  const lineBreaksIn = ({ start, end }: AnyNode): string =>
    '\n'.repeat(bundled.slice(start, end).split('\n').length - 1);
  const hintEdits = (picks: Picks): Edit[] => [
    ...calls.map(({ call, options }, index) => {
      const text = `(${options[picks[keys[index]] ?? 0]}${lineBreaksIn(call)})`;
      return { start: call.start, end: call.end, text };
    }),
    ...markers.map((marker) => ({ start: marker.start, end: marker.end, text: `;${lineBreaksIn(marker)}` })),
  ];
  const ownPicks = hintEdits({});
  const lifted = applyEdits(bundled, [...ownPicks, ...enumEdits]);
  const hints = calls.map(({ options }, index): Hint => {
    const start = lifted.startOf(ownPicks[index]) + '('.length;
    return { key: keys[index], start, end: start + options[0].length, options };
  });

  const statements = parseWhole(lifted.code, 'module', path, locate).body;
  const modules = statements
    .filter(({ type }) => type !== 'EmptyStatement')
    .map(({ start }, index) => ({ name: moduleAt(lifted.toOriginal(start)), start: index === 0 ? 0 : start }))
    .filter((module, index, all) => module.name !== all[index - 1]?.name);

  const functionAt = functionFinder(syntax.tree);
  const placeAt = (offset: number): SourcePlace | undefined => {
    const place = sourceAt(offset);
    return place && { ...place, function: functionAt(offset) };
  };
  return {
    name,
    path,
    kind: 'module',
    code: lifted.code,
    modules,
    hints,
    files,
    sources: new Map(map.resolvedSources.map((file, index) => [file, map.sourcesContent?.[index] ?? ''])),
    fingerprint: fingerprint(
      syntax.tree,
      calls.map(({ options }) => options),
    ),
    plain: applyEdits(bundled, ownPicks).code,
    reference: (picks = {}) => `${REFERENCE_HEAD}${applyEdits(bundled, hintEdits(picks)).code}})();\n`,
    unusedInReference: () => [],
    locate: (offset) => (offset < 0 ? undefined : placeAt(lifted.toOriginal(offset))),
    locateInReference(line, column) {
      const offset = lines.offsetOf(line - REFERENCE_HEAD_LINES, column);
      return offset === undefined ? undefined : placeAt(offset);
    },
  };
}
