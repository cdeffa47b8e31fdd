import { dictionary } from './dictionary/dictionary.ts';
import { none } from './none/none.ts';
import { pairs } from './pairs/pairs.ts';

/** Recipes hold these names. */
export const COMPRESSORS = {
  none,
  dictionary,
  pairs,
} as const;

export type CompressorName = keyof typeof COMPRESSORS;
