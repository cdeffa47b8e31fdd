// The program of a search's own process. It takes one job at a time, and is killed when a save makes one stale.
import { buildProgram } from '../build/build.ts';
import type { Bundle } from '../build/bundle/bundle.ts';
import type { Entry } from '../build/entries.ts';
import { programOfBundle } from '../build/module-program.ts';
import type { Candidate, Effort } from '../golf/types.ts';
import { errorNotice } from './notice.ts';
import type { Notice } from './protocol.ts';

export interface SearchJob {
  readonly entry: Entry;
  readonly effort: Effort;
  readonly bundled: Bundle;
}

export interface Found {
  readonly code: string;
  readonly candidate: Candidate;
}

export type SearchMessage =
  | { readonly type: 'progress'; readonly fraction?: number; readonly found?: Found }
  | { readonly type: 'done'; readonly found: Found; readonly stockBytes?: number }
  | { readonly type: 'failed'; readonly error: Notice };

const send = (message: SearchMessage): void => void process.send!(message, () => {});

async function run({ entry, effort, bundled }: SearchJob): Promise<void> {
  const build = await buildProgram(
    programOfBundle(entry.name, bundled),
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
