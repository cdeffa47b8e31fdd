import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';

/** A faded copy of the first picture, with every pixel that differs in the second marked in red. */
export function differenceImage(first: Buffer, second: Buffer): Buffer {
  const [one, other] = [PNG.sync.read(first), PNG.sync.read(second)];
  const { width, height } = one;
  const difference = new PNG({ width, height });
  pixelmatch(one.data, other.data, difference.data, width, height, { threshold: 0, includeAA: true });
  return PNG.sync.write(difference);
}
