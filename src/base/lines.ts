import type { SourcePlace } from './errors.ts';

export interface LineTable {
  positionOf(offset: number): { line: number; column: number };
  offsetOf(line: number, column: number): number | undefined;
}

/** Converts many positions of one text quickly. Lines end at line feeds only, as they do in a source map. */
export function lineTable(text: string): LineTable {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    positionOf(offset) {
      const index = starts.findLastIndex((start) => start <= offset);
      return { line: index + 1, column: offset - starts[index] };
    },
    offsetOf: (line, column) => (line - 1 in starts ? starts[line - 1] + column : undefined),
  };
}

export function placeInText(file: string, text: string, offset: number): SourcePlace {
  return { file, ...lineTable(text).positionOf(offset) };
}
