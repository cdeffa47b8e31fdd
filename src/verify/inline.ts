import { scriptLiteral } from '../contest/html.ts';

type PageFunction = (...values: never[]) => unknown;

/**
 * An expression that calls `main(parts, settings)` in a page.
 *
 * The functions travel as their source text, so each may use only its arguments and the page's globals.
 */
export function inlineCall<Parts extends object, Settings>(
  main: (parts: Parts, settings: Settings) => unknown,
  parts: Parts & Record<keyof Parts, PageFunction>,
  settings: Settings,
): string {
  const members = Object.entries(parts).map(([name, part]) => `${name}: ${part}`);
  // Run from source through tsx, functions carry calls to its `__name` helper.
  return `((__name) => (${main})({ ${members.join(', ')} }, ${scriptLiteral(settings)}))((named) => named)`;
}
