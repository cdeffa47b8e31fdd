import { bundle } from './bundle/bundle.ts';
import type { Entry } from './entries.ts';
import { programOfBundle } from './module-program.ts';
import type { Program } from './program.ts';

/** Bundles an entry. This is the quick part of a build: nothing is searched or run. */
export async function loadProgram(entry: Pick<Entry, 'name' | 'path'>): Promise<Program> {
  return programOfBundle(entry.name, await bundle(entry.path));
}
