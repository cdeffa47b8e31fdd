import type { Shader } from '../shader.ts';
import * as basics from './basics.ts';
import * as biomes from './biomes.ts';
import * as elements from './elements.ts';
import * as indirection from './indirection.ts';
import * as landscape from './landscape.ts';
import * as samples from './samples.ts';
import * as surfaces from './surfaces.ts';

/** Every scene by name, in teaching order. Reading this table keeps all of them in a bundle. */
export const SCENES = {
  'voronoi-cells': samples.voronoiCells,
  'distance-field': samples.distanceField,
  'cheap-noise': samples.cheapNoise,
  'flat-green': basics.flatGreen,
  'noise-hills': basics.noiseHills,
  'colour-bands': basics.colourBands,
  'banded-hills': basics.bandedHills,
  'coloured-bowls': basics.colouredBowls,
  'tiled-noise': basics.tiledNoise,
  octaves: basics.octaves,
  moire: basics.moire,
  'smooth-hills': basics.smoothHills,
  pits: basics.pits,
  peaks: basics.peaks,
  cones: basics.cones,
  'eased-quad': basics.easedQuad,
  'eased-cubic': basics.easedCubic,
  'eased-quart': basics.easedQuart,
  'eased-quint': basics.easedQuint,
  zones: indirection.zones,
  'fine-zones': indirection.fineZones,
  indirection: indirection.indirection,
  'indirection-difference': indirection.indirectionDifference,
  'coarse-indirection': indirection.coarseIndirection,
  'double-indirection': indirection.doubleIndirection,
  cypress: elements.cypress,
  fir: elements.fir,
  hardwood: elements.hardwood,
  'round-tree': elements.roundTree,
  bush: elements.bush,
  rock: elements.rock,
  building: elements.building,
  'square-towers': elements.squareTowers,
  'rough-ground': elements.roughGround,
  'octave-ground': elements.octaveGround,
  water: surfaces.water,
  'short-grass': surfaces.shortGrass,
  'tall-grass': surfaces.tallGrass,
  pebbles: surfaces.pebbles,
  sand: surfaces.fineSand,
  soil: surfaces.soil,
  snow: surfaces.snow,
  'tree-canopy': surfaces.treeCanopy,
  'fir-stand': surfaces.firStand,
  'fir-forest': biomes.firForest,
  boulders: biomes.boulders,
  'hardwood-groves': biomes.hardwoodGroves,
  dunes: biomes.dunes,
  islands: biomes.islands,
  swell: biomes.swell,
  'rocky-ground': biomes.rockyGround,
  city: biomes.city,
  blocks: biomes.blocks,
  'green-hills': biomes.greenHills,
  lake: biomes.lake,
  'dark-lake': biomes.darkLake,
  'patchy-canopy': biomes.patchyCanopy,
  'lily-pond': biomes.lilyPond,
  grassland: biomes.grassland,
  landscape: landscape.landscape,
} satisfies Record<string, Shader>;

export type SceneName = keyof typeof SCENES;
