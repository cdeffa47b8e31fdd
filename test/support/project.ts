import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { onTestFinished } from 'vitest';
import { findEntries, loadProgram } from '../../src/index.ts';

/** A small picture whose colour and width can be changed. */
export const demo = (color = '#c33', width = '20') =>
  `const WIDTH: number = ${width};
for (let bar = 0; bar < 5; bar++) {
  c.fillStyle = '${color}';
  c.fillRect(bar * 30, 10, WIDTH, 20 + bar * 10);
}
`;

/** The least that still compares pixels. */
export const BRIEF_CHECK = { seeds: [1], frames: [0, 2], width: 160, height: 100 };

/** A temporary folder, with a space and an accent in its name, that lasts as long as the test. */
export function makeProject(files: Record<string, string | Buffer>) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'kilogolf tést-')));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const path = (name: string) => join(cwd, name);
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    cwd,
    path,
    write,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    load: async (spec = 'demo.ts') => loadProgram((await findEntries([spec], { cwd }))[0]),
  };
}

/** What a script passes to `log`. */
export function logsOf(code: string) {
  const logs: unknown[] = [];
  runInNewContext(code, { log: (...values: unknown[]) => logs.push(...JSON.parse(JSON.stringify(values))) });
  return logs;
}
