/** The optimiser: code in, the smallest packed candidates out. */
import type { Outcome, Task } from './search/chain.ts';
import { mergeFaults } from './search/faults.ts';
import { Pool } from './search/pool.ts';
import { cautiousTask, replayTask, tasksOfRound } from './search/schedule.ts';
import { type Candidate, type GolfRequest, type GolfResult, type RewriteFault } from './types.ts';

const sharedPool = new Pool();

export async function golf({ start, signal, onProgress, ...job }: GolfRequest, pool = sharedPool): Promise<GolfResult> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  const stop = (): void => void Atomics.store(stopFlag, 0, 1);
  const faults: RewriteFault[] = [];
  const run = async (task: Task): Promise<Outcome> => {
    const outcome = await pool.run({ task, stopFlag });
    faults.push(...outcome.faults);
    return outcome;
  };
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    if (start?.mode === 'replay') {
      const [replayed, cautious] = await Promise.all([run(replayTask(job, start.decisions)), run(cautiousTask(job))]);
      const { candidate, ...rest } = replayed;
      return { ...rest, candidates: [candidate, cautious.candidate] };
    }
    const warm = start && (await run(replayTask(job, start.decisions)));
    let best = warm?.candidate;
    let cautious: Promise<Outcome> | undefined;
    let smallestSeen = Infinity;
    let finished = 0;
    const chainCount = tasksOfRound(job, 0, undefined).length + tasksOfRound(job, 1, undefined).length;
    const report = ({ candidate }: Outcome): Candidate => {
      const isBest = candidate.packed.bytes < smallestSeen;
      smallestSeen = Math.min(smallestSeen, candidate.packed.bytes);
      onProgress?.({
        fraction: job.effort === 'deep' ? undefined : ++finished / chainCount,
        best: isBest ? candidate : undefined,
      });
      return candidate;
    };
    for (let round = 0; !best || !signal?.aborted; round++) {
      const running = tasksOfRound(job, round, best?.decisions).map((task) => run(task).then(report));
      if (running.length === 0) break;
      cautious ??= run(cautiousTask(job));
      // Ties go to the earlier chain, whichever finishes first.
      const [candidates] = await Promise.all([Promise.all(running), cautious]);
      for (const candidate of candidates) if (!best || candidate.packed.bytes < best.packed.bytes) best = candidate;
    }
    const { candidate: fallback, giveUps } = await (cautious ?? run(cautiousTask(job)));
    const candidates = [best!, fallback].sort((first, second) => first.packed.bytes - second.packed.bytes);
    return { candidates, droppedDecisions: warm?.droppedDecisions ?? 0, giveUps, faults: mergeFaults(faults) };
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}
