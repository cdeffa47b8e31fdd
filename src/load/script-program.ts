import type { Program as Tree } from 'acorn';
import type { SourcePlace } from '../base/errors.ts';
import type { Program } from '../pipeline/program.ts';
import { fingerprint } from './fingerprint.ts';
import { functionFinder } from './function-names.ts';

export type PlaceOf = (offset: number) => SourcePlace;

export function locator(tree: Tree, placeOf: PlaceOf): Program['locate'] {
  const functionAt = functionFinder(tree);
  return (offset) => (offset < 0 ? undefined : { ...placeOf(offset), function: functionAt(offset) });
}

type OwnParts = Pick<Program, 'name' | 'path' | 'code' | 'sources' | 'reference' | 'locate' | 'locateInReference'>;

/** A program of one script, which has no modules, hints or unused code. `tree` is that of its `code`. */
export function scriptProgram(parts: OwnParts, tree: Tree): Program {
  return {
    ...parts,
    kind: 'script',
    modules: [{ name: 'script', start: 0 }],
    hints: [],
    files: [parts.path],
    fingerprint: fingerprint(tree, []),
    plain: parts.code,
    unusedInReference: () => [],
  };
}
