// The program of a search's own process. It takes one job at a time, and is killed when a save makes one stale.
import { setTimeout } from 'node:timers/promises';
import { buildProgram } from '../build/build.ts';
import { stripTypes } from '../build/bundle/typescript.ts';
import type { Entry } from '../build/entries.ts';
import { loadProgram } from '../build/load-module.ts';
import type { Candidate, Effort } from '../golf/types.ts';
import { errorNotice } from './notice.ts';
import type { Notice } from './protocol.ts';

export interface SearchJob {
  readonly entry: Entry;
  readonly effort: Effort;
  /** The code that the workbench bundled. If the files give other code by now, another save is on its way. */
  readonly code: string;
}

export interface Found {
  readonly code: string;
  readonly candidate: Candidate;
}

export type SearchMessage =
  | { readonly type: 'progress'; readonly fraction?: number; readonly found?: Found }
  | { readonly type: 'done'; readonly found: Found; readonly stockBytes?: number }
  | { readonly type: 'failed'; readonly error: Notice };

const RETRY_MS = 500;

const send = (message: SearchMessage): void => void process.send!(message, () => {});

async function run({ entry, effort, code }: SearchJob): Promise<void> {
  let program = await loadProgram(entry);
  while (program.code !== code) program = await setTimeout(RETRY_MS).then(() => loadProgram(entry));
  const build = await buildProgram(
    program,
    { ...entry.settings, effort, verify: false },
    {
      onProgress: ({ fraction, best }) =>
        send({ type: 'progress', fraction, found: best && { code: best.packed.code, candidate: best } }),
    },
  );
  const found = { code: build.code, candidate: build.candidate };
  send({ type: 'done', found, stockBytes: build.report.stock ?? undefined });
}

process.on('message', (job: SearchJob) =>
  run(job).catch((error) => send({ type: 'failed', error: errorNotice(error) })),
);
process.on('disconnect', () => process.kill(process.pid));
// Loads the compiler while there is nothing else to do.
stripTypes('', 'empty.ts');
