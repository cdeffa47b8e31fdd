import { fromBytes } from '../../pack/bytes.ts';
import type { Draft, Slot } from './draft.ts';
import { statementList } from './lists.ts';
import { LETTERS } from './name-table.ts';
import { chooseNames } from './naming.ts';
import type { Piece } from './pieces.ts';
import { Printer } from './printer.ts';
import { MARK_SIZE, MARK_VARIABLE, Renderer } from './render.ts';
import { survey } from './survey.ts';
import type { Spelling } from './types.ts';
import { Variables } from './variables.ts';

/** A draft as pieces, with a value for every variable. */
export class Layout {
  readonly variables: Variables;
  readonly root: Piece;
  readonly renderer: Renderer;
  readonly choiceKeys: ReadonlySet<string>;

  constructor(
    readonly draft: Draft,
    remembered?: Spelling,
  ) {
    const { ids, choiceKeys } = survey(draft.tree);
    this.choiceKeys = choiceKeys;
    this.variables = new Variables(draft.slots.length, remembered?.forms ?? {});
    this.root = statementList(new Printer(this.variables, ids), draft.tree.body, true);
    this.renderer = new Renderer(this.variables.values);
    this.name((slot) =>
      remembered && Object.hasOwn(remembered.names, slot.key) ? remembered.names[slot.key] : slot.given,
    );
  }

  /** Names the slots afresh, granting the wishes that can be granted. */
  name(wish: (slot: Slot) => string | undefined): void {
    const { renderer, draft } = this;
    const { values, slotCount } = this.variables;
    if (slotCount === 0) return;
    values.fill(0, 0, slotCount);
    const bytes = this.render();
    const fixedBytes = new Int32Array(256);
    const uses = new Int32Array(slotCount);
    for (let at = 0; at < bytes.length; at++) fixedBytes[bytes[at]]++;
    for (let mark = 0; mark < renderer.marked; mark += MARK_SIZE) {
      const variable = renderer.marks[mark + MARK_VARIABLE];
      if (variable >= slotCount) continue;
      uses[variable]++;
      fixedBytes[LETTERS.charCodeAt(0)]--;
    }
    chooseNames(draft.slots, { uses, fixedBytes }, wish).forEach((name, slot) => (values[slot] = name));
  }

  /** The program in UTF-8, good until the next rendering. */
  render(): Uint8Array {
    return this.renderer.renderAll(this.root);
  }
}

/** Prints a draft quickly: short forms and likely names, or the remembered ones wherever they still apply. */
export const printDraft = (draft: Draft, remembered?: Spelling): string =>
  fromBytes(new Layout(draft, remembered).render());
