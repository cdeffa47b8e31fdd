/** The places where reading has to leave a whole program, or all of its globals, as they are. */
import type { GiveUp } from '../../text/steps.ts';
import type { Node } from '../tree/nodes.ts';

/** Something in the code, and a clause that says what it does. */
export interface Cause {
  readonly node: Node;
  readonly clause: string;
}

const CONSEQUENCES = {
  text: 'the text is packed as it stands',
  structure: 'all names and all structure are kept',
  globals: 'all globals keep their names and declarations',
  declarations: 'every variable is declared',
};

export const because = (clause: string, node: Node | undefined): Cause[] => (node ? [{ node, clause }] : []);

/** One give-up for each kind of cause, at its first place. */
export const giveUpsOf = (kept: keyof typeof CONSEQUENCES, causes: readonly Cause[]): GiveUp[] =>
  causes
    .filter((cause) => causes.find(({ clause }) => clause === cause.clause) === cause)
    .map(({ node, clause }) => ({ reason: `${CONSEQUENCES[kept]}, because ${clause}`, offset: node.origin ?? 0 }));
