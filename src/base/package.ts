import { fileURLToPath } from 'node:url';

/** Where kilogolf itself is installed. This file is two folders down, in both `src/` and `lib/`. */
export const packageRoot: string = fileURLToPath(new URL('../..', import.meta.url));
