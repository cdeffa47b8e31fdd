/** Finds the compressors that are worth a full search. */
import { toBytes } from '../base/bytes.ts';
import { COMPRESSORS } from '../compress/compressors.ts';
import { heatTask } from './schedule.ts';
import type { Task } from './task.ts';
import type { Golfed, Job } from './types.ts';

/** An estimate is of a text that was tuned for another compressor, so one this far behind may still catch up. */
const ESTIMATE_MARGIN = 1.05;
/** Heats are short, so one this far behind may still win the full search. */
const HEAT_MARGIN = 1.01;

export interface Racing {
  readonly job: Job;
  readonly run: (task: Task) => Promise<Golfed>;
  readonly measure: (golfed: Golfed) => number;
}

/** The best result of each compressor that has a chance against `leader`, the smallest first. */
export async function race(leader: Golfed, { job, run, measure }: Racing): Promise<Golfed[]> {
  const text = toBytes(leader.text);
  const hopeful = job.compressors.filter(
    (name) => name !== leader.compressor && COMPRESSORS[name].estimate(text) <= measure(leader) * ESTIMATE_MARGIN,
  );
  const heats = await Promise.all(hopeful.map((name) => run(heatTask(job, name, leader.decisions))));
  const ranked = [leader, ...heats].sort((one, other) => measure(one) - measure(other));
  return ranked.filter((each) => measure(each) <= measure(ranked[0]) * HEAT_MARGIN).slice(0, 2);
}
