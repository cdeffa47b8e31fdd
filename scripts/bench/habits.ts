import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../src/base/package.ts';
import { loadProgram } from '../../src/load/load-module.ts';
import { buildProgram } from '../../src/project/build-program.ts';
import { findEntries } from '../../src/project/entries.ts';
import { type BenchOptions, failOnRewriteFaults, isChosen, printTable } from './measure.ts';

/** A change that an author might make to one of the readable programs. */
interface Habit {
  readonly name: string;
  readonly program: string;
  readonly edits?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly speedGuard?: boolean;
}

const HABITS: readonly Habit[] = [
  {
    name: 'Round constants that nobody will see',
    program: 'landscape',
    edits: {
      'shading.ts': {
        'Math.cos(SUN_ELEVATION)': '0.8',
        'Math.sin(SUN_ELEVATION)': '0.6',
        '-SUN_Z / SUN_Y': '0.8',
        '1 - SHADOW': '0.2',
      },
      'sampler.ts': { '(SIZE * SIZE) / GENERATOR_COUNT': '2500' },
    },
  },
  {
    name: 'Use the same few numbers',
    program: 'landscape',
    edits: { 'renderer.ts': { '480': '512', '270': '256', '300': '256', '800': '1024' }, 'main.ts': { '140': '160' } },
  },
  {
    name: 'Divide by a constant, not by a measured maximum',
    program: 'landscape',
    edits: { 'sampler.ts': { '.noise / maxNoise': '.noise / 8', '/ maxDistanceSquared': '/ 8000' } },
  },
  {
    name: 'Wrap with arithmetic, not with branches',
    program: 'landscape',
    edits: {
      'sampler.ts': {
        'offset > SIZE / 2 ? offset - SIZE : offset < -SIZE / 2 ? offset + SIZE : offset':
          'offset - ((offset + SIZE / 2) & -SIZE)',
      },
    },
  },
  {
    name: 'Leave the colours to hints',
    program: 'snake',
    edits: {
      'main.ts': {
        'interface Point': `import { oneOf } from ${JSON.stringify(join(packageRoot, 'src/hints.ts'))};\ninterface Point`,
        '"#1b2a1b"': 'oneOf("#1b2a1b", "#121", "#222")',
        '"#d4ff7f"': 'oneOf("#d4ff7f", "#df8", "#ff8")',
        '"#6abe30"': 'oneOf("#6abe30", "#6b3", "#6c2")',
        '"#e43b44"': 'oneOf("#e43b44", "#e44", "#f44")',
      },
    },
  },
  {
    name: 'Read keys by number',
    program: 'snake',
    edits: {
      'main.ts': {
        'event.key': 'event.which',
        '"ArrowLeft"': '37',
        '"ArrowUp"': '38',
        '"ArrowRight"': '39',
        '"ArrowDown"': '40',
        'case " "': 'case 32',
      },
    },
  },
  { name: 'Turn the speed guard off', program: 'landscape', speedGuard: false },
];

async function sizeWith({ program, edits = {}, speedGuard = true }: Habit, { effort }: BenchOptions): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), 'kilogolf-habit-'));
  try {
    await cp(join(packageRoot, 'test/fixtures/readable', program), folder, { recursive: true });
    for (const [file, changes] of Object.entries(edits)) {
      let text = await readFile(join(folder, file), 'utf8');
      for (const [before, after] of Object.entries(changes)) {
        if (!text.includes(before)) throw new Error(`${program}/${file} no longer holds ${before}.`);
        text = text.replace(before, after);
      }
      await writeFile(join(folder, file), text);
    }
    const [entry] = await findEntries([folder], { effort, speedGuard, recipe: false, verify: false });
    const build = await buildProgram(await loadProgram(entry), entry.settings);
    failOnRewriteFaults(build);
    return build.bytes;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** What each habit saves on its own. */
export async function benchHabits(options: BenchOptions): Promise<void> {
  const unchanged = new Map<string, number>();
  const rows: string[][] = [];
  for (const habit of HABITS.filter(({ program }) => isChosen(program, options))) {
    const { name, program } = habit;
    if (!unchanged.has(program)) unchanged.set(program, await sizeWith({ name, program }, options));
    rows.push([name, program, String(unchanged.get(program)! - (await sizeWith(habit, options)))]);
  }
  printTable('Habits', ['change', 'program', 'bytes saved'], rows);
}
