import type { Span } from '../base/span.ts';
import type { Branch, Stretch } from './check.ts';

export const FRAMES_A_SECOND = 60;
/** How far a default run follows a light entry. */
export const WANTED_FRAMES: number = 3 * 60 * FRAMES_A_SECOND;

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
