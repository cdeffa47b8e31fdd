import { fromBytes } from '../../base/bytes.ts';
import { GolfError } from '../../base/errors.ts';
import type { Packed, PackOptions } from '../compressor.ts';
import type { Container } from './container.ts';
import { chooseNames, formOf } from './decoder.ts';
import { log2 } from './logarithm.ts';
import { type Model, SUREST } from './model.ts';
import { errorOf, Predictor } from './predictor.ts';
import { depthOf, escapedLengths, pathOf, symbolsOf } from './symbols.ts';

/** Each UTF-16 unit's share, from those of the symbols in the order that they are decoded. */
function sharesOfUnits(text: string, model: Model, ofSymbols: readonly number[]): number[] {
  const inOrder = model.isForward ? [...ofSymbols] : [...ofSymbols].reverse();
  if (!model.isEscaped) return inOrder;
  let at = 0;
  return escapedLengths(text).map((length) => inOrder.slice(at, (at += length)).reduce((sum, each) => sum + each));
}

function emitWith(bytes: Uint8Array, model: Model, container: Container, options: PackOptions): Packed | undefined {
  const { codes, tree } = symbolsOf(bytes, model);
  const predictor = new Predictor(model, tree);
  const bits: number[] = [];
  const odds: number[] = [];
  const symbolBits = Array.from(codes, (code) => {
    const path = pathOf(code, tree);
    let chance = 1;
    for (let left = depthOf(path); left > 0; left--) {
      const bit = (path >> (left - 1)) & 1;
      const predicted = predictor.predict();
      predictor.learn(predicted, bit);
      bits.push(bit);
      odds.push(predicted);
      chance *= 1 - errorOf(predicted, bit);
    }
    return -log2(chance);
  });
  odds.push(predictor.predict());

  const text = fromBytes(bytes);
  const { markup = '', reservedNames, ecmaVersion } = options;
  const names = chooseNames(`${text} ${markup}`, reservedNames);
  const plan = { form: formOf(model, ecmaVersion), values: { ...model, ...tree }, names, markup };
  const totalBits = symbolBits.reduce((sum, each) => sum + each, 0);
  const written = container.write(plan, { bits, odds }, totalBits);
  if (!written) return undefined;

  const { file, payloadBytes } = written;
  const costs = sharesOfUnits(text, model, symbolBits).map((share) => (share * payloadBytes) / totalBits);
  return { file, bytes: file.length, rules: [], unpackerBytes: file.length - payloadBytes, costs };
}

export function emit(bytes: Uint8Array, model: Model, container: Container, options: PackOptions): Packed {
  const packed =
    emitWith(bytes, model, container, options) ??
    emitWith(bytes, { ...SUREST, isEscaped: model.isEscaped }, container, options);
  if (!packed) throw new GolfError('the context compressor cannot code this text. Choose another --packer.', -1);
  return packed;
}
