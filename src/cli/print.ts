import pc from 'picocolors';
import type { Colors } from 'picocolors/types.js';
import type { Report } from '../pipeline/report.ts';
import { markdownSummary, sizeTable } from './table.ts';

export interface Format {
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return pc.createColors(stream.isTTY === true && stream.hasColors());
}

/** Prints the reports, and sets the exit code by them. */
export function printReports(
  reports: readonly Report[],
  format: Format,
  stream: NodeJS.WriteStream = process.stdout,
): void {
  const ok = reports.every((report) => report.ok);
  if (format.json) stream.write(`${JSON.stringify({ ok, entries: reports }, null, 2)}\n`);
  else if (format.markdown) stream.write(`${markdownSummary(reports)}\n`);
  else stream.write(`${sizeTable(reports, colorsFor(stream))}\n`);
  if (!ok) process.exitCode = 1;
}
