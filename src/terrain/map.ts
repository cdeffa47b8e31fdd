import { SAND } from './colour.ts';
import type { Point } from './sampler.ts';
import { cell, type Cell, type Shader } from './shader.ts';
import { type Lighting, lightRow, ORBIT_LIGHTING } from './shading.ts';

/** A square of terrain, `extent` units and `resolution` cells along each side. */
export interface MapArea {
  readonly centre: Point;
  readonly extent: number;
  readonly resolution: number;
}

/** Whole rows of lit terrain. A row has one x and rising y. */
export interface MapRows {
  readonly heights: Float32Array<ArrayBuffer>;
  /** Red, green, blue and alpha for each cell. */
  readonly colours: Uint8ClampedArray<ArrayBuffer>;
}

/** Lit terrain for full-size views. The cell in row `i` and column `j` is number `i * resolution + j`. */
export interface TerrainMap extends MapArea, MapRows {}

const BEDROCK_BRIGHTNESS = 0.8;

const allocate = (cells: number): MapRows => ({
  heights: new Float32Array(cells),
  colours: new Uint8ClampedArray(cells * 4),
});

function checkArea({ centre, extent, resolution }: MapArea): void {
  if (!Number.isInteger(resolution) || resolution < 1) {
    throw new RangeError(`A map's resolution must be a whole number above 0, not ${resolution}.`);
  }
  if (!(extent > 0) || ![extent, ...centre].every(Number.isFinite)) {
    throw new RangeError(
      `A map needs a finite centre and an extent above 0, not (${centre.join(', ')}) and ${extent}.`,
    );
  }
}

/** Row number `index` of an area, unlit. Ground below height 0 is cut off as flat sand. */
function sampleRow(shader: Shader, { centre, extent, resolution }: MapArea, index: number): Cell[] {
  const cellWidth = extent / resolution;
  const x = centre[0] - extent / 2 + index * cellWidth;
  const row: Cell[] = [];
  for (let column = 0; column < resolution; column++) {
    const here = shader([x, centre[1] - extent / 2 + column * cellWidth]);
    row.push(here.height < 0 ? cell(0, SAND, BEDROCK_BRIGHTNESS) : here);
  }
  return row;
}

/** Generates and lights `count` rows from row `first`. Rows are independent, so workers can share a map out. */
export function makeRows(shader: Shader, area: MapArea, lighting: Lighting, first: number, count: number): MapRows {
  checkArea(area);
  const { heights, colours } = allocate(count * area.resolution);
  let next = 0;
  for (let index = first; index < first + count; index++) {
    for (const { height, colour } of lightRow(
      sampleRow(shader, area, index),
      lighting,
      area.extent / area.resolution,
    )) {
      heights[next] = height;
      colours[next * 4] = colour[0];
      colours[next * 4 + 1] = colour[1];
      colours[next * 4 + 2] = colour[2];
      colours[next * 4 + 3] = 255;
      next++;
    }
  }
  return { heights, colours };
}

/** Generates and lights a whole map. */
export const makeMap = (shader: Shader, area: MapArea, lighting = ORBIT_LIGHTING): TerrainMap => ({
  ...area,
  ...makeRows(shader, area, lighting, 0, area.resolution),
});

/** A flat, transparent map, to be filled by `placeRows`. */
export function emptyMap(area: MapArea): TerrainMap {
  checkArea(area);
  return { ...area, ...allocate(area.resolution ** 2) };
}

export function placeRows(map: TerrainMap, rows: MapRows, first: number): void {
  map.heights.set(rows.heights, first * map.resolution);
  map.colours.set(rows.colours, first * map.resolution * 4);
}

/** Where a point lies, in cells from the map's first corner, with the map repeating in every direction. */
export function mapPosition({ centre, extent, resolution }: MapArea, point: Point): Point {
  const along = (axis: number): number => {
    const turns = (point[axis] - centre[axis]) / extent + 0.5;
    return ((turns - Math.floor(turns)) * resolution) % resolution;
  };
  return [along(0), along(1)];
}

/** The height of the cell at a point, with the map repeating in every direction. */
export function heightAt(map: TerrainMap, point: Point): number {
  const [row, column] = mapPosition(map, point);
  return map.heights[Math.floor(row) * map.resolution + Math.floor(column)];
}
