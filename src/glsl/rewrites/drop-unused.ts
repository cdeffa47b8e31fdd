import { effectsOf, isPure } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { evaluate } from '../tree/build.ts';
import { assignmentIn, type Declaration, type Loop } from '../tree/nodes.ts';
import { isLoopHead, isStep, isWithin } from '../tree/position.ts';
import { isSame } from '../tree/same.ts';
import { rewrite } from './rewrite.ts';

/** An attribute's place among the others gives it its number, and the next stage may read an output. */
function mayGo({ variable: { storage, qualifiers } }: Declaration, unit: Unit): boolean {
  return (
    storage === 'private' || qualifiers.includes('uniform') || (qualifiers.includes('varying') && !unit.traits.isVertex)
  );
}

function isIdle(loop: Loop, unit: Unit): boolean {
  const { writes, jumps, isGuarded } = effectsOf(loop, unit);
  const homes = [...writes].map((variable) => unit.usesOf(variable).home);
  return !jumps && !isGuarded && homes.every((home) => home && isWithin(home, loop));
}

/**
 * `float unused = 1.; a + b;` → nothing
 *
 * Safe for a function that nothing calls, a variable or uniform that nothing mentions, and a statement that changes
 * nothing.
 */
export const dropUnused = rewrite({
  name: 'drop-unused',
  stage: 'tidy',
  on: ['function', 'declare', 'evaluate', 'if', 'loop'],
  at(node, unit) {
    const drop = (): void => unit.replace(node);
    if (node.kind === 'function') return node.isEntry || unit.callsOf(node).length > 0 ? undefined : drop;
    if (node.kind === 'declare') {
      const { variable, value } = node;
      if (unit.usesOf(variable).mentions.length > 0 || !mayGo(node, unit) || isLoopHead(node.parent!)) return undefined;
      return !value || isPure(value, unit)
        ? drop
        : isStep(node)
          ? () => unit.replace(node, evaluate(value))
          : undefined;
    }
    if (!isStep(node)) return undefined;
    if (node.kind === 'loop') return isIdle(node, unit) ? drop : undefined;
    if (node.kind === 'if') {
      const isEmpty = node.consequent.body.length + node.alternate.body.length === 0;
      return isEmpty ? () => unit.replace(node, evaluate(node.test)) : undefined;
    }
    const copy = assignmentIn(node);
    return isPure(copy && isSame(copy.target, copy.value) ? copy.value : node, unit) ? drop : undefined;
  },
});
