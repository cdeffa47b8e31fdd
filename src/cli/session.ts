import { constants } from 'node:os';
import type { ProjectControls } from '../project/project.ts';
import { END_SIGNALS } from '../verify/signals.ts';
import { abandonTabs } from '../verify/tab.ts';

type Update = Parameters<NonNullable<ProjectControls['onProgress']>>[0];

const BAR_WIDTH = 20;
const STAGES = { search: 'searching', rivals: 'trying RegPack', check: 'checking pixels' };
/** Under `npx` or `npm run` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 500;

function isDeepSearch(update: Update | undefined): boolean {
  return update?.stage === 'search' && update.settings.effort === 'deep';
}

function progressLine(update: Update, bestBytes: number | undefined): string {
  const filled = Math.round((update.fraction ?? 0) * BAR_WIDTH);
  const parts = [
    `${update.name}: ${STAGES[update.stage]}`,
    update.fraction !== undefined && `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)}`,
    bestBytes !== undefined && `${bestBytes} bytes`,
    isDeepSearch(update) && '(Ctrl-C keeps the best)',
  ];
  return parts.filter(Boolean).join('  ');
}

function show(line: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(line.slice(0, (stderr.columns || 80) - 1));
  stderr.clearLine(1);
}

/**
 * Runs long work, with a line of progress on a terminal and none in a pipe.
 * Ctrl-C ends a deep search, which keeps its best. At any other time it ends the process, and with it the browsers.
 */
export async function runSession<Result>(job: (controls: ProjectControls) => Promise<Result>): Promise<Result> {
  const stop = new AbortController();
  let latest: Update | undefined;
  let bestBytes: number | undefined;
  let stoppedAt = -Infinity;
  let isEnding = false;

  const onSignal = (signal: (typeof END_SIGNALS)[number]): void => {
    if (performance.now() - stoppedAt < ECHO_MS) return;
    stoppedAt = performance.now();
    if (isDeepSearch(latest) && !stop.signal.aborted) return stop.abort();
    const exit = (): never => process.exit(128 + constants.signals[signal]);
    // Whoever asks again will not wait for the browsers to tidy up.
    if (isEnding) exit();
    isEnding = true;
    show('');
    console.error('Interrupted.');
    void abandonTabs().finally(exit);
  };
  const onProgress = (update: Update): void => {
    bestBytes = update.best?.packed.bytes ?? (update.name === latest?.name ? bestBytes : undefined);
    latest = update;
    show(progressLine(update, bestBytes));
  };

  for (const signal of END_SIGNALS) process.on(signal, onSignal);
  try {
    return await job({ signal: stop.signal, onProgress });
  } finally {
    for (const signal of END_SIGNALS) process.off(signal, onSignal);
    show('');
  }
}
