import type { RewriteFault } from '../types.ts';

/** Adds up the faults of one rewrite that have one message. */
export function mergeFaults(faults: readonly RewriteFault[]): RewriteFault[] {
  const merged = new Map<string, RewriteFault>();
  for (const fault of faults) {
    const key = `${fault.rewrite} ${fault.message}`;
    merged.set(key, { ...fault, count: fault.count + (merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()];
}
