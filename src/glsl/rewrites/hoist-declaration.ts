import { mayVary } from '../analysis/const-keyword.ts';
import { mayJoin } from '../analysis/joining.ts';
import { startsAsZero } from '../analysis/liveness.ts';
import { declare } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import type { Statement } from '../tree/nodes.ts';
import { isStep } from '../tree/position.ts';
import { isPlain } from '../tree/types.ts';
import { type Change, rewrite } from './rewrite.ts';
import { declaresConstant } from './support/definitions.ts';
import { declarationsAbove, unconst, undeclare } from './support/variables.ts';

/**
 * `float a = 0.; for (…) { float b = f(a); … }` → `float a = 0., b; for (…) { b = f(a); … }`
 *
 * Safe when the variable is given a value before each read. It may join the globals too, as no function calls itself.
 */
export const hoistDeclaration = rewrite({
  name: 'hoist-declaration',
  stage: 'polish',
  on: ['declare'],
  at(node, unit) {
    const { variable } = node;
    if (!isStep(node) || startsAsZero(variable, unit)) return undefined;
    const isLiteral = declaresConstant(node, unit) && !contains(node.value!, ({ kind }) => kind === 'name');
    const hoist = (host: Statement | undefined): Change | undefined => {
      if (!host) return undefined;
      if (isLiteral) {
        return () => {
          unit.replace(node);
          unit.insertAfter(host, node);
        };
      }
      if (!isPlain(variable.type) || !mayVary(variable, unit)) return undefined;
      return () => {
        unit.insertAfter(host, declare(unconst(variable, unit)));
        undeclare(node, unit);
      };
    };
    const local = declarationsAbove(node).find((other) => mayJoin(other, node, unit));
    const global = unit.root.body.findLast((other) => mayJoin(other, node, unit));
    const isJoined = local && node.parent.body[node.parent.body.indexOf(node) - 1] === local;
    return [isJoined ? undefined : hoist(local), hoist(global)];
  },
});
