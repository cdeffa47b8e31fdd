// Remakes the manual's pictures of the committed entries.
import { join } from 'node:path';
import { findEntries } from '../src/build/entries.ts';
import { readText, writeWhole } from '../src/build/files.ts';
import { packageRoot } from '../src/build/package.ts';
import { outputPaths } from '../src/build/write.ts';
import { contests } from '../src/contest/contests.ts';
import { Verifier } from '../src/verify/verifier.ts';

const verifier = new Verifier({});
try {
  for (const { name, settings } of await findEntries([], { cwd: packageRoot })) {
    const code = await readText(outputPaths(name, settings.out).entry);
    const picture = await verifier.screenshot(code, contests[settings.contest], {
      seed: 1,
      frame: 3,
      width: 640,
      height: 360,
    });
    await writeWhole(join(packageRoot, 'docs/pictures', `${name}.png`), picture);
  }
} finally {
  await verifier.close();
}
