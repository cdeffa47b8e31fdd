import { deflate } from './deflate/deflate.ts';
import { dictionary } from './dictionary/dictionary.ts';
import { none } from './none/none.ts';
import { pairs } from './pairs/pairs.ts';

/** Recipes hold these names. */
export const COMPRESSORS = {
  none,
  dictionary,
  pairs,
  deflate,
} as const;

export type CompressorName = keyof typeof COMPRESSORS;
