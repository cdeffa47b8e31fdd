import { generatedPositionFor, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import MagicString from 'magic-string';
import { lineTable } from '../../base/lines.ts';
import type { Span } from '../../base/span.ts';

/** New text for a span, which is empty for an insertion. */
export interface Edit extends Span {
  readonly text: string;
}

/** Offsets before and after editing. All of an edit's text stands for the start of what it replaced. */
export interface OffsetMap {
  toEdited(offset: number): number;
  toOriginal(offset: number): number;
}

/** An edit that lies inside another is dropped with the rest of that span. */
export function applyEdits(original: string, edits: readonly Edit[]): MagicString {
  const edited = new MagicString(original);
  const size = ({ start, end }: Edit): number => end - start;
  const replacements = edits.filter((edit) => size(edit) > 0).sort((one, other) => size(one) - size(other));
  for (const { start, end, text } of replacements) edited.overwrite(start, end, text);
  // Last, since overwriting a span clears what was added at its ends.
  for (const { start, text } of edits.filter((edit) => size(edit) === 0)) edited.appendLeft(start, text);
  return edited;
}

export function offsetMap(edited: MagicString): OffsetMap {
  const source = 'original';
  const map = new TraceMap({ ...edited.generateDecodedMap({ hires: true }), version: 3, sources: [source] });
  const [before, after] = [lineTable(edited.original), lineTable(edited.toString())];
  return {
    toEdited(offset) {
      const { line, column } = generatedPositionFor(map, { source, ...before.positionOf(offset) });
      // The end of a line has no place in a source map.
      return after.offsetOf(line!, column!)! + (edited.original[offset] === '\n' ? 1 : 0);
    },
    toOriginal(offset) {
      const position = after.positionOf(offset);
      const left = originalPositionFor(map, position);
      const found = left.line === null ? originalPositionFor(map, { ...position, bias: LEAST_UPPER_BOUND }) : left;
      return found.line === null ? 0 : before.offsetOf(found.line, found.column)!;
    },
  };
}
