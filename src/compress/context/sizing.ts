/** The size of a file under a model, and which model to begin with. */
import type { Container } from './container.ts';
import { chooseNames, formOf } from './decoder.ts';
import { bitCount, measure } from './measure.ts';
import { contextCount, hasChain, KINDS, type Model, PRESETS } from './model.ts';
import { symbolsOf } from './symbols.ts';

/** In look-ups. This many take about a second and a half in Chromium on a slow laptop's core. */
const MOST_WORK = 3e6;
/** A long text may take this many with the plainest model, well inside the pixel check's deadline. */
export const MOST_WORK_EVER = 8e6;
/** The decoder copies its history for each character. */
export const MOST_SYMBOLS = 100_000;

const NAMES = chooseNames('', []);
/** Only `emit` is told the contest's year. An older one adds a few bytes to every model alike. */
const ECMA_VERSION = 2025;

export interface Sized {
  readonly model: Model;
  /** Infinite if the decoder would be too slow, or could not code the text. */
  readonly size: number;
}

const mostWorkOf = ({ kind, count }: Model): number =>
  kind === 'orders' && count <= PRESETS.orders.count ? MOST_WORK_EVER : MOST_WORK;

export function sizeOf(text: Uint8Array, model: Model, container: Container, mostWork = mostWorkOf(model)): number {
  const symbols = symbolsOf(text, model);
  const count = contextCount(model);
  if (symbols.codes.length > MOST_SYMBOLS || 2 * count * bitCount(symbols) > mostWork) return Infinity;
  const { bits, work } = measure(symbols, model);
  if (work > mostWork) return Infinity;
  const plan = { form: formOf(model, ECMA_VERSION), values: { ...model, ...symbols.tree }, names: NAMES, markup: '' };
  return container.sizeOf(plan, bits);
}

const isPrintable = (text: Uint8Array): boolean => text.every((byte) => byte >= 0x20 && byte < 0x7f);

/** A search takes about this much off a preset with a chain for each byte of the text, and little off the others. */
const GAIN_OF_CHAIN = 0.002;

/** The preset with the best prospects for this text. */
export function firstModel(text: Uint8Array, container: Container): Sized {
  const prospect = ({ model, size }: Sized): number => size - (hasChain(model) ? GAIN_OF_CHAIN * text.length : 0);
  const escapings = isPrintable(text) ? [false] : [false, true];
  return KINDS.flatMap((kind) => escapings.map((isEscaped) => ({ ...PRESETS[kind], isEscaped })))
    .map((model) => ({ model, size: sizeOf(text, model, container) }))
    .reduce((best, each) => (prospect(each) < prospect(best) ? each : best));
}

/** One model for nearly every text, so that similar texts compare fairly. Where it is too slow, `words` does better. */
export function estimate(text: Uint8Array, container: Container): number {
  const size = sizeOf(text, PRESETS.shapes, container, MOST_WORK_EVER);
  return size < Infinity ? size : firstModel(text, container).size;
}
