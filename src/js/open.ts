import type { Opening, Verbatim } from '../text/steps.ts';
import type { Unit } from './analysis/unit.ts';
import { bodyOfProgram } from './read/frame-text.ts';
import { read } from './read/read.ts';
import type { Source } from './read/source.ts';
import { REWRITES } from './rewrites/all.ts';
import { glslOffsets } from './shader-strings.ts';
import { ScriptState } from './state.ts';

/** A program that reads its own source can only be packed as it stands. */
function verbatim({ code, kind, host }: Source): Verbatim {
  const [prefix, suffix] = kind === 'module' ? ['(()=>{"use strict";', '\n})()'] : ['', ''];
  const script = prefix + code + suffix;
  const excerpts = bodyOfProgram(script) ?? [[script, 0]];
  const text = excerpts.map(([part]) => part).join('');
  const words = text.match(/[\w$]+/g) ?? [];
  const reservedNames = [
    ...new Set([
      ...Object.keys(host.globals),
      ...(host.ownPage?.ids ?? []),
      ...words.filter((word) => word.length < 3),
    ]),
  ];
  const inCode = (position: number): number =>
    position >= prefix.length && position < prefix.length + code.length ? position - prefix.length : -1;
  const origins = excerpts.flatMap(([{ length }, start]) =>
    Array.from({ length }, (_, index) => (start < 0 ? -1 : inCode(start + index))),
  );
  return { text, origins, reservedNames, markup: host.ownPage?.markup };
}

/** Opens a program that has been read. It may change the unit before it takes the state, as to find other languages in it. */
type Opener = (unit: Unit, stateOf: (unit: Unit) => ScriptState) => Opening;

const asItIs: Opener = (unit, stateOf) => ({ origin: stateOf(unit), giveUps: [] });

/** Where a search of a script or a module starts. */
export function openScript(source: Source, open: Opener = asItIs): Opening {
  const { unit, giveUps } = read(source, (trial) => glslOffsets(trial, source));
  const rewrites = REWRITES.filter(({ name }) => !source.withoutRewrites?.includes(name));
  if (!unit) return { origin: verbatim(source), giveUps };
  const opened = open(unit, (ready) => ScriptState.of(ready, rewrites));
  return { origin: opened.origin, giveUps: [...giveUps, ...opened.giveUps] };
}
