import { valueOf } from '../analysis/constants.ts';
import { contains } from '../tree/children.ts';
import { functionOf, isStep, isWithin, stepsAfter } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { ends, idleJumpAfter } from './support/statements.ts';

/**
 * `if (false) a(); return; b();` → nothing
 *
 * Safe for the branch that a constant test never takes, for what follows a jump, and for a jump to where the code
 * would go anyway.
 */
export const dropUnreachable = rewrite({
  name: 'drop-unreachable',
  stage: 'tidy',
  on: ['if', 'jump'],
  at(node, unit) {
    if (!isStep(node)) return undefined;
    if (ends(node) && stepsAfter(node).length > 0) return () => void unit.cutAfter(node);
    if (node.kind === 'jump')
      return !node.value && idleJumpAfter(node) === node.word ? () => unit.replace(node) : undefined;
    const [truth] = valueOf(node.test) ?? [];
    if (truth === undefined) return undefined;
    const [taken, dropped] = truth ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
    // A function with a result must have a `return`, whether or not that can run.
    const returns = (outer: typeof taken, apartFrom?: typeof taken): boolean =>
      contains(outer, (inner) => inner.kind === 'jump' && !!inner.value && !(apartFrom && isWithin(inner, apartFrom)));
    return returns(dropped) && !returns(functionOf(node)!.body, dropped)
      ? undefined
      : () => unit.replace(node, ...taken.body);
  },
});
