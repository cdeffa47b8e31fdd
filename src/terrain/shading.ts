import { cell, type Cell } from './shader.ts';

export interface Lighting {
  /** The sun's angle above the horizon, in radians. It shines along the rows, toward rising y. */
  readonly elevation: number;
  /** The share of sunlight that a cell in shadow keeps: 1 turns shadows off. */
  readonly shadowLight: number;
  /** The light that reaches every cell. */
  readonly ambient: number;
}

const SUNLIGHT = 0.7;
const NOTEBOOK_ELEVATION = Math.PI / 4.5;

export const ORBIT_LIGHTING: Lighting = { elevation: NOTEBOOK_ELEVATION, shadowLight: 0.2, ambient: 0.3 };
export const FLIGHT_LIGHTING: Lighting = { elevation: NOTEBOOK_ELEVATION, shadowLight: 0.2, ambient: 0.4 };

/** The notebook's shading of one row: slope light from both neighbours, wrapping at the ends, and cast shadows. */
export function lightRow(row: readonly Cell[], lighting: Lighting, cellWidth = 1): Cell[] {
  let shadowLine = 0;
  return row.map((here, y) => {
    const fall = row[(y + row.length - 1) % row.length].height - row[(y + 1) % row.length].height;
    let light = SUNLIGHT * Math.max(0, Math.sin(lighting.elevation - Math.atan(fall / (2 * cellWidth))));
    if (here.height < shadowLine) light *= lighting.shadowLight;
    else shadowLine = here.height;
    shadowLine -= cellWidth * Math.tan(lighting.elevation);
    return cell(here.height, here.colour, light + lighting.ambient);
  });
}
