import { blue, cycle, green, grey, sand } from '../terrain/index.ts';
import { fromTemplate, part } from './dom.ts';

const STEPS = 256;

/** Draws each colour function from 0 to 1. */
export function mountRamps(root: HTMLElement): void {
  for (const [name, colourAt] of Object.entries({ blue, sand, green, grey, cycle })) {
    const ramp = root.appendChild(fromTemplate('ramp'));
    const image = new ImageData(STEPS, 1);
    for (let step = 0; step < STEPS; step++) image.data.set([...colourAt(step / STEPS), 255], step * 4);
    part(ramp, 'name').textContent = `${name}(0…1)`;
    const canvas = Object.assign(part<HTMLCanvasElement>(ramp, 'canvas'), { width: STEPS, height: 1 });
    canvas.getContext('2d')!.putImageData(image, 0, 0);
  }
}
