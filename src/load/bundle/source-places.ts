import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { SourcePlace } from '../../base/errors.ts';
import { type LineTable, lineTable } from '../../base/lines.ts';

/** Leads from a bundle's offsets back to its sources. */
export class SourcePlaces {
  readonly lines: LineTable;
  /** The text of each file that gave code. */
  readonly sources: ReadonlyMap<string, string>;
  private readonly map: TraceMap;

  constructor(code: string, sourceMap: string) {
    this.lines = lineTable(code);
    this.map = new TraceMap(sourceMap);
    const { resolvedSources, sourcesContent } = this.map;
    this.sources = new Map(resolvedSources.map((file, index) => [file, sourcesContent?.[index] ?? '']));
  }

  at(offset: number): SourcePlace | undefined {
    const position = this.lines.positionOf(offset);
    const before = originalPositionFor(this.map, position);
    const found =
      before.source === null ? originalPositionFor(this.map, { ...position, bias: LEAST_UPPER_BOUND }) : before;
    return found.source === null ? undefined : { file: found.source, line: found.line, column: found.column };
  }

  /** The name that rollup replaced at this offset, if it did. */
  replacedName(offset: number): string | undefined {
    return originalPositionFor(this.map, this.lines.positionOf(offset)).name ?? undefined;
  }
}
