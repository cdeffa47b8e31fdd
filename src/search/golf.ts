/** The optimiser: code in, the smallest packed program out. */
import { cautiousTask, replayTask, tasksOfRound } from './schedule.ts';
import { mergeFaults } from './structure/faults.ts';
import type { Outcome, Task, TaskRunner } from './task.ts';
import type { Golfed, GolfRequest, GolfResult, RewriteFault } from './types.ts';

export async function golf(
  { start, signal, onProgress, ...job }: GolfRequest,
  runTask: TaskRunner,
): Promise<GolfResult> {
  const faults: RewriteFault[] = [];
  const run = async (task: Task): Promise<Outcome> => {
    const outcome = await runTask(task, signal);
    faults.push(...outcome.faults);
    return outcome;
  };
  if (start?.mode === 'replay') {
    const [replayed, cautious] = await Promise.all([run(replayTask(job, start.decisions)), run(cautiousTask(job))]);
    const { golfed, ...rest } = replayed;
    return { ...rest, results: [golfed, cautious.golfed] };
  }
  const warm = start && (await run(replayTask(job, start.decisions)));
  let best = warm?.golfed;
  let cautious: Promise<Outcome> | undefined;
  let smallestSeen = Infinity;
  let finished = 0;
  const chainCount = tasksOfRound(job, 0, undefined).length + tasksOfRound(job, 1, undefined).length;
  const report = ({ golfed }: Outcome): Golfed => {
    const isBest = golfed.packed.bytes < smallestSeen;
    smallestSeen = Math.min(smallestSeen, golfed.packed.bytes);
    onProgress?.({
      fraction: job.effort === 'deep' ? undefined : ++finished / chainCount,
      best: isBest ? golfed : undefined,
    });
    return golfed;
  };
  for (let round = 0; !best || !signal?.aborted; round++) {
    const running = tasksOfRound(job, round, best?.decisions).map((task) => run(task).then(report));
    if (running.length === 0) break;
    cautious ??= run(cautiousTask(job));
    // Ties go to the earlier chain, whichever finishes first.
    const [results] = await Promise.all([Promise.all(running), cautious]);
    for (const golfed of results) if (!best || golfed.packed.bytes < best.packed.bytes) best = golfed;
  }
  const { golfed: fallback, giveUps } = await (cautious ?? run(cautiousTask(job)));
  const results = [best!, fallback].sort((first, second) => first.packed.bytes - second.packed.bytes);
  return { results, droppedDecisions: warm?.droppedDecisions ?? 0, giveUps, faults: mergeFaults(faults) };
}
