import { installCamera } from './camera.ts';
import { installClock } from './clock.ts';
import { confine } from './confine.ts';
import { watchFaults } from './faults.ts';
import { createHasher } from './hash.ts';
import { meterDrawing } from './meter.ts';
import { createPlayer } from './player.ts';
import { seedRandom } from './random.ts';
import { recordSound } from './sound.ts';

/** The functions that run in an entry's page. They travel as text, so each may use only its arguments and globals. */
export const PAGE_PARTS = {
  confine,
  createHasher,
  createPlayer,
  installCamera,
  installClock,
  meterDrawing,
  recordSound,
  seedRandom,
  watchFaults,
};

export type PageParts = typeof PAGE_PARTS;
