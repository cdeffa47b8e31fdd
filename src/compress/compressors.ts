import { dictionary } from './dictionary/dictionary.ts';

/** Recipes hold these names. */
export const COMPRESSORS = { dictionary } as const;

export type CompressorName = keyof typeof COMPRESSORS;
