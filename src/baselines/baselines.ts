import type { Baselines } from '../pipeline/job.ts';
import { minify } from './minify.ts';
import { doubtAboutStock } from './stock-doubts.ts';
import { regPackCandidates, stockCandidates } from './stock.ts';

export const baselines: Baselines = {
  minify,
  stock: stockCandidates,
  repack: regPackCandidates,
  doubt: doubtAboutStock,
};
