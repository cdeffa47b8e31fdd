export interface PackOptions {
  /** Names the unpacker must leave alone: the shim's, and any the program reads before it sets them. */
  readonly reservedNames: readonly string[];
}

/** One dictionary entry: a character that stands for a piece of the text. */
export interface Rule {
  readonly token: string;
  readonly expansion: string;
  readonly uses: number;
}

/** A self-extracting script, proved to unpack to exactly the text it was made from. */
export interface Packed {
  readonly code: string;
  /** The length of `code` in UTF-8. */
  readonly bytes: number;
  /** Empty when the text is smallest left as it is. */
  readonly rules: readonly Rule[];
  readonly unpackerBytes: number;
  /** The share of the file that each UTF-16 unit of the text costs. With `unpackerBytes` they add up to `bytes`. */
  readonly costs: readonly number[];
}
