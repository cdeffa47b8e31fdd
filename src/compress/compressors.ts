import { context, contextPage } from './context/context.ts';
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
  context,
  'context-page': contextPage,
} as const;

export type CompressorName = keyof typeof COMPRESSORS;
