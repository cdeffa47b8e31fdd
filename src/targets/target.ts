import type { CompressorName } from '../compress/compressors.ts';
import type { Host } from '../js/analysis/host.ts';
import type { Frame } from './page/frame.ts';

export interface RuleBreak {
  readonly rule: 'outer-page' | 'camera' | 'network' | 'syntax' | 'shim-name' | 'delivery';
  readonly message: string;
  /** Where in the checked text the rule is broken. */
  readonly offset: number;
}

/** Something that breaks no rule, and may still go wrong in the contest's page. */
export interface Caution {
  readonly message: string;
  readonly offset: number;
}

export interface PageOptions {
  /**
   * A script to run before the shim. It is sent `shimready` just before the entry starts, and `shimstarted` after.
   * A page of its own sends neither.
   */
  readonly prelude?: string;
  /**
   * Runs the code as a plain global script, which is what a source means, and with no trial run. A reference is not
   * what gets submitted.
   */
  readonly isReference?: boolean;
  /** Shows the site's start button when the entry seems to make sound. */
  readonly waitsForClick?: boolean;
  readonly title?: string;
}

export type SizeUnit = 'bytes' | 'code points';

/** A program as a venue that may start it late wants it. */
export interface Start {
  /** Code may have been added at its end, but no offset has moved. */
  readonly code: string;
  /** Why it must start while its page loads, as the end of "because…". The offset is -1 if the markup is the cause. */
  readonly early?: Caution;
}

/** A packed program, before it has the form that a venue takes. */
export interface Payload {
  /** A script that is `text` or unpacks to it, or else a whole page. */
  readonly file: Uint8Array;
  readonly isPage?: boolean;
  readonly text: string;
  /** Elements that must be in the body before the text runs. A page has them already. */
  readonly markup?: string;
}

/** A venue: what an entry finds there, what may be handed in, and the page that it runs in. */
export interface Target extends Host {
  /** As `--contest` takes it. */
  readonly name: string;
  readonly title: string;
  /** The entry is `NAME.js`, `NAME.html` or `NAME.frag`. With `html` it is a page of its own, and no shim starts it. */
  readonly extension: 'js' | 'html' | 'frag';
  /** What `measure` counts. */
  readonly unit: SizeUnit;
  /** The size limit, as `measure` counts. */
  readonly budget: number;
  /** Those that it allows. The first is the likeliest to win. */
  readonly compressors: readonly CompressorName[];
  readonly mayFetchItself?: boolean;
  /** For a venue whose entry is a page: the same venue, with this markup round the script. */
  inFrame?(frame: Frame): Target;
  /** For a venue whose compressors may start a program once its page has loaded. */
  start?(code: string, sourceThrows: boolean): Start;
  /** The file to hand in. */
  assemble(payload: Payload): Uint8Array;
  /** The script in a file. */
  scriptOf(file: Uint8Array): string;
  /** A file's size as the judges count it. */
  measure(file: Uint8Array): number;
  /** What a program does that the rules forbid. Golfing does not change this, so it is given the readable code. */
  checkSource(code: string): RuleBreak[];
  /** What golfing should have removed. */
  checkText(text: string): RuleBreak[];
  /** Bytes that would not reach the judges as they are. */
  checkFile(file: Uint8Array): RuleBreak[];
  cautions(text: string): Caution[];
  /** The document in which a file, or a reference, runs. */
  page(content: Uint8Array, options: PageOptions): string | Uint8Array;
  /** The entry as its venue shows it, in one file that opens from disk. An entry that is a page has none. */
  playerPage?(name: string, file: Uint8Array): string;
}
