import type { Host } from '../analysis/host.ts';

/** A place where the author allows any of several expressions. */
export interface Hint {
  /** Names the hint across edits: module, function and ordinal. */
  readonly key: string;
  /** The span of the code that holds the first option. */
  readonly start: number;
  readonly end: number;
  /** Source text of each allowed expression. The first is the author's own. */
  readonly options: readonly string[];
}

/** A program to optimise, and all that is known about where it runs. */
export interface Source {
  /**
   * A `module` is a bundle's top-level statements, with no import, export or wrapper. A `script` is any sloppy script.
   * A `shader` is GLSL that is an entry by itself.
   */
  readonly code: string;
  readonly kind: 'module' | 'script' | 'shader';
  /** Where each source file starts in `code`, in order, so that decisions survive edits to other files. */
  readonly modules: readonly { readonly name: string; readonly start: number }[];
  readonly hints: readonly Hint[];
  readonly host: Host;
  /** Whether to spend a few bytes to keep hot code fast. */
  readonly speedGuard: boolean;
  /** Whether a context's methods may get short names, which depend on the browser's version. */
  readonly hashMethods?: boolean;
  /** The source was seen to throw, so nothing may be assumed not to. */
  readonly sourceThrows?: boolean;
  /** Rewrites to leave out, for finding the one at fault after a mismatch. */
  readonly withoutRewrites?: readonly string[];
}
