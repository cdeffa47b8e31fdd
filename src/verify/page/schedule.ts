/** Lets a run find its own end, and compare more frames than those listed. */
export interface OpenEnd {
  /** The frame that it reaches whatever that costs. */
  readonly earliest: number;
  /** The frame that it reaches if the budget allows. */
  readonly wanted: number;
  /** The work that it may do after start-up. */
  readonly budget: number;
}

/** What a run has done since it began. */
export interface Progress {
  readonly frame: number;
  readonly work: number;
  readonly branchesRun: number;
}

/** Returns a function that is asked once a frame whether to compare it, and whether it is the last. */
export function createSchedule(
  frames: readonly number[],
  openEnd: OpenEnd | undefined,
): (progress: Progress) => 'pass' | 'compare' | 'end' {
  // With fewer frames than this behind it, a run may overspend its budget, the more the fewer they are.
  const WANTED_FRAMES = 6;
  /** After a new branch, a run may go on until it is this many times as long, and spend this many budgets. */
  const PATIENCE = 1.5;
  const { min, max } = Math;
  const listed = new Set(frames);
  let startUp: Progress | undefined;
  let news = { frame: 0, work: 0, branchesRun: 0 };
  let comparedWork = -1;

  return (progress) => {
    const { frame, branchesRun } = progress;
    if (frame === frames.at(-1)) return 'end';
    if (!openEnd) return listed.has(frame) ? 'compare' : 'pass';

    const { earliest, wanted, budget } = openEnd;
    const work = progress.work - (startUp ??= progress).work;
    if (branchesRun > news.branchesRun) news = { frame, work, branchesRun };
    const allowance = max(budget, PATIENCE * min(news.work, budget));
    const isSpent = work * min(frame / WANTED_FRAMES, 1) > allowance;
    if (frame >= earliest && (isSpent || frame >= max(wanted, PATIENCE * news.frame))) return 'end';

    // What a new branch did shows at once, or when the next frame is drawn. A picture at rest needs no second look.
    const isDue = frame - news.frame <= 1 || (listed.has(frame) && work > comparedWork);
    if (isDue) comparedWork = work;
    return isDue ? 'compare' : 'pass';
  };
}
