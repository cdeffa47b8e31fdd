import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../src/base/errors.ts';
import { readText } from '../../src/load/files.ts';
import { pack } from '../../src/project/project.ts';
import type { ContestName } from '../../src/targets/targets.ts';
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

interface Listed {
  readonly name: string;
  readonly contest?: ContestName;
  readonly regpack_best?: string;
}

interface Result extends Measured {
  /** RegPack's size as the list gives it. */
  readonly listed?: number;
}

async function readList(file: string): Promise<Listed[]> {
  const lines = (await readText(file)).trim().split('\n');
  const [headings, ...rows] = lines.map((line) => line.split('\t'));
  return rows.map(
    (row) => Object.fromEntries(headings.map((heading, column) => [heading, row[column] || undefined])) as never,
  );
}

function printTotal(rival: string, results: readonly Result[], sizeOf: (result: Result) => number | undefined): void {
  const compared = results.filter((result) => sizeOf(result) && result.build.isSound);
  if (compared.length === 0) return;
  const ours = sum(compared.map(({ build }) => build.bytes));
  const theirs = sum(compared.map((result) => sizeOf(result)!));
  const wins = compared.filter((result) => result.build.bytes < sizeOf(result)!).length;
  const saved = (100 * (1 - ours / theirs)).toFixed(2);
  console.log(
    `${ours} bytes against ${theirs} for ${rival}: ${saved}% less, and smaller on ${wins} of ${compared.length}.`,
  );
}

/** Any folder of scripts, beside RegPack. A file's contest comes from the list, the option or its `package.json`. */
export async function benchCorpus(folder: string, options: BenchOptions): Promise<void> {
  const { effort, browsers } = options;
  const list = options.list ? await readList(options.list) : [];
  const results: Result[] = [];
  for (const file of readdirSync(folder).sort()) {
    if (!file.endsWith('.js') || !isChosen(file, options)) continue;
    const path = join(folder, file);
    const listed = list.find(({ name }) => name === basename(file, '.js'));
    try {
      const contest = listed?.contest ?? options.contest;
      const build = await pack(await readText(path), { path, effort, contest }, { browsers });
      results.push({ ...(await measure(build, options)), listed: Number(listed?.regpack_best) || undefined });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log(`Left out: ${error.message}`);
    }
  }

  const rows = results.map((result) => {
    const { name, bundle, stock, final } = result.build.report;
    return [name, ...[bundle, stock ?? '-', result.listed ?? '-', final].map(String), ...runCells(result)];
  });
  printTable('Scripts', ['script', 'input', 'RegPack', 'listed', 'final', ...RUN_HEADINGS], rows);
  printTotal('RegPack in this run', results, ({ build }) => build.report.stock ?? undefined);
  printTotal('the listed sizes', results, ({ listed }) => listed);
  printConditions(options);
}
