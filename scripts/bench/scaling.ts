import { Random } from '../../src/base/random.ts';
import { pack } from '../../src/project/project.ts';
import { type BenchOptions, failOnRewriteFaults, isChosen, printTable, withPeakMemory } from './measure.ts';

/** A script of about this many bytes: different small functions, all called from one timer. */
function variedScript(bytes: number): string {
  const random = new Random(bytes);
  const pick = (items: readonly string[]): string => items[random.below(items.length)];
  const value = (depth: number): string => {
    if (depth === 0) return pick(['i', 't', 'k', String(1 + random.below(99))]);
    if (random.chance(0.3)) return `Math.${pick(['sin', 'cos', 'abs', 'sqrt'])}(${value(depth - 1)})`;
    return `(${value(depth - 1)}${pick(['+', '-', '*', '%'])}${value(depth - 1)})`;
  };
  let [functions, calls] = ['', ''];
  for (let count = 0; functions.length + calls.length < bytes; count++) {
    const draw = `c.fillStyle="hsl("+${value(2)}+",70%,50%)";c.fillRect(${value(3)},${value(3)},4,4)`;
    functions += `function f${count}(t,k){for(var i=0;i<${2 + random.below(9)};i++){${draw}}}`;
    calls += `f${count}(T,${random.below(9)});f${random.below(count + 1)}(-T,T);`;
  }
  return `${functions}T=0;setInterval(function(){T++;${calls}},16)`;
}

const SCRIPTS: Readonly<Record<string, string>> = {
  '1.5 KB': variedScript(1500),
  '15 KB': variedScript(15_000),
  '60 KB': variedScript(60_000),
  '3 KB, one line repeated': `x=0;${'c.fillRect(x+=3,x%50,9,9);'.repeat(115)}`,
};

/** How time and memory grow with the input, without the pixel check. */
export async function benchScaling(options: BenchOptions): Promise<void> {
  const rows: string[][] = [];
  for (const [name, script] of Object.entries(SCRIPTS)) {
    if (!isChosen(name, options)) continue;
    const start = performance.now();
    const [build, megabytes] = await withPeakMemory(() => pack(script, { effort: options.effort, verify: false }));
    failOnRewriteFaults(build);
    rows.push([name, String(build.bytes), ((performance.now() - start) / 1000).toFixed(1), String(megabytes)]);
  }
  printTable('Scaling', ['input', 'final', 'time (s)', 'memory (MB)'], rows);
}
