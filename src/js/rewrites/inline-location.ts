import { effectsOfAll } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { locationsOf } from '../analysis/webgl/calls.ts';
import { everyCallOf, webGlCall } from '../analysis/webgl/census.ts';
import { type Node, receiverOf, variableOf } from '../tree/nodes.ts';
import { definitionOf, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { isTimeless, substitute } from './support/substitution.ts';

/** A location is good only until its program is linked again or deleted. */
function mayLinkAfter(step: Node, unit: Unit): boolean {
  const { root, facts } = unit;
  const calls = everyCallOf(['linkProgram', 'deleteProgram', 'loseContext'], unit);
  if (!calls?.every(({ name }) => name === 'linkProgram') || unit.traits.suspends) return true;
  const later = [...facts.routines.values()].filter(({ scheduled, allocation }) => scheduled || allocation?.escaped);
  const rest = effectsOfAll(root.body.slice((root.body as Node[]).indexOf(step)));
  const linked = locationsOf(facts, ['linked']);
  return [rest, ...later.map(({ effects }) => effects)].some(({ writes }) => writes & linked);
}

/**
 * `where = g.getUniformLocation(p, "time"); … g.uniform1f(where, t)` → `g.uniform1f(g.getUniformLocation(p, "time"), t)`
 *
 * Safe when the location is found at the top level, is only used to set its uniform, and no program is linked later.
 */
export const inlineLocation = rewrite({
  name: 'inline-location',
  stage: 'shape',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const lookup = webGlCall(node.right, unit);
    const variable = variableOf(node.left);
    if (lookup?.name !== 'getUniformLocation' || definitionOf(variable) !== node) return undefined;
    const step = stepOf(node);
    const setsUniform = (read: Node): boolean => {
      const call = webGlCall(read.parent!, unit);
      return call !== undefined && call.name.startsWith('uniform') && call.args[0] === read;
    };
    if (step?.parent !== unit.root || variable!.reads.length === 0 || !variable!.reads.every(setsUniform))
      return undefined;
    const parts = [receiverOf(lookup.node), ...lookup.args];
    if (!parts.every((part) => isTimeless(part, unit)) || mayLinkAfter(step, unit)) return undefined;
    return () => {
      for (const read of [...variable!.reads]) substitute(unit, read, unit.copy(node.right, read.uid!), unit.root);
      unit.replace(node, node.right);
    };
  },
});
