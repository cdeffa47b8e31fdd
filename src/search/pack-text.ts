import { toBytes } from '../base/bytes.ts';
import { Random } from '../base/random.ts';
import type { Compressor, Packed, PackOptions } from '../compress/compressor.ts';

const STEPS_PER_BYTE = 20;
const MOST_STEPS = 30000;
const FIRST_HEAT = 0.12;

/** Packs a text that must stay as it is, so that only the compressor's own decisions are searched. */
export function packText(text: string, compressor: Compressor, options: PackOptions): Promise<Packed> {
  const bytes = toBytes(text);
  const random = new Random(0);
  const compression = compressor.start(bytes, {}, random);
  const wanted = compressor.ownMoves > 0 ? Math.min(MOST_STEPS, STEPS_PER_BYTE * bytes.length) : 0;
  const steps = compression.affordableSteps(wanted);
  let size = compression.size();
  let smallest = size;
  for (let step = 0; step < steps; step++) {
    const left = 1 - step / steps;
    const limit = size + compressor.grain * random.tolerance(FIRST_HEAT * left * left);
    compression.move(limit);
    if (compression.size() > limit) {
      compression.rollBack();
      continue;
    }
    compression.commit();
    size = compression.size();
    if (size < smallest) {
      smallest = size;
      compression.keep();
    }
  }
  compression.restore();
  compression.finish();
  return compression.emit(options);
}
