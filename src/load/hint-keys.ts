import type { Hint } from '../js/read/source.ts';
import type { Picks } from '../pipeline/program.ts';
import type { Edit } from './bundle/edits.ts';

/** Makes a key of what holds each hint, by adding the hint's turn there. */
export const numberHolders = (holders: readonly string[]): string[] =>
  holders.map((holder, index) => `${holder}:${holders.slice(0, index).filter((other) => other === holder).length}`);

/** Puts the option that was picked in the place of each hinted number of a shader. */
export const shaderPickEdits = (hints: readonly Hint[], picks: Picks): Edit[] =>
  hints.map(({ key, start, end, options }) => ({ start, end, text: options[picks[key] ?? 0] }));
