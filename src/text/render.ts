import { grown } from '../base/bytes.ts';
import type { Spacing } from './draft.ts';
import { nameBytes } from './name-table.ts';
import { CHOICE, NAME, type Piece, SEQUENCE, TOKEN, tokenPiece } from './pieces.ts';

// A mark records where a choice or a name was written, as five numbers.
export const MARK_SIZE = 5;
export const MARK_PIECE = 0;
export const MARK_CHOICE = 1;
export const MARK_START = 2;
export const MARK_END = 3;
/** How many marks are around this one. Marks are kept with outer before inner. */
export const MARK_DEPTH = 4;

/** How far back the need for a space is decided. The text starts after this many spaces. */
export const MARGIN = 3;

export const SPACE = 0x20;
const COLON = tokenPiece(':');

/** Writes pieces as UTF-8 under the choices' present values, with a space wherever two tokens need one. */
export class Renderer {
  bytes = new Uint8Array(2048);
  length = 0;
  marks = new Int32Array(200 * MARK_SIZE);
  /** How much of `marks` is filled. */
  marked = 0;
  /** Every piece that has been marked, by its id. */
  readonly pieces: Piece[] = [];
  /** If set, it receives the origin of each byte. */
  origins: number[] | undefined;

  constructor(
    private readonly values: readonly number[],
    readonly spacing: Spacing,
  ) {}

  reset(): void {
    this.length = this.marked = 0;
    while (this.length < MARGIN) this.bytes[this.length++] = SPACE;
  }

  /** Writes a whole program, and gives its bytes. They start at `MARGIN` in `bytes`. */
  renderAll(root: Piece): Uint8Array {
    this.reset();
    this.render(root, 0, -1);
    return this.bytes.subarray(MARGIN, this.length);
  }

  append(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  render(piece: Piece, depth: number, outerOrigin: number): void {
    const origin = piece.origin < 0 ? outerOrigin : piece.origin;
    const { kind, parts } = piece;
    if (kind === TOKEN) this.write(piece.bytes, origin);
    else if (kind === SEQUENCE)
      for (let index = 0; index < parts.length; index++) this.render(parts[index], depth, origin);
    else if (kind === NAME || kind === CHOICE) {
      const mark = this.openMark(piece, depth);
      const value = this.values[piece.choice];
      if (kind === NAME) this.write(nameBytes(value), origin);
      else this.render((parts[value] ??= piece.build!(value)), depth + 1, origin);
      this.marks[mark + MARK_END] = this.length;
    } else {
      if (Buffer.compare(this.nameOf(parts[0]), this.nameOf(parts[1])) !== 0) {
        this.render(parts[0], depth, origin);
        this.render(COLON, depth, origin);
      }
      this.render(parts[1], depth, origin);
    }
  }

  private nameOf(piece: Piece): Uint8Array {
    return piece.kind === NAME ? nameBytes(this.values[piece.choice]) : piece.bytes;
  }

  private openMark(piece: Piece, depth: number): number {
    const mark = this.marked;
    if (mark === this.marks.length) this.marks = grown(this.marks, new Int32Array(2 * mark));
    if (piece.id < 0) piece.id = this.pieces.push(piece) - 1;
    const { marks } = this;
    marks[mark + MARK_PIECE] = piece.id;
    marks[mark + MARK_CHOICE] = piece.choice;
    marks[mark + MARK_START] = this.length;
    marks[mark + MARK_DEPTH] = depth;
    this.marked += MARK_SIZE;
    return mark;
  }

  private write(token: Uint8Array, origin: number): void {
    if (token.length === 0) return;
    this.reserve(token.length + 1);
    const { bytes, spacing } = this;
    let at = this.length;
    if (spacing.mayRunTogether(bytes[at - 1], token[0]) && spacing.runsTogether(bytes, at, token)) bytes[at++] = SPACE;
    for (let index = 0; index < token.length; index++) bytes[at++] = token[index];
    if (this.origins) for (let index = this.length; index < at; index++) this.origins.push(origin);
    this.length = at;
  }

  private reserve(more: number): void {
    if (this.length + more > this.bytes.length)
      this.bytes = grown(this.bytes, new Uint8Array(2 * (this.length + more)));
  }
}
