import { createHash } from 'node:crypto';
import type { Program } from 'acorn';

export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Identifies a program by its syntax tree, so that comments and layout do not count as changes. */
export function fingerprint(tree: Program, extra: unknown): string {
  const layout = new Set(['start', 'end', 'range']);
  const withoutLayout = (key: string, value: unknown): unknown =>
    layout.has(key) ? undefined : typeof value === 'bigint' ? String(value) : value;
  return hashOf(JSON.stringify([tree, extra], withoutLayout));
}
