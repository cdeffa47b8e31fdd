/** Puts what a driver says of a shader at the line of the source that it means. */
import type { SourcePlace } from '../base/errors.ts';
import { lineTable } from '../base/lines.ts';
import { linesOf, tokenise } from '../glsl/read/tokens.ts';
import type { ShaderFault } from './check.ts';
import type { Program } from './program.ts';
import type { Finding } from './report.ts';

/** Later errors are mostly echoes of the first. */
const MOST_ERRORS_OF_A_SHADER = 3;
/** Any less that is alike may be so by chance. */
const SHORTEST_MATCH = 6;
const ERROR_LINE = /^ERROR: (?:\d+:(\d+|\?) ?: )?(?:'(.*?)' : *)?(.*)$/gm;
const INTERFACE_WORDS = ['attribute', 'varying', 'uniform', 'in', 'out'];

/** The shader may have been put together at run time, so this looks for the place in the code that is most like it. */
function placeOf(program: Program, shader: string, offset: number): SourcePlace | undefined {
  const { code } = program;
  let [best, longest] = [-1, SHORTEST_MATCH - 1];
  for (let at = code.indexOf(shader[offset]); at >= 0; at = code.indexOf(shader[offset], at + 1)) {
    let [after, before] = [1, 0];
    while (offset + after < shader.length && code[at + after] === shader[offset + after]) after++;
    while (before < offset && code[at - before - 1] === shader[offset - before - 1]) before++;
    if (before + after > longest) [best, longest] = [at, before + after];
  }
  return program.locate(best);
}

function compileFindings(program: Program, { log, sources: [shader] }: ShaderFault): Finding[] {
  const [lines, tokens] = [lineTable(shader), tokenise(shader)];
  const errors = [...log.replaceAll('\0', '').matchAll(ERROR_LINE)].slice(0, MOST_ERRORS_OF_A_SHADER);
  if (errors.length === 0) return [{ message: `A shader does not compile: ${log.trim()}` }];
  return errors.map(([, line, word, problem]) => {
    const onLine = tokens.filter(({ offset }) => lines.positionOf(offset).line === Number(line));
    const { offset = 0 } = onLine.find(({ text }) => text === word) ?? onLine[0] ?? tokens[0] ?? {};
    return {
      message: `A shader does not compile: ${word ? `'${word}': ` : ''}${problem.trim()}`,
      place: placeOf(program, shader, offset),
    };
  });
}

/** A linker gives no line, but often names a variable. */
function linkFinding(program: Program, { log, sources }: ShaderFault): Finding {
  const named = new Set(tokenise(log).flatMap(({ kind, text }) => (kind === 'word' ? text : [])));
  const shaders = sources.toReversed().map((shader) => ({ shader, tokens: tokenise(shader) }));
  const mentions = shaders.flatMap(({ shader, tokens }) =>
    linesOf(tokens)
      .filter((line) => line.some(({ text }) => INTERFACE_WORDS.includes(text)))
      .flatMap((line) => line.filter(({ text }, index) => named.has(text) && /^[;,[]$/.test(line[index + 1]?.text)))
      .map(({ offset }) => ({ shader, offset })),
  );
  const [{ shader, offset } = { shader: '', offset: 0 }] = [
    ...mentions,
    ...shaders.flatMap(({ shader: each, tokens: [first] }) => (first ? { shader: each, offset: first.offset } : [])),
  ];
  return {
    message: `The shaders do not link: ${log.replaceAll('\0', '').trim().replaceAll('\n', ' ')}`,
    place: shader ? placeOf(program, shader, offset) : undefined,
  };
}

export const shaderFindings = (program: Program, faults: readonly ShaderFault[]): Finding[] =>
  faults.flatMap((fault) =>
    fault.stage === 'compile' ? compileFindings(program, fault) : linkFinding(program, fault),
  );
