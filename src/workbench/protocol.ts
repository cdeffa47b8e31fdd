// What the server tells the page, and what the page and an entry's frame tell each other.
import type { Rule } from '../compress/compressor.ts';
import type { Row } from '../pipeline/attribution.ts';
import type { InputEvent, Verdict } from '../pipeline/check.ts';
import type { Fault } from '../verify/page/faults.ts';

/** Something wrong, with the source line where that is known. */
export interface Notice {
  readonly message: string;
  readonly place?: { readonly file: string; readonly line: number; readonly column: number; readonly text: string };
}

/** The smallest file so far. Its scripts are named by ids, which the stage and `locate` routes take. */
export interface PackedState {
  readonly revision: number;
  readonly bytes: number;
  readonly stockBytes?: number;
  /** The change since the save before, between sizes that had the same effort. */
  readonly change?: number;
  readonly script: string;
  /** The reference with this file's picks for the hints. */
  readonly reference: string;
  readonly ruleBreaks: readonly Notice[];
}

export interface CheckState {
  /** The packed script that was checked. */
  readonly script: string;
  readonly verdict: Verdict | 'checking' | 'unchecked';
  readonly notice: Notice;
  readonly hasMismatch: boolean;
  /** The time reached and the share of branches run, as the table shows them. */
  readonly seen?: { readonly time: string; readonly share: string; readonly isWhole: boolean };
  /** Sentences on what the check missed, and on exceptions in the source. */
  readonly notes: readonly string[];
}

export interface EntryState {
  readonly name: string;
  readonly contest: string;
  /** That of the file to hand in. */
  readonly extension: string;
  /** Whether the venue takes the entry as pasted text, as Dwitter does. */
  readonly isPasted?: boolean;
  readonly budget: number;
  /** Counts the saves that bundled. */
  readonly revision: number;
  /** The script id of the latest source that bundled. */
  readonly reference?: string;
  /** Why the latest save does not build. */
  readonly error?: Notice;
  readonly packed?: PackedState;
  /** Given while a search runs, or waits its turn. */
  readonly search?: { readonly effort: string; readonly fraction?: number };
  /** The sizes found since the last save. */
  readonly history: readonly number[];
  readonly check?: CheckState;
  /** The revision that the thumbnail shows. */
  readonly thumbnail?: number;
}

export interface WorkbenchState {
  readonly entries: readonly EntryState[];
  /** The entry that the command named, or else the first. */
  readonly first: string;
  /** Why the entries or their settings cannot be read. */
  readonly error?: Notice;
}

export interface Token {
  readonly text: string;
  /** The highlighter's classes. */
  readonly kind: string;
  readonly bytes: number;
}

export interface Breakdown {
  readonly rows: readonly Row[];
  /** The entry's own file comes first. */
  readonly files: readonly { readonly name: string; readonly lines: readonly (readonly Token[])[] }[];
  /** Each character of the golfed text, with the index of its file and its line. */
  readonly golfed: readonly { readonly text: string; readonly bytes: number; readonly from?: [number, number] }[];
  readonly rules: readonly Rule[];
}

/** Asks a frame to play this input and then one frame. */
export type StepRequest = readonly InputEvent[];

/** A frame sends one of these after start-up, and one for each request. */
export interface StepReply {
  readonly ms: number;
  readonly callbacks: number;
  /** The first exception since the last reply. */
  readonly thrown?: Fault;
}
