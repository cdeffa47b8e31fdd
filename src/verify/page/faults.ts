import type { Thrown } from '../../pipeline/check.ts';

export type Fault = Omit<Thrown, 'frame'>;

/** Tells of each uncaught exception and unhandled rejection. */
export function watchFaults(onFault: (fault: Fault) => void): void {
  addEventListener('error', ({ message, filename, lineno, colno }) => {
    // A position inside a string of code says nothing about the script that holds the string.
    const isPlaced = lineno > 0 && filename !== 'code-string';
    onFault({ message: message.replace(/^Uncaught /, ''), ...(isPlaced && { line: lineno, column: colno - 1 }) });
  });
  addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
}
