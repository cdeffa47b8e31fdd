import { type CodeUnit, instrument, type Instrumented } from './instrument.ts';
import type { Trace } from './page/runner.ts';
import type { Branch, Coverage, Span, Stretch } from './types.ts';

const holds = (outer: Stretch, inner: Stretch): boolean =>
  outer.within === inner.within && outer.start <= inner.start && inner.end <= outer.end;

/** Whether a stretch of the reference lies in one of the spans. */
export const isInside = (spans: readonly Span[], stretch: Stretch): boolean =>
  spans.some((span) => holds(span, stretch));

/** The branches that stand inside no other, in the order of the code. */
export function outermost<Each extends Branch>(branches: readonly Each[]): Each[] {
  // The missing `else` of an `if` has no length, and is no part of a branch that merely ends where it is.
  const isIn = (outer: Branch, inner: Branch): boolean => holds(outer, inner) && inner.start < outer.end;
  return branches
    .toSorted((one, other) => one.start - other.start || other.end - one.end)
    .filter((inner, index, sorted) => !sorted.slice(0, index).some((outer) => isIn(outer, inner)));
}

function hasBranches(text: string): boolean {
  const { counters, script } = instrument(text);
  return counters > 0 || script.uncounted.length > 0;
}

/** What the runs of an instrumented script reached. Code in the `unused` spans does not count. */
export function measureCoverage(
  { script, strings }: Instrumented,
  traces: readonly Trace[],
  unused: readonly Span[],
  seesCounters: boolean,
): Coverage {
  const wasRun = (unit: CodeUnit, index: number): boolean =>
    unit.isCode || traces.some(({ stringsRun }) => stringsRun.includes(index));
  const units = [script, ...strings.filter(wasRun)];
  const isLive = (stretch: Stretch): boolean => !isInside(unused, stretch);
  const branches = units.flatMap((unit) => unit.branches).filter(isLive);
  const missed = branches.filter(({ counter }) => traces.every(({ work }) => !work[counter]));
  const places = units.flatMap((unit) => unit.uncounted.filter(isLive).map(({ place }) => place));
  if (traces.some(({ madeTexts, madeMoreTexts }) => madeMoreTexts || madeTexts.some(hasBranches))) {
    places.push('a string that is put together as it plays');
  }
  return {
    lastFrame: Math.max(...traces.map(({ samples }) => samples.at(-1)!.frame)),
    runs: traces.length,
    isAtRest: traces.every(({ isAtRest }) => isAtRest),
    framesPlayed: traces.reduce((sum, { samples }) => sum + samples.at(-1)!.frame + 1, 0),
    framesThrown: traces.reduce((sum, { thrown }) => sum + thrown.length, 0),
    branches: branches.length,
    missed,
    unmeasured: [
      ...[...new Set(places)].map((place) => `code may run in ${place}`),
      ...(seesCounters ? ['the source behaves differently with counters in its text'] : []),
    ],
  };
}
