/**
 * What a text costs under prediction by partial matching, from counts alone. That cost does not depend on the order in
 * which characters are counted, so one can be taken out or put in anywhere, in constant time.
 */
import { grown } from '../../base/bytes.ts';
import { extend } from './context-hashes.ts';
import { log2 } from './logarithm.ts';

/** Costs are whole numbers of this fraction of a bit, so that they never drift. */
export const UNITS_IN_BIT = 1024;

export interface GramModel {
  /** For contexts of no character, of one, and so on: the weight of a new character, and what each known one gives it. */
  readonly strengths: readonly number[];
  readonly discounts: readonly number[];
  /** What each byte counts as when it is part of a context. */
  readonly classes: Uint8Array;
}

/** Counts past this cost what it does. */
const TABLE_SIZE = 4096;
const logTable = (valueAt: (count: number) => number): Int32Array =>
  Int32Array.from({ length: TABLE_SIZE }, (_, count) =>
    Math.round(UNITS_IN_BIT * log2(Math.max(1e-9, valueAt(count)))),
  );
const capped = (count: number): number => (count < TABLE_SIZE ? count : TABLE_SIZE - 1);

interface Tables {
  /** By how often the context has come, how often this character has come in it, and how many different ones have. */
  readonly total: Int32Array;
  readonly known: Int32Array;
  readonly novel: Int32Array;
}

const tablesOf = new WeakMap<GramModel, readonly Tables[]>();

function tablesFor(model: GramModel): readonly Tables[] {
  if (!tablesOf.has(model)) {
    const tables = model.strengths.map((strength, order) => ({
      total: logTable((count) => strength + count),
      known: logTable((count) => count - model.discounts[order]),
      novel: logTable((count) => strength + count * model.discounts[order]),
    }));
    tablesOf.set(model, tables);
  }
  return tablesOf.get(model)!;
}

/** A character that is new to the whole text. */
const NEW_CHARACTER = 5 * UNITS_IN_BIT;

/** A cell is a hash, a count, and for a context the number of different characters. */
const CELL = 3;
const COUNT = 1;
const KINDS_SEEN = 2;

export class GramCounts {
  cost = 0;
  private cells = new Int32Array(0);
  private cellBits = 0;
  private used = 0;
  private committedCost = 0;
  private committedUsed = 0;
  /** Each place changed since the last commit, and its old value. */
  private undo = new Int32Array(1024);
  private undoLength = 0;
  private readonly tables: readonly Tables[];
  private readonly hashes: Int32Array;

  constructor(private readonly model: GramModel) {
    this.tables = tablesFor(model);
    this.hashes = new Int32Array(model.strengths.length);
  }

  /** Makes sure that this many more characters can be counted, by starting afresh from the committed text if need be. */
  reserve(characters: number, text: Uint8Array, length: number): void {
    const cellsEach = 2 * this.tables.length;
    if (this.used + characters * cellsEach < 0.75 * (1 << this.cellBits)) return;
    this.recount(text, length, characters);
  }

  recount(text: Uint8Array, length: number, spare = 0): void {
    this.cellBits = 32 - Math.clz32(2 * this.tables.length * (length + 2 * spare + 64) * 1.5);
    this.cells = new Int32Array(CELL << this.cellBits);
    this.cost = this.used = 0;
    for (let at = 0; at < length; at++) {
      this.change(text, at, at + 1, 1);
      this.commit();
    }
    this.commit();
  }

  /** Counts the characters from `start` to `end` in (1) or out (-1). A context is the bytes after its character. */
  change(text: Uint8Array, start: number, end: number, sign: 1 | -1): void {
    const { tables, hashes, cells } = this;
    const { classes } = this.model;
    const needed = this.undoLength + (end - start) * tables.length * 10;
    if (needed > this.undo.length) this.undo = grown(this.undo, new Int32Array(2 * needed));
    const without = sign < 0 ? 1 : 0;
    let cost = 0;
    for (let at = start; at < end; at++) {
      for (let order = 1; order < tables.length; order++)
        hashes[order] = extend(hashes[order - 1], classes[text[at + order]] + 1);
      let order = tables.length - 1;
      for (; order >= 0; order--) {
        const { total, known, novel } = tables[order];
        const context = this.cellOf(hashes[order]);
        const gram = this.cellOf(extend(hashes[order], text[at] + 512));
        const seen = cells[gram + COUNT] - without;
        cost += total[capped(cells[context + COUNT] - without)];
        this.set(gram + COUNT, cells[gram + COUNT] + sign);
        this.set(context + COUNT, cells[context + COUNT] + sign);
        if (seen > 0) {
          cost -= known[capped(seen)];
          break;
        }
        cost -= novel[cells[context + KINDS_SEEN] - without];
        this.set(context + KINDS_SEEN, cells[context + KINDS_SEEN] + sign);
      }
      if (order < 0) cost += NEW_CHARACTER;
    }
    this.cost += sign * cost;
  }

  commit(): void {
    this.undoLength = 0;
    this.committedCost = this.cost;
    this.committedUsed = this.used;
  }

  rollBack(): void {
    const { cells, undo } = this;
    for (let at = this.undoLength - 2; at >= 0; at -= 2) cells[undo[at]] = undo[at + 1];
    this.undoLength = 0;
    this.cost = this.committedCost;
    this.used = this.committedUsed;
  }

  private set(place: number, value: number): void {
    this.undo[this.undoLength++] = place;
    this.undo[this.undoLength++] = this.cells[place];
    this.cells[place] = value;
  }

  private cellOf(hash: number): number {
    const { cells } = this;
    const key = hash || 1;
    let place = (key >>> (32 - this.cellBits)) * CELL;
    while (cells[place] !== key) {
      if (cells[place] === 0) {
        this.set(place, key);
        this.used++;
      } else if ((place += CELL) === cells.length) place = 0;
    }
    return place;
  }
}
