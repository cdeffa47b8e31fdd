/** Decides which variables become implicit globals, which cost no declaration, and which must be declared. */
import { FRACTION } from '../analysis/value.ts';
import { PHASES, type Phase, type Workload } from '../analysis/workload.ts';
import { isFunction, type Node } from '../tree/nodes.ts';
import { declarerOf, isCaptured, isInClass } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import type { Variable } from '../tree/variable.ts';
import type { Interference } from './interference.ts';

/** `given`: the tree declares it already. `added`: its function must get a declaration for it. */
export type Place = 'global' | 'given' | 'added';

/** Less work than this takes no time that anyone could notice. */
export const NOTICEABLE_WORK = 200_000;
/** The share by which globals may add to the work. */
const ALLOWED_SLOWDOWN = 0.6;

function mustBeDeclared(variable: Variable, program: Program, interference: Interference): boolean {
  const { home, bit } = variable;
  // Class bodies are strict, where setting an undeclared name throws.
  if (program.setting.strict || program.setting.watchesGlobals || variable.writes.some(isInClass)) return true;
  return isFunction(home) && Boolean(home.async || home.generator || variable.outlivesCall || interference.reentered & bit);
}

/** The engine keeps a function's own variable in a register, but a global in memory, with a new box for each fraction. */
function priceAsGlobal(variable: Variable, workload: Workload, phase: Phase): number {
  const times = (nodes: readonly Node[]): number => nodes.reduce((sum, node) => sum + workload.timesOf(node, phase), 0);
  return times(variable.writes) * (variable.known!.kinds & FRACTION ? 6 : 2) + times(variable.reads) * 0.5;
}

/** The fewest variables that must stay out of the global object for the program to keep its speed. */
function hotVariables(candidates: readonly Variable[], workload: Workload): Variable[] {
  const hot = new Set<Variable>();
  for (const phase of PHASES) {
    if (workload.total[phase] < NOTICEABLE_WORK) continue;
    const priced = candidates.filter((variable) => !hot.has(variable)).map((variable) => ({ variable, price: priceAsGlobal(variable, workload, phase) }));
    let excess = priced.reduce((sum, { price }) => sum + price, 0) - workload.total[phase] * ALLOWED_SLOWDOWN;
    for (const { variable, price } of priced.sort((first, second) => second.price - first.price)) {
      if (excess > 0) hot.add(variable);
      excess -= price;
    }
  }
  return [...hot];
}

/** Without a workload, speed is not guarded. */
export function placeVariables(program: Program, interference: Interference, workload: Workload | undefined): Map<Variable, Place> {
  const places = new Map<Variable, Place>();
  for (const variable of program.variables) {
    places.set(variable, declarerOf(variable) ? 'given' : mustBeDeclared(variable, program, interference) ? 'added' : 'global');
  }
  const movable = program.variables.filter((variable) => places.get(variable) === 'global' && !variable.wasGlobal && !isCaptured(variable));
  for (const variable of workload ? hotVariables(movable, workload) : []) places.set(variable, 'added');
  return places;
}
