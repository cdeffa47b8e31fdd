import type { Packed } from '../../pack/types.ts';

/** The decisions of a spelling search, as plain JSON. It holds no code. */
export interface Spelling {
  /** Each slot's name, by its key. */
  readonly names: Readonly<Record<string, string>>;
  /** The option taken, wherever that is not the first. */
  readonly forms: Readonly<Record<string, number>>;
  /** The dictionary: for each rule in turn, its length in bytes and a hash that finds it in the text. */
  readonly rules: readonly number[];
}

export interface Spelled {
  readonly text: string;
  /** For each UTF-16 unit of `text`, the `origin` of the nearest node that has one, or -1. */
  readonly origins: readonly number[];
  readonly packed: Packed;
  /** Names that an unpacker must leave alone. */
  readonly reservedNames: readonly string[];
  readonly spelling: Spelling;
  /** The option taken by each key of a `ChoiceExpression`. */
  readonly choices: Readonly<Record<string, number>>;
}
