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
  at(node, program) {
    const calls = callsOf(node);
    if (calls?.length !== 1 || !canInline(node, calls[0], program)) return undefined;
    const [call] = calls;
    if (call.callee === node) return () => inline(program, call);
    const definition = stepOf(node.parent!);
    return (
      definition &&
      (() => {
        program.splice(definition, []);
        program.replace(call.callee, node);
        inline(program, call);
      })
    );
  },
});
