import { html } from 'parse5';
import { shortestAttribute } from '../../base/html-attribute.ts';
import { elementsOf, parsePage } from '../../targets/page/html.ts';
import { isHandler } from './markup-code.ts';
import { earlyHandlerIn } from './scripts.ts';

/** Any other handler on the body may be the window's, which has another scope. */
const OF_BODY_ITSELF = /^on(click|dblclick|wheel|key|mouse|pointer|touch)/;
/** What a handler finds in its scope, before the globals. */
const SCOPE = 'with(document)with(this.form??{})with(this)';

/** A page with no script, with its longest handler moved into one. Undefined if it has none to move. */
export function hoistHandler(source: string): string | undefined {
  const page = parsePage(source);
  const handlers = elementsOf(page).flatMap(({ tagName, attrs, namespaceURI, sourceCodeLocation }) =>
    attrs.flatMap(({ name, value }) => {
      const location = sourceCodeLocation?.attrs?.[name];
      const isOfElement = isHandler({ name }) && (tagName !== 'body' || OF_BODY_ITSELF.test(name));
      return location && isOfElement && value.trim() && !/<\/script|<!--/i.test(value)
        ? [{ name, value, location, parameter: namespaceURI === html.NS.SVG ? 'evt' : 'event' }]
        : [];
    }),
  );
  const [longest] = handlers.sort((one, other) => other.value.length - one.value.length);
  if (!longest || source.includes('$h')) return undefined;
  const { name, value, location, parameter } = longest;
  const call = shortestAttribute(name, 'return $h.call(this,event)');
  const changed = `${source.slice(0, location.startOffset)}${call} ${source.slice(location.endOffset)}`;
  const script = `<script>function $h(${parameter}){${SCOPE}{${value}\n}}</script>`;
  const doctypeEnd = page.childNodes.find((node) => 'publicId' in node)?.sourceCodeLocation?.endOffset ?? 0;
  const at = earlyHandlerIn(elementsOf(page)) ? doctypeEnd : changed.trimEnd().length;
  return changed.slice(0, at) + script + changed.slice(at);
}
