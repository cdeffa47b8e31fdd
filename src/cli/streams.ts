import { systemReason } from '../load/files.ts';

/** Makes a failure to print a plain error, which ends the run with this code whatever the command has found. */
export function watchOutputStreams(exitCode: number): void {
  let hasFailed = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave before all is printed.
      if (error.code === 'EPIPE' || hasFailed) return;
      hasFailed = true;
      process.on('exit', () => (process.exitCode = exitCode));
      if (stream === process.stdout) console.error(`error: cannot write to standard output (${systemReason(error)}).`);
    });
  }
}
