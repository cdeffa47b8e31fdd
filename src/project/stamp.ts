import { existsSync } from 'node:fs';
import { hashOf } from '../base/digest.ts';
import { readBytes } from '../load/files.ts';
import type { Build } from '../pipeline/build.ts';
import type { Program } from '../pipeline/program.ts';
import { migrateStamp } from './migrate.ts';

/**
 * What an entry was built from. It ends the player page, or the reference if there is none, so that the built files
 * alone tell `check` whether the source has changed since, and which values the hints took.
 */
export interface Stamp {
  /** The program's fingerprint. */
  readonly source: string;
  /** A hash of the entry. */
  readonly entry: string;
  readonly stock?: number;
  /** The option taken for each hint, in order. */
  readonly picks: readonly number[];
}

const PATTERN = /<!-- kilogolf source=(\w+) entry=(\w+) stock=(\d*) picks=([\d,]*) -->\s*$/;

export function stampText({ program, file, picks, report }: Build): string {
  const taken = program.hints.map(({ key }) => picks[key] ?? 0);
  return `<!-- kilogolf source=${program.fingerprint} entry=${hashOf(file)} stock=${report.stock ?? ''} picks=${taken} -->\n`;
}

/** @param program Today's source. If it is given, an older stamp of the same source is brought up to date. */
export async function readStamp(file: string, program?: Program): Promise<Stamp | undefined> {
  const text = existsSync(file) ? (await readBytes(file)).toString() : '';
  const [, source, entry, stock, picks] = PATTERN.exec(text) ?? [];
  if (source === undefined) return undefined;
  const stamp = { source, entry, stock: Number(stock) || undefined, picks: picks.split(',').map(Number) };
  return program ? migrateStamp(stamp, program) : stamp;
}
