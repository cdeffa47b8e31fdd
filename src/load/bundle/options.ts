import { dirname, resolve } from 'node:path';
import type { InputOptions, OutputOptions } from 'rollup';

/** Rollup only joins the modules. Even its safest tree shaking drops a `valueOf`, or a `test()` that sets `RegExp.$1`. */
export const INPUT_OPTIONS: InputOptions = {
  // An entry's exports have nobody to import them.
  preserveEntrySignatures: false,
  treeshake: false,
};

export const STOCK_INPUT_OPTIONS: InputOptions = { ...INPUT_OPTIONS, treeshake: 'safest' };

export const OUTPUT_OPTIONS: OutputOptions = {
  format: 'es',
  generatedCode: { constBindings: true, arrowFunctions: true, objectShorthand: true },
  sourcemap: 'hidden',
  sourcemapPathTransform: (source, mapFile) => resolve(dirname(mapFile), source),
};
