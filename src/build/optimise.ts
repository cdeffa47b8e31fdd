import { contests } from '../contest/contests.ts';
import { golf } from '../golf/golf.ts';
import { type Candidate, GolfError, type GolfRequest, type GolfResult } from '../golf/types.ts';
import { CompilerError, InputError } from './errors.ts';
import type { Program } from './program.ts';
import type { Settings } from './settings.ts';

export const DEFAULT_SEED = 1;

/** Calls the optimiser, and points what it refuses at the source. */
export async function optimise(program: Program, settings: Settings, how: Partial<GolfRequest>): Promise<GolfResult> {
  const { globals, ecmaVersion } = contests[settings.contest];
  try {
    return await golf({
      code: program.code,
      kind: program.kind,
      modules: program.modules,
      hints: program.hints.filter(({ options }) => options.length > 1),
      shimGlobals: globals,
      ecmaVersion,
      effort: settings.effort,
      seed: settings.seed ?? DEFAULT_SEED,
      speedGuard: settings.speedGuard,
      ...how,
    });
  } catch (error) {
    if (error instanceof GolfError) throw new InputError(error.message, program.locate(error.offset) ?? program.path);
    throw new CompilerError(program.path, error);
  }
}

/** Applies decisions again, with no search. */
export async function replay(
  program: Program,
  settings: Settings,
  decisions: Candidate['decisions'],
  withoutRewrites?: readonly string[],
): Promise<GolfResult> {
  return optimise(program, settings, {
    start: { decisions, mode: 'replay' },
    sourceThrows: decisions.sourceThrows,
    withoutRewrites,
  });
}
