import type { Locator } from '../parse.ts';
import { Constants } from './constants.ts';
import type { Edit } from './edits.ts';
import { dissolveEnums } from './enums.ts';
import { findHints, type FoundHints } from './hint-calls.ts';
import type { Syntax } from './syntax.ts';

export interface Reading extends FoundHints {
  readonly enumEdits: readonly Edit[];
}

/** Finds a bundle's enums and hints. The enums come first, since a hint may take one of their members. */
export function readBundle(syntax: Syntax, usedNumbers: ReadonlySet<number>, locate: Locator): Reading {
  const constants = new Constants(syntax, true);
  const enumEdits = dissolveEnums(syntax, constants);
  return { enumEdits, ...findHints({ syntax, constants, locate }, usedNumbers) };
}
