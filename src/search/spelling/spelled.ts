import type { Compressor, Packed, PackOptions, Saved } from '../../compress/compressor.ts';
import type { Spelling } from '../../text/draft.ts';

/** A spelling, and beside it what the compressor decided. */
export type SavedSpelling = Spelling & Saved;

/** How a draft is to be packed. */
export interface Packing extends Omit<PackOptions, 'reservedNames' | 'markup'> {
  readonly compressor: Compressor;
}

export interface Spelled {
  readonly text: string;
  /** For each UTF-16 unit of `text`, the origin of the nearest piece that has one, or -1. */
  readonly origins: readonly number[];
  readonly packed: Packed;
  /** Names that an unpacker must leave alone. */
  readonly reservedNames: readonly string[];
  readonly spelling: SavedSpelling;
  /** The option taken for each of the draft's pick keys. */
  readonly picks: Readonly<Record<string, number>>;
}
