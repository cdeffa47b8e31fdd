import { dictionary } from './dictionary/dictionary.ts';
import { none } from './none/none.ts';

/** Recipes hold these names. */
export const COMPRESSORS = {
  none,
  dictionary,
} as const;

export type CompressorName = keyof typeof COMPRESSORS;
