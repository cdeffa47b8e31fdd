import type { AnyNode } from 'acorn';
import { applyEdits, type Edit } from './edits.ts';
import { findRenamed, functionNameEdits, renamingEdits, restorable } from './renamed.ts';
import type { SourcePlaces } from './source-places.ts';
import { keyOf, type Syntax } from './syntax.ts';
import { findUnused, type Unused } from './unused.ts';

/** A bundle without its unused code. Spaces fill the gaps, so an offset means the same in both. */
export interface Shaken {
  readonly code: string;
  readonly unused: Unused;
  /** What gives functions the author's names: in the whole bundle, and in `code`. */
  readonly wholeNameEdits: readonly Edit[];
  readonly nameEdits: readonly Edit[];
}

/** Whether the node spells `name` as a key, or as a string that may become one. */
function spellsName(node: AnyNode): boolean {
  if (node.type === 'Literal') return node.value === 'name';
  if (node.type === 'TemplateLiteral') return node.quasis[0].value.cooked === 'name';
  if (node.type === 'MemberExpression') return keyOf(node) === 'name';
  if (node.type !== 'ObjectPattern') return false;
  return node.properties.some(
    (each) =>
      each.type === 'Property' && (each.key.type === 'Identifier' ? each.key.name === 'name' : spellsName(each.key)),
  );
}

export function shake(code: string, syntax: Syntax, places: SourcePlaces): Shaken {
  const unused = findUnused(syntax);
  const renamed = findRenamed(syntax, places);
  const restored = restorable(renamed, syntax, unused);
  const padded = [...renamingEdits(restored), ...unused.removals].map((edit) => ({
    ...edit,
    text: edit.text.padEnd(edit.end - edit.start),
  }));
  const stillRenamed = new Map([...renamed].filter(([variable]) => !restored.has(variable)));
  // Keeping a name costs bytes, and one that no code asks for cannot be missed.
  const mayReadNames = syntax.nodes.some((node) => spellsName(node) && !unused.has(node));
  return {
    code: applyEdits(code, padded).toString(),
    unused,
    wholeNameEdits: functionNameEdits(renamed, syntax, unused),
    nameEdits: mayReadNames ? functionNameEdits(stillRenamed, syntax, unused) : [],
  };
}
