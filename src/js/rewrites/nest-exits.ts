import type * as ES from 'estree';
import { exitsOf, targetOf } from '../analysis/control.ts';
import { isFunction, isLoop, type Node } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { withoutExits } from './support/statements.ts';

/**
 * `if (dead) return; move()` → `if (dead) {} else move()`, and the same for `continue`
 *
 * Always safe: the jump only skipped the rest of this body.
 */
export const nestExits = rewrite({
  name: 'nest-exits',
  stage: 'tidy',
  on: ['BlockStatement'],
  at(node, unit) {
    const holder = node.parent!;
    const skipsRest = (exit: Node): boolean =>
      isFunction(holder)
        ? exit.type === 'ReturnStatement' && !exit.argument
        : exit.type === (holder.type === 'LabeledStatement' ? 'BreakStatement' : 'ContinueStatement') &&
          targetOf(exit as ES.BreakStatement) === holder;
    if (!(isFunction(holder) || isLoop(holder) || holder.type === 'LabeledStatement') || !exitsOf(node).some(skipsRest))
      return undefined;
    const declares = node.body.some((step) => step.type.endsWith('Declaration'));
    const body = !declares && withoutExits(node.body, skipsRest, () => []);
    return body ? () => unit.edit(node, { body }) : undefined;
  },
});
