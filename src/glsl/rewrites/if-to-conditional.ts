import { commute, effectsOf, isPure } from '../analysis/effects.ts';
import { mayPool, precisionOf } from '../analysis/precision.ts';
import type { Unit } from '../analysis/unit.ts';
import { assign, conditional, evaluate, jump } from '../tree/build.ts';
import { assignmentIn, definitionIn, type If, type Statement } from '../tree/nodes.ts';
import { functionOf, isStep, stepsAfter, stepsBefore } from '../tree/position.ts';
import { isSame } from '../tree/same.ts';
import { type Change, rewrite } from './rewrite.ts';

function mergeReturns(node: If, first: Statement, unit: Unit): Change | undefined {
  const [second] = node.alternate.body.length > 0 ? node.alternate.body : stepsAfter(node);
  if (first.kind !== 'jump' || second?.kind !== 'jump' || !first.value?.type.base || !second.value) return undefined;
  if (!mayPool([first.value, second.value], functionOf(node)!.precision)) return undefined;
  return () => {
    unit.replace(second);
    unit.replace(node, jump('return', conditional(node.test, first.value!, second.value!)));
  };
}

function mergeStores(node: If, first: Statement, unit: Unit): Change | undefined {
  const [one, other] = [assignmentIn(first), assignmentIn(node.alternate.body[0])];
  if (!one?.type.base || !other || node.alternate.body.length > 1 || !isSame(one.target, other.target))
    return undefined;
  if (one.target.kind !== 'name' && (effectsOf(one.target, unit).reads.size > 0 || !isPure(node.test, unit)))
    return undefined;
  if (!mayPool([one.value, other.value], precisionOf(one.target))) return undefined;
  return () => unit.replace(node, evaluate(assign(one.target, conditional(node.test, one.value, other.value))));
}

/** The value that the statement before gave becomes the other branch. */
function mergeDefault(node: If, first: Statement, unit: Unit): Change | undefined {
  const previous = stepsBefore(node).at(-1);
  const [usual, special] = [definitionIn(previous), first.kind === 'evaluate' ? definitionIn(first) : undefined];
  if (!usual || usual.variable !== special?.variable || !usual.value.type.base || node.alternate.body.length > 0)
    return undefined;
  const [test, value] = [effectsOf(node.test, unit), effectsOf(usual.value, unit)];
  if (test.touches(usual.variable) || effectsOf(special.value, unit).touches(usual.variable)) return undefined;
  if (!isPure(usual.value, unit) || value.isGuarded || !commute(value, test)) return undefined;
  if (!mayPool([usual.value, special.value], usual.variable.precision)) return undefined;
  return () => {
    unit.replace(usual.value, conditional(node.test, special.value, usual.value));
    unit.replace(node);
  };
}

/**
 * `if (c) return a; return b;` → `return c ? a : b;` and `x = b; if (c) x = a;` → `x = c ? a : b;`
 *
 * Safe for scalars, vectors and matrices, which are all that WebGL allows there, when what no longer always runs has no
 * effect.
 */
export const ifToConditional = rewrite({
  name: 'if-to-conditional',
  stage: 'shape',
  on: ['if'],
  at(node, unit) {
    const [first] = node.consequent.body;
    if (!isStep(node) || node.consequent.body.length !== 1) return undefined;
    return mergeReturns(node, first, unit) ?? mergeStores(node, first, unit) ?? mergeDefault(node, first, unit);
  },
});
