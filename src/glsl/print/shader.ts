import { SPACING as SCRIPT_SPACING } from '../../js/print/spacing.ts';
import type { Spacing } from '../../text/draft.ts';
import type { Piece } from '../../text/pieces.ts';
import type { Unit } from '../analysis/unit.ts';
import type { Slots } from '../lower/slots.ts';
import { PRECISION_WORDS, precisionKeyOf } from '../tree/types.ts';
import { struct } from './declarations.ts';
import type { Printer } from './printer.ts';
import { statementList } from './statements.ts';

const [BACKSLASH, LETTER_N] = [...'\\n'].map((character) => character.charCodeAt(0));

/** GLSL's tokens run together just where JavaScript's do. In a string, `\n` is no end of a word. */
export const SPACING: Spacing = {
  mayRunTogether: SCRIPT_SPACING.mayRunTogether,
  runsTogether: (bytes, length, token) =>
    !(bytes[length - 1] === LETTER_N && bytes[length - 2] === BACKSLASH) &&
    SCRIPT_SPACING.runsTogether(bytes, length, token),
};

/** The precision keys of all that is declared. An expression with no such operand takes the default too. */
function findPrecisions(slots: Slots, unit: Unit): Set<string | undefined> {
  const types = unit.nodes.flatMap((node) => {
    if (node.kind === 'function') return [node.returns, ...node.parameters.map(({ type }) => type)];
    return node.kind === 'declare' ? node.variable.type : 'type' in node ? node.type : [];
  });
  return new Set(
    [...types, ...slots.structs.flatMap(({ fields }) => fields!.map(({ type }) => type))].map(precisionKeyOf),
  );
}

export function printShader(printer: Printer): Piece {
  const { unit, slots, medium } = printer;
  const { directives, defaults, statedDefaults, pageWords, origin } = unit.traits;
  const lines = directives.map((tokens) => printer.joinAll(tokens));
  const used = unit.fact(findPrecisions, slots);
  // A page's own code goes on under the shader's defaults.
  const precisions = statedDefaults
    .filter((key) => pageWords || used.has(key))
    .map((key) => printer.join('precision', PRECISION_WORDS[defaults.get(key)!], key, ';'));
  return printer.from(
    origin,
    pageWords && lines.length > 0 ? medium.lineBreak : '',
    ...lines.flatMap((line) => [line, medium.lineBreak]),
    ...precisions,
    ...slots.structs.map((type) => struct(printer, type)),
    statementList(printer, unit.root),
  );
}
