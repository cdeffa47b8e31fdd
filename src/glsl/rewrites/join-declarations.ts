import { commute, effectsOf, effectsOfAll } from '../analysis/effects.ts';
import { mayJoin } from '../analysis/joining.ts';
import type { Statement } from '../tree/nodes.ts';
import { isStep, stepsBefore } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `float a = 1.; vec2 p = q; float b = 2.;` → `float a = 1., b = 2.; vec2 p = q;`
 *
 * Safe when what moves can change places with all that it passes. What it needs of the statements between moves with it.
 */
export const joinDeclarations = rewrite({
  name: 'join-declarations',
  stage: 'polish',
  on: ['declare'],
  at(node, unit) {
    if (!isStep(node)) return undefined;
    const before = stepsBefore(node);
    const last = before.findLastIndex((other) => mayJoin(other, node, unit));
    if (last < 0 || last === before.length - 1) return undefined;
    const first = before.slice(0, last).findLastIndex((other) => !mayJoin(other, node, unit)) + 1;
    const [run, between] = [before.slice(first, last + 1), before.slice(last + 1)];
    const maySwap = (step: Statement, others: readonly Statement[]): boolean =>
      commute(effectsOf(step, unit), effectsOfAll(others, unit));
    /** Puts each statement between ahead of the run or behind the declaration. */
    const join = (isAhead: (step: Statement, position: number) => boolean) => {
      const ahead = between.filter(isAhead);
      const behind = between.filter((step) => !ahead.includes(step));
      const isSafe = between.every((step, position) =>
        maySwap(
          step,
          ahead.includes(step)
            ? [...run, ...between.slice(0, position).filter((other) => behind.includes(other))]
            : [node],
        ),
      );
      return isSafe
        ? () => void node.parent.body.splice(first, before.length - first + 1, ...ahead, ...run, node, ...behind)
        : undefined;
    };
    const needed: Statement[] = [node];
    for (const step of between.toReversed()) if (!maySwap(step, needed)) needed.push(step);
    return [join((step) => needed.includes(step)), needed.length > between.length ? undefined : join(() => true)];
  },
});
