import { loadProgram } from '../../src/load/load-module.ts';
import { buildProgram } from '../../src/project/build-program.ts';
import { findEntries } from '../../src/project/entries.ts';
import { PROGRAMS } from './benchmarks.ts';
import { type Entrant, printField } from './field.ts';
import { type BenchOptions, isChosen, printConditions, record, withPeakMemory } from './measure.ts';

/** The programs for each kind of venue, beside the best that other tools make of them. */
export async function benchPrograms(options: BenchOptions): Promise<void> {
  const { effort, verify, browsers } = options;
  const entrants: Entrant[] = [];
  for (const { name, path, contest } of PROGRAMS) {
    if (!isChosen(name, options)) continue;
    const [entry] = await findEntries([path], { contest, effort, verify, recipe: false });
    const program = await loadProgram(entry);
    const [build, megabytes] = await withPeakMemory(() => buildProgram(program, entry.settings, { browsers }));
    await record(build, options);
    entrants.push({ build, megabytes });
  }
  if (entrants.length === 0) return;
  await printField('Programs', entrants, options);
  printConditions(options);
}
