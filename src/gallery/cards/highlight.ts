import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser } from '@lezer/javascript';

const typescript = parser.configure({ dialect: 'ts' });

/** Fills an element with coloured source, in the classes that the editor uses too. */
export function showSource(element: HTMLElement, source: string): void {
  const newLine = (): HTMLElement => element.appendChild(document.createElement('div'));
  let line = newLine();
  highlightCode(
    source,
    typescript.parse(source),
    classHighlighter,
    (textContent, className) => line.append(Object.assign(document.createElement('span'), { textContent, className })),
    () => (line = newLine()),
  );
}
