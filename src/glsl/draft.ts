/** One draft for a script and its shaders, or for a shader alone. */
import type { ScriptDraft } from '../js/print/draft.ts';
import type { Embedding } from '../js/print/printer.ts';
import type { Choices } from '../text/choices.ts';
import type { Draft, Pieces, Slot } from '../text/draft.ts';
import { namePiece, type Piece, tokenPiece } from '../text/pieces.ts';
import { ALPHABET, RESERVED } from './lower/slots.ts';
import type { Placeholders } from './placeholders.ts';
import { Printer } from './print/printer.ts';
import { printShader, SPACING } from './print/shader.ts';
import type { Shader } from './shader.ts';

type OpenSlot = Slot & { conflicts: number[]; forbidden: string[] };

/** The script's slots, then the shaders'. What is linked by name has one slot, whoever names it. */
function joinSlots(
  scriptSlots: readonly Slot[],
  shaders: readonly Shader[],
  lookups: readonly string[],
): { slots: Slot[]; links: Map<string, number>; indices: number[][] } {
  const added: OpenSlot[] = [];
  const add = (slot: Slot): number => scriptSlots.length + added.push({ ...slot, conflicts: [], forbidden: [] }) - 1;
  const at = (index: number): OpenSlot => added[index - scriptSlots.length];
  const links = new Map<string, number>();
  const linkTo = (name: string): number => {
    const given = name.length === 1 ? name : undefined;
    if (!links.has(name))
      links.set(name, add({ key: `glsl:${name}`, conflicts: [], alphabet: ALPHABET, forbidden: [], given }));
    return links.get(name)!;
  };
  lookups.forEach(linkTo);
  const indices = shaders.map(({ slots }) =>
    slots.list.map((slot) => (slot.link === undefined ? add(slot) : linkTo(slot.link))),
  );
  shaders.forEach(({ slots }, shader) =>
    slots.list.forEach(({ conflicts, forbidden }, own) => {
      const slot = at(indices[shader][own]);
      slot.conflicts.push(...conflicts.map((other) => indices[shader][other]));
      slot.forbidden.push(...forbidden);
    }),
  );
  for (const index of links.values()) {
    const slot = at(index);
    slot.conflicts = [...new Set([...slot.conflicts, ...links.values()])].filter((other) => other !== index);
    slot.forbidden.push(...RESERVED);
  }
  return { slots: [...scriptSlots, ...added], links, indices };
}

const hintKeysOf = (shaders: readonly Shader[]): string[] =>
  shaders.flatMap(({ unit }) => unit.nodes.flatMap((node) => (node.kind === 'hint' ? node.key : [])));

export function loneDraft(shader: Shader): Draft {
  const { slots, indices } = joinSlots([], [shader], []);
  const toPieces = (choices: Choices): Pieces => {
    const medium = { choices, slotIndices: indices[0], lineBreak: '\n', token: tokenPiece };
    return {
      root: printShader(new Printer(shader.unit, shader.slots, medium)),
      pickKeys: new Set(hintKeysOf([shader])),
    };
  };
  return { slots, reservedNames: [], spacing: SPACING, toPieces };
}

/** The script's draft, with the shaders' pieces inside its strings. Shaders may take any of the script's names. */
export function joinedDraft(script: ScriptDraft, shaders: readonly Shader[], placeholders: Placeholders): Draft {
  const { pattern, firstCode, lookups } = placeholders;
  const { slots, links, indices } = joinSlots(script.slots, shaders, lookups);
  const toPieces = (choices: Choices): Pieces => {
    const embedding: Embedding = {
      pattern,
      pieceFor(placeholder, token): Piece {
        const index = placeholder.charCodeAt(0) - firstCode;
        if (index >= shaders.length) return namePiece(links.get(lookups[index - shaders.length])!);
        const medium = { choices, slotIndices: indices[index], lineBreak: '\\n', token };
        return printShader(new Printer(shaders[index].unit, shaders[index].slots, medium));
      },
    };
    const { root, pickKeys } = script.toPieces(choices, embedding);
    return { root, pickKeys: new Set([...pickKeys, ...hintKeysOf(shaders)]) };
  };
  return { ...script, slots, spacing: SPACING, toPieces };
}
