import { context, contextPage } from './context/context.ts';
import { deflate } from './deflate/deflate.ts';
import { dictionary } from './dictionary/dictionary.ts';
import { none } from './none/none.ts';
import { pairs } from './pairs/pairs.ts';

/** Recipes hold these names. Of each kind, the first is the one that a search tries first. */
export const COMPRESSORS = {
  dictionary,
  context,
  none,
  deflate,
  'context-page': contextPage,
  pairs,
} as const;

export type CompressorName = keyof typeof COMPRESSORS;

/** One that no `--packer` asks for belongs to a single venue. */
const GENERAL = (Object.keys(COMPRESSORS) as CompressorName[]).filter((name) => COMPRESSORS[name].packer !== 'auto');

export const SCRIPT_COMPRESSORS: readonly CompressorName[] = GENERAL.filter((name) => !COMPRESSORS[name].makesPage);
export const PAGE_COMPRESSORS: readonly CompressorName[] = GENERAL.filter((name) => COMPRESSORS[name].makesPage);
