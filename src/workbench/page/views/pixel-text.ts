import { html, type TemplateResult } from 'lit-html';

/** Seven rows of five pixels, each row a digit in base 32. */
const GLYPHS: Readonly<Record<string, string>> = {
  0: 'ehjlphe',
  1: '4c4444e',
  2: 'eh1248v',
  3: 'u11e11u',
  4: '26aiv22',
  5: 'vgu11he',
  6: '68guhhe',
  7: 'v124888',
  8: 'ehhehhe',
  9: 'ehhf12c',
  '-': '000e000',
  k: 'hikokih',
  i: 'e44444e',
  l: 'ggggggv',
  o: 'ehhhhhe',
  g: 'ehgnhhf',
  f: 'vgguggg',
};
const ADVANCE = 6;

/** A square with a gap around it, as a piece of an SVG path. */
export const cell = (x: number, y: number): string => `M${x} ${y}h.84v.84h-.84z`;

/** Digits, or the product's name, in the same cells as the byte map. */
export function pixelText(text: string): TemplateResult {
  const path = [...text].flatMap((character, index) =>
    [...GLYPHS[character]].flatMap((row, y) =>
      [0, 1, 2, 3, 4].filter((x) => parseInt(row, 32) & (16 >> x)).map((x) => cell(index * ADVANCE + x, y)),
    ),
  );
  return html`<svg class="pixels" viewBox="0 0 ${text.length * ADVANCE - 1} 7" aria-hidden="true">
      <path d=${path.join('')} /></svg
    ><span class="unseen">${text}</span>`;
}
