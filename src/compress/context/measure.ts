/** What `predictor.ts` would make of a text, to a fraction of a byte, fast enough to search with. */
import { ContextHashes } from './context-hashes.ts';
import { log2 } from './logarithm.ts';
import { BY_LENGTH, contextCount, type Model } from './model.ts';
import { depthOf, pathOf, type Symbols } from './symbols.ts';

export interface Measured {
  /** Infinite if some bit is too unlikely for the coder. */
  readonly bits: number;
  /** How long the real decoder takes, in look-ups of a short key. */
  readonly work: number;
}

const LEAST_CHANCE = 1e-7;
/** A product of chances is scaled by this before it can underflow. */
const SCALE = 2 ** 200;
const SCALE_BITS = 200;
/** A key of this many characters takes as long again as a short one. */
export const CHARACTERS_IN_A_LOOK_UP = 100;
/** Each splits the history and joins it again. */
const WORK_OF_SHAPE = 2.7;

/** Kept between calls, since a search makes thousands. */
const room = {
  /**
   * Each context has a tree of the nodes that it has met. A link is 0 until it is followed, then minus one more than
   * the number of the bit that followed it, and a node's place only from the second time: most never come again.
   */
  links: new Int32Array(0),
  /** A node's two errors, in the same places as its two links. */
  errors: new Float32Array(0),
  /** The hash of the context whose root is in the same place of `links`. */
  rootHashes: new Int32Array(0),
  /** The error of each bit so far, and the bit. */
  pastErrors: new Float32Array(0),
  pastBits: new Uint8Array(0),
};

export function bitCount({ codes, tree }: Symbols): number {
  let count = 0;
  for (let at = 0; at < codes.length; at++) count += depthOf(pathOf(codes[at], tree));
  return count;
}

function makeRoom(roots: number, bits: number, contexts: number): void {
  if (room.rootHashes.length < roots) room.rootHashes = new Int32Array(roots);
  if (room.links.length < roots + 2 * bits * contexts) {
    room.links = new Int32Array(roots + 3 * bits * contexts);
    room.errors = new Float32Array(room.links.length);
  }
  if (room.pastBits.length < bits) {
    room.pastBits = new Uint8Array(2 * bits);
    room.pastErrors = new Float32Array(2 * bits);
  }
  room.links.fill(0, 0, roots);
}

/** The length of a node in a key. */
const nodeLength = (node: number): number => (node === 0 ? 'false'.length : node < 10 ? 1 : node < 100 ? 2 : 3);

export function measure(symbols: Symbols, model: Model): Measured {
  const { codes, tree } = symbols;
  const { prior, step } = model;
  const count = contextCount(model);
  const totalBits = bitCount(symbols);
  const rootBits = 32 - Math.clz32((codes.length + 1) * count * 1.1);
  const rootMask = (1 << rootBits) - 1;
  makeRoom(rootMask + 1, totalBits, count);

  const { links: link, errors: error, rootHashes: rootHash, pastErrors: pastError, pastBits: pastBit } = room;
  const contexts = new ContextHashes(model);
  const { hashes, lengths } = contexts;
  /** For each context that has been met before: where its next link is, and its step. */
  const places = new Int32Array(count);
  const steps = new Int32Array(count);
  let free = rootMask + 1;
  let done = 0;
  let chances = 1;
  let scalings = 0;
  let keyLengths = 0;

  for (let at = 0; at < codes.length; at++) {
    const path = pathOf(codes[at], tree);
    const depth = depthOf(path);
    let active = 0;
    for (let index = 0; index < count; index++) {
      const hash = hashes[index];
      let place = hash >>> (32 - rootBits);
      while (link[place] !== 0 && rootHash[place] !== hash) place = (place + 1) & rootMask;
      keyLengths += lengths[index] * depth;
      if (link[place] === 0 || link[place] === -1 - done) {
        rootHash[place] = hash;
        link[place] = -1 - done;
        continue;
      }
      places[active] = place;
      steps[active++] = step === BY_LENGTH ? lengths[index] : step;
    }
    for (let left = depth; left > 0; left--) {
      const bit = (path >> (left - 1)) & 1;
      const nodeStep = step === BY_LENGTH ? nodeLength((path >> left) - 1) : 0;
      let right = 1;
      let wrong = 1;
      let kept = 0;
      for (let index = 0; index < active; index++) {
        const place = places[index];
        let node = link[place];
        if (node === 0) {
          link[place] = -1 - done;
          continue;
        }
        if (node < 0) {
          const earlier = -1 - node;
          const side = pastBit[earlier];
          link[free + side] = node - 1;
          link[free + 1 - side] = 0;
          error[free + side] = prior + pastError[earlier] * (steps[index] + nodeStep);
          error[free + 1 - side] = prior;
          link[place] = node = free;
          free += 2;
        }
        right *= error[node + bit];
        wrong *= error[node + 1 - bit];
        steps[kept] = steps[index];
        places[kept++] = node + bit;
      }
      active = kept;
      const chance = right / (right + wrong);
      if (chance < LEAST_CHANCE) return { bits: Infinity, work: 0 };
      for (let index = 0; index < active; index++) error[places[index]] += (1 - chance) * (steps[index] + nodeStep);
      pastBit[done] = bit;
      pastError[done++] = 1 - chance;
      chances *= chance;
      if (chances * SCALE < 1) {
        chances *= SCALE;
        scalings++;
      }
    }
    contexts.push(codes[at]);
  }
  const lookUps = totalBits * count * (model.kind === 'shapes' ? WORK_OF_SHAPE : 1);
  return { bits: scalings * SCALE_BITS - log2(chances), work: 2 * (lookUps + keyLengths / CHARACTERS_IN_A_LOOK_UP) };
}
