/** Splits a source file into runs of one colour. */
import { classHighlighter, highlightTree } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { tokenise } from '../glsl/read/tokens.ts';
import { isShaderFile } from '../load/bundle/shader-files.ts';
import { looksLikeGlsl } from '../load/shaders/glsl-text.ts';
import type { Token } from './protocol.ts';

type Run = Pick<Token, 'text' | 'kind'>;

const typescript = parser.configure({ dialect: 'ts' });

const GLSL_TYPE = /^(void|bool|u?int|float|[biu]?vec\d|mat\d(x\d)?|[iu]?sampler\w+)$/;
const GLSL_KEYWORDS = new Set(
  (
    'attribute break case const continue default discard do else flat for highp if in inout layout lowp mediump out ' +
    'precision return struct switch uniform varying while'
  ).split(' '),
);

/** Heat belongs on words, so spaces get runs of their own. */
const plainRuns = (text: string): Run[] => text.split(/(\s+)/).map((part) => ({ text: part, kind: '' }));

function glslRuns(text: string): Run[] {
  const runs: Run[] = [];
  const addGap = (gap: string): number => runs.push({ text: gap, kind: gap.trim() ? 'tok-comment' : '' });
  let done = 0;
  for (const { text: word, kind, offset, end } of tokenise(text)) {
    addGap(text.slice(done, offset));
    const colour = GLSL_TYPE.test(word) ? 'tok-typeName' : GLSL_KEYWORDS.has(word) ? 'tok-keyword' : '';
    runs.push({ text: text.slice(offset, end), kind: kind === 'number' ? 'tok-number' : colour });
    done = end;
  }
  addGap(text.slice(done));
  return runs;
}

function scriptRuns(source: string): Run[] {
  const tree = typescript.parse(source);
  const runs: Run[] = [];
  let done = 0;
  highlightTree(tree, classHighlighter, (from, to, kind) => {
    let string = tree.resolveInner(from, 1);
    if (string.name === 'Escape') string = string.parent!;
    const text = source.slice(from, to);
    const isGlsl = kind.startsWith('tok-string') && looksLikeGlsl(source.slice(string.from, string.to));
    runs.push(...plainRuns(source.slice(done, from)), ...(isGlsl ? glslRuns(text) : [{ text, kind }]));
    done = to;
  });
  return [...runs, ...plainRuns(source.slice(done))];
}

/** The runs of each line. */
export function highlight(file: string, source: string): Run[][] {
  const lines: Run[][] = [[]];
  for (const { text, kind } of isShaderFile(file) ? glslRuns(source) : scriptRuns(source)) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)!.push({ text: part, kind });
    }
  }
  return lines;
}
