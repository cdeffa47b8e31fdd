import { Choices } from './choices.ts';
import { Piece } from './pieces.ts';

/** A variable or property whose name is free to choose. */
export interface Slot {
  /** Stays the same across rewrites and unrelated edits. */
  readonly key: string;
  /** Slots that must not have the same name. Symmetric. */
  readonly conflicts: readonly number[];
  /** The letters that its name may be made of, besides digits. */
  readonly alphabet: string;
  /** Names this slot must not have. */
  readonly forbidden: readonly string[];
  /** The position, if this is a parameter. Parameters in the same position pack best under one name. */
  readonly parameterIndex?: number;
  /** The name in the input, when that was one character. A tuned script's names are a good start. */
  readonly given?: string;
  /** It may be read before it is set, and that must throw. */
  readonly startsUnset?: boolean;
}

export const mayBeNamed = ({ alphabet, forbidden }: Slot, name: string): boolean =>
  !forbidden.includes(name) && [...name].every((character) => alphabet.includes(character) || /\d/.test(character));

/** Where a language needs a space between two tokens. */
export interface Spacing {
  /** Whether a token that starts with `next` might run together with what ends in `last`. */
  mayRunTogether(last: number, next: number): boolean;
  /** Settles such a case, given the last `MARGIN` of the `length` bytes written so far. */
  runsTogether(bytes: Uint8Array, length: number, token: Uint8Array): boolean;
}

export interface Pieces {
  readonly root: Piece;
  /** The keys of the choices that the caller wants to hear of, such as a hint's. */
  readonly pickKeys: ReadonlySet<string>;
}

/** A program, in any language, whose structure is settled and whose spelling is still open. */
export interface Draft {
  readonly slots: readonly Slot[];
  /** Names the unpacker must leave alone. It may use the name of any slot that is set before it is read. */
  readonly reservedNames: readonly string[];
  /** Elements that the page must hold, in the place of code that made them. */
  readonly markup?: string;
  readonly spacing: Spacing;
  /** The program as pieces. The choices that they meet are added to `choices`. */
  toPieces(choices: Choices): Pieces;
}

/** A value for all that a draft leaves open, as plain JSON. It holds no code. */
export interface Spelling {
  /** Each slot's name, by its key. */
  readonly names: Readonly<Record<string, string>>;
  /** The option taken, wherever that is not the first. */
  readonly forms: Readonly<Record<string, number>>;
}
