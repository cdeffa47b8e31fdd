import type { Trace } from './page/runner.ts';
import type { FunctionSpan, Thrown } from './types.ts';

export interface Divergence {
  readonly frame: number;
  readonly what: 'pixels' | 'page' | 'sound' | 'exception';
  /** Set when the second run threw at a frame where the first did not. */
  readonly thrown?: Thrown;
}

/** The first sign that two runs over the same frames went differently. */
export function firstDivergence(first: Trace, second: Trace): Divergence | undefined {
  const framesThatThrew = new Set(first.thrown.map(({ frame }) => frame));
  const thrown = second.thrown.find(({ frame }) => !framesThatThrew.has(frame));
  for (const [index, expected] of first.samples.entries()) {
    if (thrown && thrown.frame <= expected.frame) return { frame: thrown.frame, what: 'exception', thrown };
    const what = (['pixels', 'page', 'sound'] as const).find((part) => expected[part] !== second.samples[index][part]);
    if (what) return { frame: expected.frame, what };
  }
  return undefined;
}

/** Whether a run showed one flat colour throughout, left the page as it was, and made no sound. */
export function isBlank({ empty, samples }: Trace): boolean {
  return samples.every(
    ({ isFlat, pixels, page, sound }) =>
      isFlat && pixels === samples[0].pixels && page === empty!.page && sound === empty!.sound,
  );
}

/** The functions that no run called, less those that stand inside another such. */
export function uncalledFunctions(functions: readonly FunctionSpan[], traces: readonly Trace[]): FunctionSpan[] {
  const uncalled = functions.filter((_, index) => traces.every(({ work }) => !work[index]));
  return uncalled
    .filter(
      (inner) => !uncalled.some((outer) => outer !== inner && outer.start <= inner.start && inner.end <= outer.end),
    )
    .sort((one, other) => one.start - other.start);
}
