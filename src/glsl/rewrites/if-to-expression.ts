import { effectsOf } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { conditional, evaluate, name, number } from '../tree/build.ts';
import { type Expression, variableOf } from '../tree/nodes.ts';
import { isStep } from '../tree/position.ts';
import { isScalar } from '../tree/types.ts';
import { rewrite } from './rewrite.ts';
import { expressionsIn, sequence } from './support/statements.ts';

/** Something short of the same type, which is known to have a value. */
function idleLike(last: Expression, unit: Unit): Expression | undefined {
  const target = last.kind === 'assign' ? variableOf(last.target) : undefined;
  if (target && effectsOf(last, unit).reads.has(target)) return name(target);
  return isScalar(last.type) ? number(last.type, 0) : undefined;
}

/**
 * `if (c) a = 1.; else b = 2.;` → `c ? a = 1. : b = 2.;` and `if (c) a += b;` → `c ? a += b : a;`
 *
 * Safe when both branches are expressions that end in one type of scalar, vector or matrix.
 */
export const ifToExpression = rewrite({
  name: 'if-to-expression',
  stage: 'polish',
  on: ['if'],
  at(node, unit) {
    const [ifSo, ifNot] = [expressionsIn(node.consequent.body), expressionsIn(node.alternate.body)];
    const last = ifSo?.at(-1);
    if (!isStep(node) || !last?.type.base || !ifNot) return undefined;
    const other = ifNot.length > 0 ? sequence(ifNot) : idleLike(last, unit);
    return other?.type === last.type
      ? () => unit.replace(node, evaluate(conditional(node.test, sequence(ifSo!), other)))
      : undefined;
  },
});
