import { findEntries } from 'kilogolf';
import kilogolf from 'kilogolf/rollup';
import type { RollupOptions } from 'rollup';

// One config for each entry, since rollup would otherwise move the modules they share into a chunk of their own.
export default async function configs(): Promise<RollupOptions[]> {
  const entries = await findEntries();
  return entries.map(({ path, settings }) => ({ input: path, output: { dir: settings.out }, plugins: [kilogolf()] }));
}
