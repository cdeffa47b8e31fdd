import type { Program } from '../pipeline/program.ts';
import { type Settings, targetOf } from '../pipeline/settings.ts';
import { bundle } from './bundle/bundle.ts';
import { programOfBundle } from './module-program.ts';

/** Bundles an entry. This is the quick part of a build: nothing is searched or run. */
export async function loadProgram(
  entry: Pick<Program, 'name' | 'path'> & { readonly settings?: Pick<Settings, 'contest'> },
): Promise<Program> {
  return programOfBundle(entry.name, await bundle(entry.path, entry.settings && targetOf(entry.settings)));
}
