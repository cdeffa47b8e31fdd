import { stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { callsOf } from './support/functions.ts';
import { canInline, inline } from './support/inlining.ts';

/**
 * `area = (r) => r * r; draw(area(5 + x))` → `draw((r = 5 + x, r * r))`
 *
 * Safe when the function is called in just one place, is not recursive, and has no `this` or `arguments`.
 * In a loop, no closure may keep its variables.
 */
export const inlineFunction = rewrite({
  name: 'inline-function',
  stage: 'tidy',
  crossesScopes: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, unit) {
    const calls = callsOf(node);
    if (calls?.length !== 1 || !canInline(node, calls[0], unit)) return undefined;
    const [call] = calls;
    if (call.callee === node) return () => inline(unit, call);
    const definition = stepOf(node.parent!);
    return (
      definition &&
      (() => {
        unit.splice(definition, []);
        unit.replace(call.callee, node);
        inline(unit, call);
      })
    );
  },
});
