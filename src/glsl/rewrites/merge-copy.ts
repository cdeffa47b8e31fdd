import { definitionIn, variableOf } from '../tree/nodes.ts';
import { isStep } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { type Change, rewrite } from './rewrite.ts';
import { merging, variablesAbove } from './support/variables.ts';

/**
 * `vec3 b = a; b.x = 0.; use(b);` → `a.x = 0.; use(a);`
 *
 * Safe when the two are locals of one type and precision that never hold different values which are both still needed.
 */
export const mergeCopy = rewrite({
  name: 'merge-copy',
  stage: 'tidy',
  on: ['declare', 'evaluate'],
  at(node, unit) {
    const definition = isStep(node) ? definitionIn(node) : undefined;
    const source = variableOf(definition?.value);
    if (!source) return undefined;
    const merge = (variable: Variable, host: Variable): Change | undefined => {
      const { home } = unit.usesOf(variable);
      return home?.kind === 'declare' && isStep(home) && variablesAbove(home).includes(host)
        ? merging(home, host, unit)
        : undefined;
    };
    return merge(definition!.variable, source) ?? merge(source, definition!.variable);
  },
});
