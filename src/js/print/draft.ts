import type { Draft } from '../../text/draft.ts';
import type { Lowered } from '../lower/lower.ts';
import { statementList } from './lists.ts';
import { Printer } from './printer.ts';
import { SPACING } from './spacing.ts';
import { survey } from './survey.ts';

/** The draft that prints a lowered program. */
export function draftOf({ tree, slots, reservedNames, markup }: Lowered): Draft {
  return {
    slots,
    reservedNames,
    markup,
    spacing: SPACING,
    toPieces(choices) {
      const { ids, pickKeys } = survey(tree);
      return { root: statementList(new Printer(choices, ids), tree.body, true), pickKeys };
    },
  };
}
