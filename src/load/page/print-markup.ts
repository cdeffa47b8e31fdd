/** Writes a parsed page in few bytes. The parser itself says which tags may be left out. */
import { type DefaultTreeAdapterTypes as Html, parse, serialize } from 'parse5';
import { shortestAttribute } from '../../base/html-attribute.ts';

const VOID = /^(area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr)$/;
const RAW_TEXT = /^(script|style|xmp|iframe|noembed|noframes|noscript|plaintext)$/;
const IMPLIED = /^(html|head|body|tbody|colgroup)$/;
const END_IMPLIED = /^(html|head|body|tbody|colgroup|thead|tfoot|tr|td|th|p|li|dt|dd|option|optgroup)$/;

export interface Token {
  readonly text: string;
  readonly node: Html.Node;
  readonly isEnd?: boolean;
  readonly mayBeImplied?: boolean;
}

function textOf(node: Html.TextNode): string {
  const { value, parentNode } = node;
  const parent = parentNode as Html.Element;
  if (RAW_TEXT.test(parent.tagName) && parent.namespaceURI.endsWith('xhtml')) return value;
  const escaped = value
    .replace(/&(?=[#\w]|$)/g, '&amp;')
    .replace(/<(?![ \d=])/g, '&lt;')
    .replaceAll('\r', '&#13;');
  // The parser drops a line feed at the start of these.
  const isFirstLine = /^(pre|textarea|listing)$/.test(parent.tagName) && parent.childNodes[0] === node;
  return isFirstLine && value.startsWith('\n') ? `\n${escaped}` : escaped;
}

function doctypeOf({ mode }: Html.Document, { publicId, systemId }: Html.DocumentType): string {
  if (mode === 'quirks') return '';
  return mode === 'no-quirks' ? '<!doctypehtml>' : `<!doctypehtml public"${publicId}""${systemId}">`;
}

function tokensOf(node: Html.Node): Token[] {
  if ('value' in node) return [{ text: textOf(node), node }];
  if ('data' in node) return [{ text: `<!--${node.data}-->`, node }];
  if ('publicId' in node) return [{ text: doctypeOf(node.parentNode as Html.Document, node), node }];
  const inner = ('content' in node ? node.content : node).childNodes.flatMap(tokensOf);
  if (!('tagName' in node)) return inner;
  const { tagName, attrs } = node;
  const attributes = attrs.map(
    ({ prefix, name, value }) => ` ${shortestAttribute(prefix ? `${prefix}:${name}` : name, value)}`,
  );
  const start = {
    text: `<${tagName}${attributes.join('')}>`,
    node,
    mayBeImplied: IMPLIED.test(tagName) && attrs.length === 0,
  };
  const end = { text: `</${tagName}>`, node, isEnd: true, mayBeImplied: END_IMPLIED.test(tagName) };
  return VOID.test(tagName) && node.namespaceURI.endsWith('xhtml') ? [start] : [start, ...inner, end];
}

export const joinTokens = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join('');

const meaningOf = (page: Html.Document): string =>
  page.mode + serialize({ ...page, childNodes: page.childNodes.filter((node) => 'tagName' in node) });

/** Undefined for a tree that only mistaken markup gives, and no plain markup can give again. */
export function printMarkup(page: Html.Document): Token[] | undefined {
  const meaning = meaningOf(page);
  const meansTheSame = (tokens: readonly Token[]): boolean => meaningOf(parse(joinTokens(tokens))) === meaning;
  let tokens = tokensOf(page);
  if (!meansTheSame(tokens)) return undefined;
  for (const token of tokens.filter(({ mayBeImplied }) => mayBeImplied).reverse()) {
    const fewer = tokens.filter((other) => other !== token);
    if (meansTheSame(fewer)) tokens = fewer;
  }
  return tokens;
}
