import type { Unit } from '../analysis/unit.ts';
import { binary, evaluate, not } from '../tree/build.ts';
import { type If, isOperation } from '../tree/nodes.ts';
import { isStep } from '../tree/position.ts';
import { type Change, rewrite } from './rewrite.ts';
import { ends } from './support/statements.ts';

function flattenIf(node: If, unit: Unit): Change | undefined {
  const { test, consequent, alternate } = node;
  if (alternate.body.length === 0) {
    const [inner] = consequent.body;
    if (consequent.body.length !== 1 || inner.kind !== 'if' || inner.alternate.body.length > 0) return undefined;
    return () => void Object.assign(node, { test: binary(test, '&&', inner.test), consequent: inner.consequent });
  }
  if (ends(consequent)) return () => unit.insertAfter(node, ...alternate.body.splice(0));
  if (consequent.body.length > 0 && !ends(alternate)) return undefined;
  return () => void Object.assign(node, { test: not(test), consequent: alternate, alternate: consequent });
}

/**
 * `{ a(), b(); }` → `a(); b();`, `if (a) return; else b();` → `if (a) return; b();` and `if (a) if (b)` → `if (a && b)`
 *
 * Always safe, as a variable is not known by its name.
 */
export const flattenStatements = rewrite({
  name: 'flatten-statements',
  stage: 'tidy',
  on: ['block', 'evaluate', 'if'],
  at(node, unit) {
    if (!node.parent || !isStep(node)) return undefined;
    if (node.kind === 'block') return () => unit.replace(node, ...node.body);
    if (node.kind === 'if') return flattenIf(node, unit);
    const { expression } = node;
    return isOperation(expression, ',')
      ? () => unit.replace(node, evaluate(expression.left), evaluate(expression.right))
      : undefined;
  },
});
