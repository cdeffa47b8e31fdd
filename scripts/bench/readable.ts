import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/base/package.ts';
import { loadProgram } from '../../src/load/load-module.ts';
import { buildProgram } from '../../src/project/build-program.ts';
import { findEntries } from '../../src/project/entries.ts';
import {
  type BenchOptions,
  isChosen,
  measure,
  type Measured,
  printConditions,
  printTable,
  RUN_HEADINGS,
  runCells,
  sum,
} from './measure.ts';

const FOLDER = join(packageRoot, 'test', 'fixtures', 'readable');

function ratio({ build: { report } }: Measured): number {
  return report.final / report.stock!;
}

/** The readable programs, beside rollup, terser and RegPack. */
export async function benchReadable(options: BenchOptions): Promise<void> {
  const folders = readdirSync(FOLDER, { withFileTypes: true })
    .filter((item) => item.isDirectory() && isChosen(item.name, options))
    .map(({ name }) => join(FOLDER, name));
  if (folders.length === 0) return;

  const results: Measured[] = [];
  for (const entry of await findEntries(folders, { effort: options.effort, verify: options.verify, recipe: false })) {
    const build = await buildProgram(await loadProgram(entry), entry.settings, { browsers: options.browsers });
    results.push(await measure(build, options));
  }

  const rows = results.map((result) => {
    const { name, bundle, minified, stock, final } = result.build.report;
    return [name, ...[bundle, minified, stock, final].map(String), ratio(result).toFixed(3), ...runCells(result)];
  });
  printTable('Readable programs', ['program', 'bundle', 'terser', 'stock', 'final', '÷ stock', ...RUN_HEADINGS], rows);
  const ratios = results.map(ratio);
  const geometricMean = Math.exp(sum(ratios.map(Math.log)) / ratios.length);
  console.log(`Geometric mean ${geometricMean.toFixed(3)}, worst ${Math.max(...ratios).toFixed(3)}.`);
  printConditions(options);
}
