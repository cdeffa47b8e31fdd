/** Red, green and blue. A channel may pass 255 here: it is clamped when it becomes a pixel. */
export type Colour = readonly number[];

export const BLUE: Colour = [0, 200, 215];
export const SAND: Colour = [252, 235, 190];
export const GREEN: Colour = [105, 210, 0];
export const GREY: Colour = [255, 255, 255];
export const SKY: Colour = [225, 240, 255];

/** Multiplies each channel by `brightness` and truncates it. */
export const shade = (colour: Colour, brightness: number): Colour =>
  colour.map((channel) => (channel * brightness) | 0);

export const blue = (brightness: number): Colour => shade(BLUE, brightness);
export const sand = (brightness: number): Colour => shade(SAND, brightness);
export const green = (brightness: number): Colour => shade(GREEN, brightness);
export const grey = (brightness: number): Colour => shade(GREY, brightness);

/** Steps through blue, sand, green and grey once for each unit of `phase`. */
export const cycle = (phase: number): Colour => [BLUE, SAND, GREEN, GREY][Math.floor(4 * phase) & 3];
