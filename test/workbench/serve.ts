import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { CLI } from '../cli/run.ts';

/** Starts `kilogolf view`, and ends it with the test. */
export function spawnWorkbench(cwd, args) {
  const command = [CLI, 'view', '--no-open', '--json', ...args];
  const child = spawn(process.execPath, command, { cwd });
  const exited = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const stop = () => (child.kill('SIGINT'), exited);
  onTestFinished(stop);
  return {
    stop,
    exited,
    errors: () => errors,
    url: async () => JSON.parse(await Promise.race([once(child.stdout, 'data'), exited.then(() => errors)])).url,
  };
}
