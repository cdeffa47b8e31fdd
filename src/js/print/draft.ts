import type { Choices } from '../../text/choices.ts';
import type { Draft, Pieces } from '../../text/draft.ts';
import type { Lowered } from '../lower/lower.ts';
import { statementList } from './lists.ts';
import { type Embedding, Printer } from './printer.ts';
import { SPACING } from './spacing.ts';
import { survey } from './survey.ts';

export interface ScriptDraft extends Draft {
  toPieces(choices: Choices, embedding?: Embedding): Pieces;
}

/** The draft that prints a lowered program. */
export function draftOf({ tree, slots, reservedNames, markup }: Lowered): ScriptDraft {
  return {
    slots,
    reservedNames,
    markup,
    spacing: SPACING,
    toPieces(choices, embedding) {
      const { ids, pickKeys } = survey(tree);
      return { root: statementList(new Printer(choices, ids, embedding), tree.body, true), pickKeys };
    },
  };
}
