import { rewrite } from './rewrite.ts';
import { inlining } from './support/inlining.ts';

/**
 * `void f(out float a) { for (…) a = …; } f(b);` → `for (…) b = …;`
 *
 * For a function with one call. Safe when the body can run before the rest of the call's statement, and each `return`
 * can become the end of a branch. Parameters are copied in and out, and the other rewrites take the copies away.
 */
export const inlineFunction = rewrite({
  name: 'inline-function',
  stage: 'tidy',
  on: ['call'],
  at(node, unit) {
    const { callee } = node;
    const inline = !callee.isEntry && unit.callsOf(callee).length === 1 ? inlining(node, unit) : undefined;
    if (!inline) return undefined;
    return () => {
      inline();
      unit.replace(callee);
    };
  },
});
