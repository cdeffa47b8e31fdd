/**
 * Dwitter's packing. `escape` writes a code point outside the first plane as `%uD8xx%uDCyy`. Taking out each `uD.`
 * leaves `%xx%yy`, which `unescape` reads as two characters.
 */
import { type AnyNode, parseExpressionAt } from 'acorn';

/** What the site looks for. It evaluates the group once, and puts the result in the place of the first match. */
export const PACKED_PART = /eval\((unescape\(escape`.+`\.replace\(.+\)\))\)/;

/** The first byte of each block of 256 surrogates. */
const HIGH_BLOCKS = [0xd8, 0xd9, 0xda, 0xdb];
const LOW_BLOCKS = [0xdc, 0xdd, 0xde, 0xdf];

/** What a template would read as something else, what the site's pattern stops at, and what a form or a file loses. */
const ESCAPES: Readonly<Record<string, string>> = {
  '`': '\\`',
  '\\': '\\\\',
  '\0': '\\0',
  '\n': '\\n',
  '\r': '\\r',
  '\u2028': '\\u2028',
  '\u2029': '\\u2029',
};

export interface Paired {
  readonly code: string;
  /** The code points that each UTF-16 unit of the text takes. The rest are the wrapper's. */
  readonly costs: readonly number[];
}

const digitOf = (block: number): string => (block & 15).toString(16).toUpperCase();

/** Blocks for the pairs that the text does not use itself, and a pattern that finds only those. */
function chooseBlocks(text: string): { high: number; low: number; pattern: string } | undefined {
  const used = new Set(Array.from({ length: text.length }, (_, index) => text.charCodeAt(index) >> 8));
  const [high, low] = [HIGH_BLOCKS, LOW_BLOCKS].map((blocks) => blocks.find((block) => !used.has(block)));
  if (high === undefined || low === undefined) return undefined;
  const isWide = [...used].some((block) => block >> 4 === 0xd);
  return { high, low, pattern: isWide ? `uD[${digitOf(high)}${digitOf(low)}]` : 'uD.' };
}

/** A character that has no partner, as the template holds it. */
function alone(character: string): string {
  const isHalf = /\p{Cs}/u.test(character);
  return isHalf ? `\\u${character.charCodeAt(0).toString(16)}` : (ESCAPES[character] ?? character);
}

/** Which character of a run stays alone, if one must. Only those at even places leave pairs on both sides. */
function oddOneOut(run: string): number {
  if (run.length % 2 === 0) return -1;
  for (let index = run.length - 1; index >= 0; index -= 2)
    if (/[!-~]/.test(run[index]) && !ESCAPES[run[index]]) return index;
  for (let index = run.length - 1; index >= 0; index -= 2) if (!ESCAPES[run[index]]) return index;
  return run.length - 1;
}

/** Undefined for an empty text, and for one whose emoji leave no block of surrogates free. */
export function pair(text: string): Paired | undefined {
  const blocks = chooseBlocks(text);
  if (!blocks || text === '') return undefined;
  const { high, low, pattern } = blocks;
  const costs: number[] = [];
  let payload = '';
  const addAlone = (character: string): void => {
    const written = alone(character);
    payload += written;
    costs.push(...Array<number>(character.length).fill([...written].length / character.length));
  };
  // oxlint-disable-next-line no-control-regex
  for (const [part, run] of text.matchAll(/([\0-\xff]+)|./gsu)) {
    if (!run) addAlone(part);
    const single = run ? oddOneOut(run) : -1;
    for (let index = 0; run && index < run.length; index++) {
      if (index === single) {
        addAlone(run[index]);
        continue;
      }
      payload += String.fromCharCode((high << 8) | run.charCodeAt(index), (low << 8) | run.charCodeAt(++index));
      costs.push(0.5, 0.5);
    }
  }
  return { code: `eval(unescape(escape\`${payload}\`.replace(/${pattern}/g,'')))`, costs };
}

function constantText(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'ArrayExpression') return node.elements.length === 0 ? '' : undefined;
  if (node?.type === 'TemplateLiteral')
    return node.expressions.length === 0 ? (node.quasis[0].value.cooked ?? undefined) : undefined;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The value of ``unescape(escape`…`.replace(pattern, text))``, when all three are written out. */
function valueOf(source: string): string | undefined {
  let outer: AnyNode;
  try {
    outer = parseExpressionAt(source, 0, { ecmaVersion: 'latest' });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  if (outer.end < source.length || outer.type !== 'CallExpression' || outer.callee.type !== 'Identifier')
    return undefined;
  const [replacing, ...spare] = outer.arguments;
  if (spare.length > 0 || replacing.type !== 'CallExpression' || replacing.arguments.length !== 2) return undefined;
  const { callee } = replacing;
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'TaggedTemplateExpression') return undefined;
  if (callee.object.tag.type !== 'Identifier' || source.slice(callee.object.end, callee.end) !== '.replace')
    return undefined;
  const [pattern, replacement] = replacing.arguments;
  const [payload, inserted] = [callee.object.quasi, replacement].map(constantText);
  const isPattern = pattern.type === 'Literal' && pattern.value instanceof RegExp;
  if (!isPattern || payload === undefined || inserted === undefined) return undefined;
  return unescape(escape(payload).replace(pattern.value as RegExp, inserted));
}

/** The text that the site would compile, found without running any of it. Undefined if that takes running it. */
export function unpair(code: string): string | undefined {
  const match = PACKED_PART.exec(code);
  if (!match) return code;
  const value = valueOf(match[1]);
  return value === undefined
    ? undefined
    : code.slice(0, match.index) + value + code.slice(match.index + match[0].length);
}
