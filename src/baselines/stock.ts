import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { toBytes } from '../base/bytes.ts';
import { fileOf, zopfliPage } from '../compress/deflate/emit.ts';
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

async function stockScript(text: string, settings: Settings, signal?: AbortSignal): Promise<Candidate[]> {
  const { globals, compressors } = targetOf(settings);
  if (!compressors.includes('dictionary')) return [];
  const reservedNames = Object.keys(globals);
  const webGlNames = reservedNames.filter((name) => globals[name] === 'webgl');
  const thorough = settings.effort !== 'quick';
  const code = await runRegPack({ text, reservedNames, webGlNames, thorough, isStock: true }, signal);
  return code === undefined ? [] : [candidateOf('stock', { file: toBytes(code), text }, settings)];
}

async function stockPage(text: string, settings: Settings): Promise<Candidate[]> {
  // With that packer the stock build may still win, and must then be a script.
  if (!targetOf(settings).compressors.includes('deflate') || settings.packer === 'dictionary') return [];
  const page = await zopfliPage(text, targetOf(settings).ownPage?.markup ?? '');
  return page ? [candidateOf('stock', { file: fileOf(page), isPage: true, text }, settings)] : [];
}

/** What terser makes of the program with no help, alone and with each stock packer that the venue allows. */
export async function stockCandidates(
  program: Program,
  minified: string | undefined,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  if (targetOf(settings).extension === 'frag') return [];
  const asGiven = program.plain.trim();
  const isMinified = program.kind === 'script' && (!minified || asGiven.length < minified.length * ALREADY_MINIFIED);
  const candidates = minified ? [candidateOf('stock', { file: toBytes(minified), text: minified }, settings)] : [];
  for (const text of [...(minified ? [minified] : []), ...(isMinified ? [asGiven] : [])])
    candidates.push(...(await stockScript(text, settings, signal)), ...(await stockPage(text, settings)));
  return candidates;
}
