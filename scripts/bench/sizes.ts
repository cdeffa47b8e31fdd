import { Command, Option } from 'commander';
import { findBenchmarks, measureSizes } from './benchmarks.ts';
import { readSizeTable, TABLE_EFFORTS, type TableEffort, writeSizeTable } from './size-table.ts';

const command = new Command('npm run sizes --')
  .description("Measures the benchmarks' sizes, and writes them to docs/sizes.tsv. It needs no browser.")
  .argument('[names...]', 'only the rows whose name contains one of these')
  .addOption(new Option('--effort <effort>', 'only the columns of this effort').choices(TABLE_EFFORTS))
  .parse();

const benchmarks = await findBenchmarks();
const parts = command.args;
const unknown = parts.find((part) => !benchmarks.some(({ name }) => name.includes(part)));
if (unknown !== undefined) {
  command.error(
    `error: no row is named like "${unknown}". The rows are ${benchmarks.map(({ name }) => name).join(', ')}.`,
  );
}
const chosen = benchmarks.filter(({ name }) => parts.length === 0 || parts.some((part) => name.includes(part)));
const { effort: only } = command.opts<{ effort?: TableEffort }>();

for (const effort of only ? [only] : TABLE_EFFORTS) {
  for (const benchmark of chosen) {
    const { name } = benchmark;
    const sizes = await measureSizes(benchmark, effort);
    // Each row is saved as it comes, so that a long run can be cut short.
    const table = await readSizeTable();
    const row = table.get(name);
    await writeSizeTable(table.set(name, { ...row, [effort]: sizes }), benchmarks);
    console.log(`${name} at ${effort}: ${row?.[effort]?.final ?? 'none'} → ${sizes.final}`);
  }
}
