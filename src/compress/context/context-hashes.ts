/** The contexts of `predictor.ts` as hashes, which are many times quicker to make than strings. */
import { hasChain, type Kind, type Model, RUNS, startsChain } from './model.ts';

const IS_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
/** No context reaches further back. */
const RING = 16;
const IN_RING = RING - 1;

export const isWordCode = (code: number): boolean => code < 128 && IS_WORD[code] === 1;

export function extend(hash: number, part: number): number {
  const product = Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1);
  return (product + 0x7f4a7c15) | 0;
}

/** How each context is made: of the one that is `back` before it (or of nothing), and a character or a piece. */
interface Link {
  readonly back: number;
  readonly isPiece: boolean;
  readonly distance: number;
}

function linksOf(model: Model): Link[] {
  const { kind, chain, count } = model;
  if (hasChain(model)) {
    const runs = kind === 'words' ? RUNS : 0;
    return [...chain].map((link) => {
      const digit = startsChain(link) ? runs : Number(link);
      return { back: Number(!startsChain(link)), isPiece: digit < runs, distance: digit < runs ? digit : digit - runs };
    });
  }
  const families = kind === 'shapes' ? 2 : 1;
  return Array.from({ length: count }, (_, index) => ({
    back: index < families ? 0 : families,
    isPiece: index % families === 1,
    distance: Math.floor(index / families) - 1,
  }));
}

/** What each part adds to a key besides itself. */
const PADDING = { orders: 0, shapes: ','.length, chains: 0, words: 'undefined'.length };

export class ContextHashes {
  readonly hashes: Int32Array;
  /** The length of each context as a string. */
  readonly lengths: Int32Array;
  /** The last characters, and the last pieces that the model's pattern splits the history into. Each ring turns down. */
  private readonly characters = new Int32Array(RING);
  private readonly pieces = new Int32Array(RING);
  private readonly pieceLengths = new Int32Array(RING);
  private lastCharacter = 0;
  private lastPiece = 0;
  private readonly links: readonly Link[];
  private readonly kind: Kind;
  private readonly padding: number;

  constructor(model: Model) {
    this.kind = model.kind;
    this.padding = PADDING[model.kind];
    this.links = linksOf(model);
    this.hashes = Int32Array.from(this.links, (_, index) => extend(index + 1, 0));
    this.lengths = new Int32Array(this.links.length).fill(1);
    this.update();
  }

  push(code: number): void {
    const isWord = isWordCode(code);
    if (this.kind === 'shapes') {
      if (isWord) this.startPiece();
      else this.addToPiece(0, code);
    } else if (this.kind === 'words') {
      if (isWord && !isWordCode(this.characters[this.lastCharacter])) {
        this.startPiece();
        this.startPiece();
      }
      this.addToPiece(isWord ? 1 : 0, code);
    }
    this.lastCharacter = (this.lastCharacter - 1) & IN_RING;
    this.characters[this.lastCharacter] = code;
    this.update();
  }

  private startPiece(): void {
    this.lastPiece = (this.lastPiece - 1) & IN_RING;
    this.pieces[this.lastPiece] = this.pieceLengths[this.lastPiece] = 0;
  }

  private addToPiece(distance: number, code: number): void {
    const place = (this.lastPiece + distance) & IN_RING;
    this.pieces[place] = extend(this.pieces[place], code);
    this.pieceLengths[place]++;
  }

  private update(): void {
    const { hashes, lengths, characters, pieces, pieceLengths, links, padding, lastCharacter, lastPiece } = this;
    for (let index = 0; index < links.length; index++) {
      const { back, isPiece, distance } = links[index];
      if (back === 0) continue;
      const place = ((isPiece ? lastPiece : lastCharacter) + distance) & IN_RING;
      hashes[index] = extend(hashes[index - back], isPiece ? pieces[place] : characters[place]);
      lengths[index] = lengths[index - back] + padding + (isPiece ? pieceLengths[place] : 1);
    }
  }
}
