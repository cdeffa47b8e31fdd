/** Leaves the unpacking to the browser. That takes a page, and wins there until a better model pays for its decoder. */
import { toBytes } from '../../base/bytes.ts';
import type { Compression, Compressor, Edits, Packed, PackOptions, Saved } from '../compressor.ts';
import { framesFor, openWhole } from './bootstrap.ts';
import { EditedParse, SEARCH_DEPTH } from './edited-parse.ts';
import { emit } from './emit.ts';
import { Parser } from './parser.ts';
import { blockBits, parseAfresh } from './prices.ts';
import { pageUnpacksTo } from './unpack.ts';

/** A search does not know the markup, so it scores a text in the page that has none. */
const [OPENING] = openWhole(framesFor('', '')[0]);
const PREFACE = Buffer.concat([OPENING.window, toBytes(OPENING.closer)]);
/** The closer is two literals. */
const OVERHEAD = OPENING.file.length + 1.5;

/** A text of this length, or one whose parse is this much work, makes a step as slow as is usual. */
const USUAL_LENGTH = 1800;
const USUAL_WORK = 45_000;
/** More find nothing more. */
const MOST_STEPS_PER_BYTE = 600;

const withPreface = (text: Uint8Array): Uint8Array => new Uint8Array(Buffer.concat([PREFACE, text]));

class Deflation implements Compression {
  private readonly parse: EditedParse;

  constructor(text: Uint8Array) {
    this.parse = new EditedParse(withPreface(text), PREFACE.length);
  }

  size(): number {
    return OVERHEAD + this.parse.bits / 8;
  }

  /** Each edit indexes the text again, and parses more of it the more it repeats. */
  affordableSteps(wanted: number): number {
    const { text, work } = this.parse;
    const effort = Math.max(1, text.length / USUAL_LENGTH + work / USUAL_WORK);
    return Math.min(Math.floor(wanted / effort), MOST_STEPS_PER_BYTE * text.length);
  }

  edit(edits: Edits): boolean {
    this.parse.edit(edits);
    return true;
  }

  move(): void {
    this.parse.parseAll();
  }

  commit(): void {
    this.parse.commit();
  }

  rollBack(): void {
    this.parse.rollBack();
  }

  keep(): void {
    this.parse.keep();
  }

  restore(): void {
    this.parse.restore();
  }

  finish(): void {}

  /** The file follows from the text alone. */
  save(): Saved {
    return {};
  }

  emit({ markup = '' }: PackOptions): Promise<Packed> {
    return emit(this.parse.text.slice(), markup);
  }
}

const estimator = new Parser(SEARCH_DEPTH);

export const deflate: Compressor = {
  packer: 'deflate',
  makesPage: true,
  grain: 1,
  ownMoves: 1,
  estimate: (text) => OVERHEAD + blockBits(parseAfresh(estimator, withPreface(text), PREFACE.length, 2).counts) / 8,
  start: (text) => new Deflation(text),
  resume: (text) => ({ compression: new Deflation(text), dropped: 0 }),
  unpacksTo: pageUnpacksTo,
};
