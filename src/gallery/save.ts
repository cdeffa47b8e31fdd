import type { TerrainMap } from '../terrain/index.ts';

export function savePng(canvas: HTMLCanvasElement, name: string): void {
  Object.assign(document.createElement('a'), { href: canvas.toDataURL('image/png'), download: `${name}.png` }).click();
}

/** A map from above, one pixel to a cell: black is height 0 and white is its highest point. */
export function heightPicture({ heights, resolution }: TerrainMap): HTMLCanvasElement {
  const top = heights.reduce((most, height) => Math.max(most, height), 0) || 1;
  const image = new ImageData(resolution, resolution);
  heights.forEach((height, index) => {
    // A map's rows have one x each, so they are the picture's columns.
    const offset = ((index % resolution) * resolution + Math.floor(index / resolution)) * 4;
    image.data.fill((255 * height) / top, offset, offset + 3);
    image.data[offset + 3] = 255;
  });
  const canvas = Object.assign(document.createElement('canvas'), { width: resolution, height: resolution });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}
