import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../../src/base/package.ts';

export const CLI = join(packageRoot, 'lib/cli/main.js');

export function kilogolf(cwd: string, args: string[], input?: string) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd, input, encoding: 'utf8' });
}
