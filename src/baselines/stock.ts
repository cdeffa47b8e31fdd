import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { toBytes } from '../base/bytes.ts';
import { type Candidate, candidateOf } from '../pipeline/candidate.ts';
import type { Program } from '../pipeline/program.ts';
import { type Settings, targetOf } from '../pipeline/settings.ts';
import type { Golfed } from '../search/types.ts';
import type { RegPackJob } from './regpack-worker.ts';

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
export async function regPackCandidates(
  golfed: Golfed,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const { text, reservedNames } = golfed;
  const code = await runRegPack({ text, reservedNames, thorough: settings.effort !== 'quick', isStock: false }, signal);
  return code === undefined
    ? []
    : [candidateOf('regpack', { file: toBytes(code), text, markup: golfed.markup }, settings, golfed)];
}

/** What terser and RegPack make of the program with no help. */
export async function stockCandidates(
  program: Program,
  minified: string | undefined,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const asGiven = program.plain.trim();
  const isMinified = program.kind === 'script' && (!minified || asGiven.length < minified.length * ALREADY_MINIFIED);
  const options = {
    reservedNames: Object.keys(targetOf(settings).globals),
    thorough: settings.effort !== 'quick',
    isStock: true,
  };
  const candidates = minified ? [candidateOf('stock', { file: toBytes(minified), text: minified }, settings)] : [];
  for (const text of [...(minified ? [minified] : []), ...(isMinified ? [asGiven] : [])]) {
    const code = await runRegPack({ ...options, text }, signal);
    if (code !== undefined) candidates.push(candidateOf('stock', { file: toBytes(code), text }, settings));
  }
  return candidates;
}
