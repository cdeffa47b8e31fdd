import type { SourcePlace } from '../base/errors.ts';
import type { Span } from '../base/span.ts';
import type { Hint, Source } from '../js/read/source.ts';

/** The option taken for each hint, by key. A hint that is left out keeps the author's value. */
export type Picks = Readonly<Record<string, number>>;

/** An entry's source, read and ready for the optimiser. */
export interface Program extends Pick<Source, 'code' | 'kind' | 'modules'> {
  readonly name: string;
  /** The entry's own file. */
  readonly path: string;
  /** Every file that was read. */
  readonly files: readonly string[];
  /** The text of each file that gave code. */
  readonly sources: ReadonlyMap<string, string>;
  /** Changes with the code, but not with its comments or layout. */
  readonly fingerprint: string;
  readonly hints: readonly Hint[];
  /** What other tools would start from: the bundle as rollup shakes it, or the script. */
  readonly plain: string;
  /** The page that was given to `pack`, if it could be handed in as it is. */
  readonly givenPage?: { readonly file: Uint8Array; readonly fetchesItself: boolean };
  /** The full-size script that the entry must behave like. */
  reference(picks?: Picks): string;
  /** The parts of `reference(picks)` that provably nothing uses, and that the entry therefore lacks. In order. */
  unusedInReference(picks?: Picks): readonly Span[];
  /** The source of an offset in `code`. */
  locate(offset: number): SourcePlace | undefined;
  /** The source of a position in the reference. Lines count from 1 and columns from 0. */
  locateInReference(line: number, column: number): SourcePlace | undefined;
}
