import { shortestAttribute } from '../../base/html-attribute.ts';
import type { Unit } from '../analysis/unit.ts';

/** What the page must hold before the program runs. The last canvas is left open, which hides whatever follows it. */
export function markupOf({ traits, canvases }: Unit): string {
  const tags = canvases.map(({ id, attributes }) => {
    const written = Object.entries({ id, ...attributes }).map(([name, value]) => shortestAttribute(name, value));
    return `<canvas ${written.join(' ')}>`;
  });
  return (traits.ownPage?.markup ?? '') + tags.join('</canvas>');
}
