/** Predicts each bit from the characters next to it. Its decoder is the longest, and its payload the shortest. */
import { GolfError } from '../../base/errors.ts';
import { Random } from '../../base/random.ts';
import type { Compressor, Saved } from '../compressor.ts';
import { ContextCompression } from './compression.ts';
import { type Container, page, script } from './container.ts';
import { isModel } from './model.ts';
import { estimate, firstModel, type Sized, sizeOf } from './sizing.ts';
import { pageDecodesTo, scriptDecodesTo } from './trial.ts';

/** The saved model if it can take this text, and else the best preset. */
function recall(text: Uint8Array, { model }: Saved, container: Container): Sized {
  const size = isModel(model) ? sizeOf(text, model, container) : Infinity;
  const recalled = isModel(model) && size < Infinity ? { model, size } : firstModel(text, container);
  if (recalled.size < Infinity) return recalled;
  const problem = `at ${text.length} bytes, this is too long for the context compressor to decode in a few seconds.`;
  throw new GolfError(`${problem} Choose another --packer.`, -1);
}

function compressorOf(container: Container, unpacksTo: Compressor['unpacksTo']): Compressor {
  return {
    packer: 'context',
    makesPage: container === page,
    grain: 0.3,
    ownMoves: 3,
    estimate: (text) => estimate(text, container),
    start: (text, saved, random) => new ContextCompression(text, recall(text, saved, container), container, random),
    resume(text, saved) {
      const recalled = recall(text, saved, container);
      const dropped = Number(saved.model !== undefined && saved.model !== recalled.model);
      return { compression: new ContextCompression(text, recalled, container, new Random(0)), dropped };
    },
    unpacksTo,
  };
}

export const context = compressorOf(script, scriptDecodesTo);
export const contextPage = compressorOf(page, pageDecodesTo);
