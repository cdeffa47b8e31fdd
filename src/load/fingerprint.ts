import type { Program } from 'acorn';
import { hashOf } from '../base/digest.ts';

/** What is to count in the place of some nodes. */
type StandIns = ReadonlyMap<unknown, string>;

/** Identifies a program by its syntax tree, so that comments and layout do not count as changes. */
export function fingerprint(tree: Program, extra: unknown, standIns?: StandIns): string {
  const layout = new Set(['start', 'end', 'range']);
  const withoutLayout = (key: string, value: unknown): unknown =>
    layout.has(key) ? undefined : typeof value === 'bigint' ? String(value) : (standIns?.get(value) ?? value);
  return hashOf(JSON.stringify([tree, extra], withoutLayout));
}

/** Tells a module's fingerprint from those of the first release, which were taken after rollup's tree shaking. */
export const MODULE_FINGERPRINT_MARK = 'm';

/** Code that is not used leaves an empty statement, and does not count either. */
export function moduleFingerprint(tree: Program, extra: unknown, standIns: StandIns): string {
  const body = tree.body.filter(({ type }) => type !== 'EmptyStatement');
  return MODULE_FINGERPRINT_MARK + fingerprint({ ...tree, body }, extra, standIns);
}
