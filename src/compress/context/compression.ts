/** A search's state. An edit changes every later prediction, so a rough cost picks those worth measuring. */
import type { Random } from '../../base/random.ts';
import type { Compression, Edits, Packed, PackOptions, Saved } from '../compressor.ts';
import type { Container } from './container.ts';
import { emit } from './emit.ts';
import { hasChain, type Model } from './model.ts';
import { changeModel } from './moves.ts';
import { RoughText } from './rough-text.ts';
import { type Sized, sizeOf } from './sizing.ts';

/** A step takes as long as a few of the dictionary's, and one more for each this many bytes of the text. */
const BYTES_FOR_EACH_STEP = 250;
const LEAST_STEPS_FOR_EACH = 2;
/** An edit is measured only if the rough cost puts it within this many bytes of its limit. */
const WORTH_MEASURING = 0.12;
/** With no chain there are few models to try. */
const CHANCE_OF_MOVE_WITHOUT_CHAIN = 0.15;

export class ContextCompression implements Compression {
  private readonly text: RoughText;
  private model: Model;
  private now: number;
  /** Whether `now` is a guess at a step that was too poor to be worth measuring. */
  private isGuess = false;
  private committed: { model: Model; size: number; roughBits: number };
  private kept: { model: Model; size: number; text: Uint8Array };

  constructor(
    text: Uint8Array,
    { model, size }: Sized,
    private readonly container: Container,
    private readonly random: Random,
  ) {
    this.text = new RoughText(text);
    this.model = model;
    this.now = size;
    this.committed = { model, size, roughBits: this.text.bits };
    this.kept = { model, size, text: text.slice() };
  }

  size(): number {
    return this.now;
  }

  affordableSteps(wanted: number): number {
    const { length } = this.kept.text;
    return Math.floor(wanted / (LEAST_STEPS_FOR_EACH + length / BYTES_FOR_EACH_STEP));
  }

  edit(edits: Edits, limit: number): boolean {
    const { text, committed } = this;
    if (!text.edit(edits)) return true;
    this.now = committed.size + (text.bits - committed.roughBits) / this.container.bitsInByte;
    this.isGuess = this.now > (limit === Infinity ? committed.size : limit) + WORTH_MEASURING;
    if (!this.isGuess) this.measure();
    return true;
  }

  move(): void {
    if (!hasChain(this.model) && !this.random.chance(CHANCE_OF_MOVE_WITHOUT_CHAIN)) return;
    const model = changeModel(this.model, this.random);
    if (!model) return;
    this.model = model;
    this.measure();
  }

  commit(): void {
    const { committed, text } = this;
    if (this.isGuess) this.measure();
    text.commit();
    committed.model = this.model;
    committed.size = this.now;
    committed.roughBits = text.bits;
  }

  rollBack(): void {
    this.text.rollBack();
    this.model = this.committed.model;
    this.now = this.committed.size;
    this.isGuess = false;
  }

  keep(): void {
    this.kept = { model: this.model, size: this.now, text: this.text.bytes.slice() };
  }

  restore(): void {
    this.text.reset(this.kept.text);
    this.model = this.kept.model;
    this.now = this.kept.size;
    this.commit();
  }

  finish(): void {}

  save(): Saved {
    return { model: this.model };
  }

  async emit(options: PackOptions): Promise<Packed> {
    return emit(this.text.bytes, this.model, this.container, options);
  }

  private measure(): void {
    this.now = sizeOf(this.text.bytes, this.model, this.container);
    this.isGuess = false;
  }
}
