import { cycle, GREEN, SAND } from '../colour.ts';
import { distance, distanceSquared, interpolate, noise, siteValue } from '../fields.ts';
import type { Point } from '../sampler.ts';
import { cell, type Cell, ease, type Shader } from '../shader.ts';

/** The smallest shader there is: one height and one colour, wherever you ask. */
export const flatGreen: Shader = () => cell(0, GREEN);

/** Noise used as height makes hills, which rise where the sites crowd together. */
export const noiseHills: Shader = (point) => cell(100 * noise(point), SAND);

/** The same noise picks a colour instead, and draws its own contour map. */
export const colourBands: Shader = (point) => cell(0, cycle(3 * noise(point)));

/** With height and colour from one field, the bands follow the slopes. */
export const bandedHills: Shader = (point) => cell(100 * noise(point), cycle(3 * noise(point)));

/** Squared distance hollows out a bowl round each site, and the site picks its glaze. */
export const colouredBowls: Shader = (point) => cell(50 * distanceSquared(point), cycle(3 * siteValue(point)));

/** At scale 4 the table repeats four times each way, without a seam. */
export const tiledNoise: Shader = (point) => cell(15 * noise(point, 4), SAND);

/** Smaller, fainter copies of the noise roughen the hills and hide the repetition. */
export const octaves: Shader = (point) => cell(100 * noise(point) + 15 * noise(point, 2) + 5 * noise(point, 4), SAND);

/** Below scale 1 neighbours share a table cell, and the light picks out the steps. */
export const moire: Shader = (point) => cell(200 * noise(point, 1 / 4), SAND);

/** Blending the four nearest table cells irons those steps out. */
export const smoothHills: Shader = (point) => cell(200 * interpolate(noise, point, 1 / 4), SAND);

/** Distance as height sinks a funnel at every site. */
export const pits: Shader = (point) => cell(80 * distance(point), SAND);

/** Turned over, the funnels are a range of sharp peaks. */
export const peaks: Shader = (point) => cell(80 * (1 - distance(point)), SAND);

/** Steeper sides part the peaks into cones, and what falls below zero becomes bare ground. */
export const cones: Shader = (point) => cell(80 * (1 - 5 * distance(point)), GREEN, 0.3);

const easedHills = (point: Point, power: number): Cell =>
  cell(110 * ease(power, noise(point, 1 / 2)) + 10 * noise(point, 3), SAND);

/** An S-curve flattens the lowlands and the summits, and steepens what lies between. */
export const easedQuad: Shader = (point) => easedHills(point, 2);

/** At the third power the lowlands spread into plains. */
export const easedCubic: Shader = (point) => easedHills(point, 3);

/** At the fourth the hills turn into plateaus. */
export const easedQuart: Shader = (point) => easedHills(point, 4);

/** At the fifth little is left but two levels and a cliff. */
export const easedQuint: Shader = (point) => easedHills(point, 5);
