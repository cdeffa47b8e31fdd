import { COLOUR_PROPERTIES, DRAWING_METHODS, GRADIENT_METHODS, words } from './builtins.ts';

/** The members that a 2D context has in every browser. */
export const CONTEXT_KEYS: ReadonlySet<string> = new Set([
  ...DRAWING_METHODS,
  ...GRADIENT_METHODS,
  ...COLOUR_PROPERTIES,
  ...words(
    'font textAlign textBaseline lineWidth lineCap lineJoin lineDashOffset miterLimit globalAlpha measureText ' +
      'globalCompositeOperation shadowBlur shadowOffsetX shadowOffsetY createImageData getImageData',
  ),
]);
