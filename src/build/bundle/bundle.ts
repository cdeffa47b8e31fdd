import { dirname, resolve } from 'node:path';
import { type InputOptions, type OutputChunk, type OutputOptions, rollup, type RollupError } from 'rollup';
import { InputError, showPath } from '../errors.ts';
import { entryFileOf, sourcePlugins } from './plugins.ts';

/** An entry and all it imports, as one ES module. It is plain data, so it can be sent to another process. */
export interface Bundle {
  /** The entry's own file. */
  readonly path: string;
  readonly code: string;
  readonly sourceMap: string;
  /** Every file that was read. */
  readonly files: readonly string[];
}

export const INPUT_OPTIONS: InputOptions = {
  // An entry's exports have nobody to import them.
  preserveEntrySignatures: false,
  treeshake: 'safest',
};

export const OUTPUT_OPTIONS: OutputOptions = {
  format: 'es',
  generatedCode: { constBindings: true, arrowFunctions: true, objectShorthand: true },
  sourcemap: 'hidden',
  sourcemapPathTransform: (source, mapFile) => resolve(dirname(mapFile), source),
};

function toInputError(error: RollupError, entryFile: string): InputError {
  // Rollup rewrites the message of an error that passes through it, but keeps the object.
  if (error instanceof InputError) return new InputError(error.problem, error.where);
  const { loc, id = entryFile } = error;
  const problem = error.code === 'MISSING_EXPORT' ? missingExport(error) : error.message;
  return new InputError(problem, loc ? { file: loc.file ?? id, line: loc.line, column: loc.column } : id);
}

function missingExport({ binding, exporter }: RollupError): string {
  const advice = binding === 'default' ? '' : ' If it is a type, say `export type`.';
  return `'${binding}' is not exported by ${showPath(exporter!)}.${advice}`;
}

export function bundleOfChunk(chunk: OutputChunk, files: readonly string[]): Bundle {
  return { path: entryFileOf(chunk), code: chunk.code, sourceMap: chunk.map!.toString(), files };
}

export async function bundle(entryFile: string): Promise<Bundle> {
  try {
    const modules = await rollup({ ...INPUT_OPTIONS, input: entryFile, plugins: sourcePlugins(), logLevel: 'silent' });
    const { output } = await modules.generate(OUTPUT_OPTIONS);
    await modules.close();
    return bundleOfChunk(output[0], modules.watchFiles);
  } catch (error) {
    throw toInputError(error as RollupError, entryFile);
  }
}
