import { SAND } from '../colour.ts';
import { distance, noise, siteValue } from '../fields.ts';
import { cell, type Shader } from '../shader.ts';

/** Every point takes the shade of the nearest of a hundred random sites. Nothing else in any scene is random. */
export const voronoiCells: Shader = (point) => cell(0, SAND, siteValue(point));

/** The distance to that site is dark at each centre and bright along the borders. */
export const distanceField: Shader = (point) => cell(0, SAND, distance(point));

/** A soft bell on every site, all added up, gives smooth noise from the same pass. */
export const cheapNoise: Shader = (point) => cell(0, SAND, noise(point));
