/** Decides which variables become implicit globals, which cost no declaration, and which must be declared. */
import { isFunction } from '../tree/nodes.ts';
import { declarerOf, isInClass } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import type { Variable } from '../tree/variable.ts';
import type { Interference } from './interference.ts';
import type { SpeedGuard } from './speed-guard.ts';

/** `given`: the tree declares it already. `added` and `hot`: its function must get a declaration for it. */
export type Place = 'global' | 'given' | 'added' | 'hot';

export const needsDeclaration = (place: Place | undefined): boolean => place === 'added' || place === 'hot';

function mustBeDeclared(variable: Variable, program: Program, interference: Interference): boolean {
  const { home, bit } = variable;
  // Class bodies are strict, where setting an undeclared name throws.
  if (program.setting.strict || program.setting.watchesGlobals || variable.writes.some(isInClass)) return true;
  return (
    isFunction(home) && Boolean(home.async || home.generator || variable.outlivesCall || interference.reentered & bit)
  );
}

/** Without a guard, speed does not count. */
export function placeVariables(
  program: Program,
  interference: Interference,
  guard: SpeedGuard | undefined,
): Map<Variable, Place> {
  const places = new Map<Variable, Place>();
  for (const variable of program.variables) {
    places.set(
      variable,
      declarerOf(variable) ? 'given' : mustBeDeclared(variable, program, interference) ? 'added' : 'global',
    );
  }
  const movable = program.variables.filter((variable) => places.get(variable) === 'global' && !variable.wasGlobal);
  for (const variable of guard?.hotVariables(movable) ?? []) places.set(variable, 'hot');
  return places;
}
