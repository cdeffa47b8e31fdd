import { isAbsolute, relative } from 'node:path';

export interface SourcePlace {
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 0. */
  readonly column: number;
  /** The nearest named function around the place. */
  readonly function?: string;
}

/** A path as the user would type it. */
export function showPath(path: string): string {
  const fromHere = isAbsolute(path) ? relative(process.cwd(), path) : path;
  return fromHere === '' || fromHere.startsWith('..') ? path : fromHere;
}

export function showPlace(place: SourcePlace): string {
  return `${showPath(place.file)}:${place.line}:${place.column + 1}`;
}

/** Bad usage or input. The message is complete by itself: a stack trace would add nothing. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly place: SourcePlace | undefined;

  /** @param where A place in a file, or just the file. */
  constructor(
    readonly problem: string,
    readonly where?: SourcePlace | string,
  ) {
    const prefix = typeof where === 'string' ? showPath(where) : where && showPlace(where);
    super(prefix ? `${prefix}: ${problem}` : problem);
    this.place = typeof where === 'string' ? undefined : where;
  }
}

/** A fault in kilogolf itself, met while it worked on sound input. `cause` has the stack. */
export class CompilerError extends Error {
  override readonly name: string = 'CompilerError';

  constructor(file: string, cause: unknown) {
    const advice = 'Your code is not at fault: please report this. Another --seed, or --no-recipe, may get round it.';
    super(`kilogolf crashed while optimising ${showPath(file)} (${cause}). ${advice}`, { cause });
  }
}

/** The code cannot be golfed as asked, because of what stands at `offset`. */
export class GolfError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** No browser could be found or started, or a lone script hung or crashed in it. The message is for the user. */
export class BrowserError extends Error {}
