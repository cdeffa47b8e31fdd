import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { contests } from '../contest/contests.ts';
import type { Candidate, Effort } from '../golf/types.ts';
import { type Contender, contender } from './contender.ts';
import type { Program } from './program.ts';
import type { RegPackJob } from './regpack-worker.ts';
import type { Settings } from './settings.ts';

/** A script that terser shrinks by less than this was minified by its author, who may have tuned it for RegPack. */
const ALREADY_MINIFIED = 1.25;

/** RegPack takes seconds, so it gets a thread, where it neither blocks progress nor outlives a cancelled build. */
async function runRegPack(job: RegPackJob, signal: AbortSignal | undefined): Promise<string | undefined> {
  const file = createRequire(import.meta.url).resolve('#regpack-worker');
  // The thread's own streams swallow what RegPack prints.
  const worker = new Worker(file, { workerData: job, execArgv: [], stdout: true, stderr: true });
  try {
    const [code] = await once(worker, 'message', { signal });
    return code;
  } finally {
    await worker.terminate();
  }
}

/** RegPack on the optimiser's text. */
export async function regPackContenders(
  candidate: Candidate,
  effort: Effort,
  signal?: AbortSignal,
): Promise<Contender[]> {
  const { text, reservedNames } = candidate;
  const code = await runRegPack({ text, reservedNames, thorough: effort !== 'quick', isStock: false }, signal);
  return code === undefined ? [] : [contender('regpack', code, text, candidate)];
}

/** What terser and RegPack make of the program with no help. */
export async function stockContenders(
  program: Program,
  minified: string | undefined,
  { contest, effort }: Settings,
  signal?: AbortSignal,
): Promise<Contender[]> {
  const asGiven = program.plain.trim();
  const isMinified = program.kind === 'script' && (!minified || asGiven.length < minified.length * ALREADY_MINIFIED);
  const options = {
    reservedNames: Object.keys(contests[contest].globals),
    thorough: effort !== 'quick',
    isStock: true,
  };
  const contenders = minified ? [contender('stock', minified, minified)] : [];
  for (const text of [...(minified ? [minified] : []), ...(isMinified ? [asGiven] : [])]) {
    const code = await runRegPack({ ...options, text }, signal);
    if (code !== undefined) contenders.push(contender('stock', code, text));
  }
  return contenders;
}
