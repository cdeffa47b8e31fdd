/**
 * What a shim's name holds. Nothing may be assumed of `other` or `locked`. A `locked` name cannot be set on the live
 * site, where it is the document, and does not exist in the shim that the site offers for download.
 */
export type ShimValue = 'canvas' | 'body' | 'context2d' | 'webgl' | 'document' | 'locked' | 'other';

/** What a program finds where it runs. */
export interface Host {
  /** The newest syntax allowed, as a year. */
  readonly ecmaVersion: number;
  /** The names the shim takes, and what each holds. */
  readonly globals: Readonly<Record<string, ShimValue>>;
}
