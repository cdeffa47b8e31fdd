import { basename } from 'node:path';
import { hashOf } from '../../base/digest.ts';
import { InputError, type SourcePlace } from '../../base/errors.ts';
import { lineTable } from '../../base/lines.ts';
import { functionsOf } from '../../glsl/read/outline.ts';
import type { Picks, Program } from '../../pipeline/program.ts';
import { applyEdits } from '../bundle/edits.ts';
import { numberHolders, shaderPickEdits } from '../hint-keys.ts';
import { findGlslHints } from './glsl-hints.ts';
import { significantText } from './glsl-text.ts';

/** Makes a program of a shader that is an entry by itself. */
export function loadShader(name: string, path: string, code: string): Program {
  const significant = significantText(code);
  if (significant === '') throw new InputError('the shader is empty.', path);
  const lines = lineTable(code);
  const functions = functionsOf(code);
  const locate = (offset: number): SourcePlace => ({
    file: path,
    ...lines.positionOf(offset),
    function: functions.find(({ start, end }) => start <= offset && offset < end)?.name,
  });
  const found = findGlslHints(code, locate);
  const keys = numberHolders(found.map(({ owner }) => `${basename(path)}:${owner}`));
  const hints = found.map(({ start, end, options }, index) => ({ key: keys[index], start, end, options }));
  return {
    name,
    path,
    kind: 'shader',
    code,
    modules: [{ name: basename(path), start: 0 }],
    hints,
    files: [path],
    sources: new Map([[path, code]]),
    fingerprint: hashOf(JSON.stringify([significant, hints.map(({ options }) => options)])),
    plain: code,
    reference: (picks: Picks = {}) => applyEdits(code, shaderPickEdits(hints, picks)).toString(),
    unusedInReference: () => [],
    locate: (offset) => (offset < 0 ? undefined : locate(offset)),
    locateInReference(line, column) {
      const offset = lines.offsetOf(line, column);
      return offset === undefined ? undefined : locate(offset);
    },
  };
}
