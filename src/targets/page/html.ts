import { type DefaultTreeAdapterTypes as Html, parse } from 'parse5';

export const parsePage = (page: string): Html.Document => parse(page, { sourceCodeLocationInfo: true });

/** In the order of the document. A template's content is inert, and left out. */
export function elementsOf(parent: Html.ParentNode): Html.Element[] {
  return parent.childNodes.flatMap((node) => ('tagName' in node ? [node, ...elementsOf(node)] : []));
}

/** These elements, and all in the templates among them, which code can bring into the page. */
export function withTemplates(elements: readonly Html.Element[]): Html.Element[] {
  return elements.flatMap((element) => [
    element,
    ...('content' in element ? withTemplates(elementsOf((element as Html.Template).content)) : []),
  ]);
}

export const attributeOf = ({ attrs }: Html.Element, name: string): string | undefined =>
  attrs.find((attribute) => attribute.name === name)?.value;

export const textIn = ({ childNodes }: Html.Element): string =>
  childNodes.map((node) => ('value' in node ? node.value : '')).join('');

/** The longest piece of code in a page: that of a script element, or of a handler. */
export function longestCode(page: string): string {
  return elementsOf(parse(page))
    .flatMap((element) => [
      ...(element.tagName === 'script' ? [textIn(element)] : []),
      ...element.attrs.filter(({ name }) => name.startsWith('on')).map(({ value }) => value),
    ])
    .reduce((longest, code) => (code.length > longest.length ? code : longest), '');
}
