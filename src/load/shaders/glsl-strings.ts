/** The strings of a bundle that hold GLSL: where each of their characters came from, and their hints. */
import type { AnyNode } from 'acorn';
import type { SourcePlace } from '../../base/errors.ts';
import { lineTable, placeInText } from '../../base/lines.ts';
import type { Span } from '../../base/span.ts';
import { joinTexts, textAt, type TracedText, traceLiteral } from '../../base/traced-text.ts';
import { functionsOf, type NamedSpan } from '../../glsl/read/outline.ts';
import type { Hint } from '../../js/read/source.ts';
import { isShaderFile } from '../bundle/shader-files.ts';
import type { SourcePlaces } from '../bundle/source-places.ts';
import { numberHolders } from '../hint-keys.ts';
import { findGlslHints } from './glsl-hints.ts';
import { looksLikeGlsl, significantText } from './glsl-text.ts';

/** What stands between two quotes, or between two of a template's expressions. */
interface Stretch extends Span {
  readonly text: string;
}

interface GlslString extends TracedText {
  readonly node: AnyNode;
  readonly stretches: readonly Stretch[];
  readonly functions: readonly NamedSpan[];
  /** Given if the string is all of this file. */
  readonly file: string | undefined;
}

function stretchesOf(node: AnyNode): Stretch[] {
  if (node.type === 'TemplateLiteral')
    return node.quasis.map(({ start, end, value }) => ({ start, end, text: value.cooked ?? value.raw }));
  const isString = node.type === 'Literal' && typeof node.value === 'string';
  return isString ? [{ start: node.start + 1, end: node.end - 1, text: node.value as string }] : [];
}

export class GlslStrings {
  private readonly strings: GlslString[];

  constructor(
    private readonly code: string,
    nodes: readonly AnyNode[],
    private readonly places: SourcePlaces,
  ) {
    this.strings = nodes.flatMap((node) => this.read(node) ?? []);
  }

  /** Their spans are in the bundle. */
  hints(moduleAt: (offset: number) => string, entryFile: string): Hint[] {
    const found = this.strings.flatMap(({ node, text, origins }) =>
      findGlslHints(text, (index) => this.placeAt(origins[index]) ?? entryFile).map(
        ({ owner, start, end, options }) => ({
          holder: `${moduleAt(node.start)}:glsl ${owner}`,
          hint: { start: origins[start], end: origins[end - 1] + 1, options },
        }),
      ),
    );
    const keys = numberHolders(found.map(({ holder }) => holder));
    return found.map(({ hint }, index) => ({ key: keys[index], ...hint }));
  }

  /** What counts, in a fingerprint, of each string that is a shader's file. */
  significantTexts(): Map<AnyNode, string> {
    return new Map(this.strings.flatMap(({ node, file, text }) => (file ? [[node, significantText(text)]] : [])));
  }

  private functionAt(offset: number): string | undefined {
    const string = this.holding(offset);
    const index = string?.origins.findLastIndex((origin) => origin <= offset) ?? -1;
    return string?.functions.find(({ start, end }) => start <= index && index < end)?.name;
  }

  /** A source map knows only where a string starts. */
  placeAt(offset: number): SourcePlace | undefined {
    const string = this.holding(offset);
    const start = string && this.places.at(string.node.start);
    if (!string || !start) return undefined;
    const source = this.places.sources.get(start.file)!;
    const placeOf = (at: number): SourcePlace => ({
      ...placeInText(start.file, source, at),
      function: this.functionAt(offset),
    });
    if (string.file)
      return placeOf(
        Math.max(
          0,
          string.origins.findLastIndex((origin) => origin <= offset),
        ),
      );
    let found = lineTable(source).offsetOf(start.line, start.column) ?? 0;
    for (const stretch of string.stretches) {
      found = source.indexOf(this.code.slice(stretch.start, stretch.end), found);
      if (found < 0) break;
      if (offset <= stretch.end) return placeOf(found + offset - stretch.start);
      found += stretch.end - stretch.start;
    }
    return undefined;
  }

  private holding(offset: number): GlslString | undefined {
    return this.strings.find(({ stretches }) => stretches.some(({ start, end }) => start <= offset && offset <= end));
  }

  private read(node: AnyNode): GlslString | undefined {
    const stretches = stretchesOf(node);
    if (stretches.length === 0) return undefined;
    const traced = joinTexts(
      stretches.flatMap(({ start, end, text }, index) => [
        textAt(index > 0 ? '_' : '', start),
        traceLiteral(text, this.code.slice(start, end), start),
      ]),
    );
    const { file = '' } = this.places.at(node.start) ?? {};
    const isFile = isShaderFile(file) && this.places.sources.get(file) === traced.text;
    if (!isFile && !looksLikeGlsl(traced.text)) return undefined;
    return { ...traced, node, stretches, functions: functionsOf(traced.text), file: isFile ? file : undefined };
  }
}
