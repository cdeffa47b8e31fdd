// The program of a search's own process. It takes one job, and is killed when a save makes that job stale.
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
  readonly stockBytes?: number;
}

export type SearchMessage =
  | { readonly type: 'progress'; readonly fraction?: number; readonly found?: Found }
  | { readonly type: 'done'; readonly found: Found; readonly wasReplayed: boolean }
  | { readonly type: 'failed'; readonly error: Notice };

const send = (message: SearchMessage): void => void process.send!(message, () => {});

async function run({ entry, effort, code }: SearchJob): Promise<void> {
  const program = await loadProgram(entry);
  if (program.code !== code) return;
  const build = await buildProgram(program, { ...entry.settings, effort, verify: false }, {
    onProgress: ({ fraction, best }) =>
      send({ type: 'progress', fraction, found: best && { code: best.packed.code, candidate: best } }),
  });
  const found = { code: build.code, candidate: build.candidate, stockBytes: build.report.stock ?? undefined };
  send({ type: 'done', found, wasReplayed: build.report.start === 'replay' });
}

process.on('message', (job: SearchJob) => run(job).catch((error) => send({ type: 'failed', error: errorNotice(error) })));
process.on('disconnect', () => process.kill(process.pid));
// Loads the compiler while there is nothing else to do.
stripTypes('', 'empty.ts');
