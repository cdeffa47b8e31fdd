/** A text whose characters each know where they stand in the source. */
export interface TracedText {
  readonly text: string;
  /** For each UTF-16 unit of the text, its offset in the source. */
  readonly origins: readonly number[];
}

/** One character of a string as it is written: an escape, or itself. */
const WRITTEN_CHARACTER = /\\(?:u\{(\w+)\}|u\w{4}|x\w\w|[0-3][0-7]{0,2}|[4-7][0-7]?|([\n\u2028\u2029])|[^])|[^]/g;

export const textAt = (text: string, origin: number): TracedText => ({
  text,
  origins: Array(text.length).fill(origin),
});

/** The value of a JavaScript string, given how it is written between its quotes and where that starts. */
export function traceLiteral(text: string, written: string, start: number): TracedText {
  if (written === text) return { text, origins: Array.from({ length: text.length }, (_, index) => start + index) };
  const origins = [...written.matchAll(WRITTEN_CHARACTER)].flatMap(({ index, 1: codePoint, 2: lineBreak }) =>
    Array<number>(lineBreak ? 0 : parseInt(codePoint, 16) > 0xffff ? 2 : 1).fill(start + index),
  );
  // A string inside a string of code is written with two layers of escapes.
  return origins.length === text.length ? { text, origins } : textAt(text, start);
}

export const joinTexts = (parts: readonly TracedText[]): TracedText => ({
  text: parts.map(({ text }) => text).join(''),
  origins: parts.flatMap(({ origins }) => origins),
});

export const sliceText = ({ text, origins }: TracedText, start: number, end?: number): TracedText => ({
  text: text.slice(start, end),
  origins: origins.slice(start, end),
});

export const trimText = (whole: TracedText): TracedText =>
  sliceText(whole, whole.text.length - whole.text.trimStart().length, whole.text.trimEnd().length);
