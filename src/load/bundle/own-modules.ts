import { join } from 'node:path';
import { packageRoot } from '../../base/package.ts';
import { contestNames } from '../../targets/targets.ts';

export const OWN_SOURCE: string = join(packageRoot, 'src');
export const HINTS_FILE: string = join(OWN_SOURCE, 'hints.ts');

/** An entry gets kilogolf's modules from source, so that they cost the same bytes by whichever path they come. */
export const OWN_MODULES: ReadonlyMap<string, string> = new Map([
  ['kilogolf', HINTS_FILE],
  ['kilogolf/hints', HINTS_FILE],
  ['kilogolf/terrain', join(OWN_SOURCE, 'terrain', 'index.ts')],
  ['kilogolf/terrain/seed', join(OWN_SOURCE, 'terrain', 'seed.ts')],
  ...[...contestNames, 'shaders'].map(
    (name) => [`kilogolf/${name}`, join(OWN_SOURCE, 'targets', 'globals', 'empty.js')] as const,
  ),
]);
