/** What the rewrites of JavaScript may rely on about the shaders that it draws with. */
import type { ShaderFacts } from '../js/analysis/traits.ts';
import { linesOf, tokenise } from './read/tokens.ts';

const PRECISION = '(?:(?:low|medium|high)p )?';
const [ZERO, ONE] = [0, 1].map((digit) => `(?:${digit}(?:\\.0*)?${digit ? '' : '|\\.0+'})`);

/** A whole vertex shader, as its tokens with a space after each, that only hands its one attribute on. */
const PASSES_CORNER = new RegExp(
  `^(?:precision ${PRECISION}\\w+ ; )*(?:layout \\( location = \\d+ \\) )?(?:attribute|in) ${PRECISION}vec[234] (\\w+) ; ` +
    `void main \\( (?:void )?\\) \\{ gl_Position = (?:\\1|vec4 \\( \\1 (?:\\. xyz? )?(?:, ${ZERO} )?, ${ONE} \\)) ; \\} $`,
);

function codeOf(text: string): string {
  const lines = linesOf(tokenise(text)).filter((line) => line[0].text !== '#' || line[1]?.text !== 'version');
  return lines.flatMap((line) => line.map((token) => `${token.text} `)).join('');
}

/** @param texts Every shader that the program has. */
export function shaderFactsOf(texts: readonly string[]): ShaderFacts {
  const shaders = texts.map(codeOf);
  const others = shaders.filter((code) => !PASSES_CORNER.test(code));
  return {
    seeOnlyCoverage:
      others.length < shaders.length && !others.some((code) => /\bgl_(Position|FrontFacing)\b/.test(code)),
    haveBooleans: shaders.some((code) => /\bbool\b/.test(code)),
  };
}
