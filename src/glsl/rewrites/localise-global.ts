import { isConstant } from '../analysis/constants.ts';
import { livenessOf } from '../analysis/liveness.ts';
import { functionOf, isGlobal, stepIn } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `float a = 2.; void main() { use(a); }` → `void main() { float a = 2.; use(a); }`
 *
 * Safe when one function alone uses the variable, and no call of it sees what an earlier call left there.
 */
export const localiseGlobal = rewrite({
  name: 'localise-global',
  stage: 'tidy',
  on: ['declare'],
  at(node, unit) {
    const { variable, value } = node;
    const { mentions, writes } = unit.usesOf(variable);
    if (!isGlobal(node) || variable.storage !== 'private' || (value && !isConstant(value))) return undefined;
    const owner = mentions.length > 0 ? functionOf(mentions[0]) : undefined;
    if (!owner || mentions.some((mention) => functionOf(mention) !== owner)) return undefined;
    if (writes.length > 0 && owner.name !== 'main' && livenessOf(variable, unit).atEntry) return undefined;
    return () => {
      unit.replace(node);
      unit.insertBefore(stepIn(owner.body, mentions[0])!, node);
    };
  },
});
