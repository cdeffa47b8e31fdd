import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where kilogolf itself is installed. This file is two folders down, in both `src/` and `lib/`. */
export const packageRoot: string = fileURLToPath(new URL('../..', import.meta.url));

export const packageVersion: string = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version;
