import { type Colour, GREY, shade } from './colour.ts';
import { nearestSite, siteValue } from './fields.ts';
import type { Point } from './sampler.ts';

/** One column of terrain. */
export interface Cell {
  readonly height: number;
  readonly colour: Colour;
}

/** A terrain: the cell at every point. */
export type Shader = (point: Point) => Cell;

export const cell = (height: number, colour: Colour, brightness = 1): Cell => ({
  height,
  colour: shade(colour, brightness),
});

/** No height and no colour: stacking it changes nothing. On its own it is black. */
export const NOTHING: Cell = { height: 0, colour: [0, 0, 0] };

/** The taller of two cells; the first, on a tie. */
export const higher = (first: Cell, second: Cell): Cell => (second.height > first.height ? second : first);

/** The tallest of any number of cells; the first, on a tie. */
export const highest = (...cells: [Cell, ...Cell[]]): Cell => cells.reduce(higher);

/** Lifts a cell by `height`. */
export const raise = (base: Cell, height: number): Cell => cell(base.height + height, base.colour);

/** Multiplies a cell's height. */
export const scaleHeight = (base: Cell, factor: number): Cell => cell(base.height * factor, base.colour);

/** Puts `top` on `base`. Its colour shows wherever it has any height. */
export const stack = (base: Cell, top: Cell): Cell =>
  cell(base.height + top.height, top.height > 0 ? top.colour : base.colour);

/** The tallest cover standing on ground of the given height, or the water where there is one and it is higher still. */
export function layers(ground: number, water: Cell | undefined, ...covers: [Cell, ...Cell[]]): Cell {
  const land = raise(highest(...covers), ground);
  return water ? higher(land, water) : land;
}

/** Floods everything at or below `level`, which becomes height 0. */
export const sea = (land: Cell, level: number, colour: Colour): Cell =>
  land.height > level ? raise(land, -level) : cell(0, colour);

/** Keeps `cover` in about `share` of the ragged zones at `scale`, and leaves flat white between them. */
export const patches = (point: Point, cover: Cell, scale: number, share: number): Cell =>
  siteValue(nearestSite(point), scale) < share ? cover : cell(0, GREY);

/** 0 below 0.3, 1 above 0.4, and linear between. */
export const ramp = (value: number): number => Math.min(1, Math.max(0, value * 10 - 3));

/** An S-curve from 0 to 1, steeper in the middle for a higher `power`. */
export const ease = (power: number, value: number): number =>
  value < 0.5 ? (2 * value) ** power / 2 : 1 - (2 - 2 * value) ** power / 2;
