// The program of a search's own process. It takes one job at a time, and is killed when a save makes one stale.
import type { Bundle } from '../load/bundle/bundle.ts';
import { programOfBundle } from '../load/module-program.ts';
import { type Candidate, ownCandidate } from '../pipeline/candidate.ts';
import { buildProgram } from '../project/build-program.ts';
import type { Entry } from '../project/entries.ts';
import type { Effort } from '../search/types.ts';
import { errorNotice } from './notice.ts';
import type { Notice } from './protocol.ts';

export interface SearchJob {
  readonly entry: Entry;
  readonly effort: Effort;
  readonly bundled: Bundle;
  readonly sourceThrows: boolean;
}

export type SearchMessage =
  | { readonly type: 'progress'; readonly fraction?: number; readonly best?: Candidate }
  | { readonly type: 'done'; readonly candidates: readonly Candidate[]; readonly stockBytes?: number }
  | { readonly type: 'failed'; readonly error: Notice };

const send = (message: SearchMessage): void => void process.send!(message, () => {});

async function run({ entry, effort, bundled, sourceThrows }: SearchJob): Promise<void> {
  const build = await buildProgram(
    programOfBundle(entry.name, bundled),
    { ...entry.settings, effort, verify: false },
    {
      sourceThrows,
      onProgress: ({ fraction, best }) =>
        send({ type: 'progress', fraction, best: best && ownCandidate(best, entry.settings) }),
    },
  );
  send({ type: 'done', candidates: build.candidates, stockBytes: build.report.stock ?? undefined });
}

process.on('message', (job: SearchJob) =>
  run(job).catch((error) => send({ type: 'failed', error: errorNotice(error) })),
);
process.on('disconnect', () => process.kill(process.pid));
