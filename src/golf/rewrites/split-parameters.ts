import type * as ES from 'estree';
import type { Thing } from '../analysis/thing.ts';
import { isFunction, variableOf } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';
import { rewrite } from './rewrite.ts';
import { shapeOfParameter, split } from './support/parameters.ts';

/** The parameters that hand the same objects to one another. Splitting only some would join them up again. */
function family(program: Program, first: ES.Pattern): ES.Pattern[] {
  const things = new Set<Thing>(variableOf(first)!.known!.things);
  const params = [...program.facts.routines.keys()].flatMap((node) =>
    isFunction(node) && program.holds(node) ? node.params : [],
  );
  const members = new Set([first]);
  for (let size = 0; size < members.size;) {
    size = members.size;
    for (const param of params) {
      const held = variableOf(param)?.known?.things ?? [];
      if (members.has(param) || !held.some((thing) => things.has(thing)) || !shapeOfParameter(param)) continue;
      members.add(param);
      for (const thing of held) things.add(thing);
    }
  }
  return params.filter((param) => members.has(param));
}

/**
 * `sum = (p) => p[0] + p[1]; twice = (p) => sum(p) * 2` → `sum = (x, y) => x + y; twice = (x, y) => sum(x, y) * 2`
 *
 * Safe as for one parameter.
 */
export const splitParameters = rewrite({
  name: 'split-parameters',
  stage: 'shape',
  reshapes: true,
  oneAtATime: true,
  on: ['Identifier'],
  at(node, program) {
    const params = shapeOfParameter(node) ? family(program, node) : [];
    if (params.length < 2 || params[0] !== node) return undefined;
    const shapes = params.map((param) => shapeOfParameter(param)!);
    return () => params.forEach((param, position) => split(program, param, shapes[position]));
  },
});
