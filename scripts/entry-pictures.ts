// Remakes the manual's pictures of the committed entries.
import { join } from 'node:path';
import { packageRoot } from '../src/base/package.ts';
import { readText, writeWhole } from '../src/load/files.ts';
import { targetOf } from '../src/pipeline/settings.ts';
import { findEntries } from '../src/project/entries.ts';
import { outputPaths } from '../src/project/write.ts';
import { Verifier } from '../src/verify/verifier.ts';

const verifier = new Verifier({});
try {
  for (const { name, settings } of await findEntries([], { cwd: packageRoot })) {
    const code = await readText(outputPaths(name, settings).entry);
    const picture = await verifier.screenshot(code, targetOf(settings), {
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
