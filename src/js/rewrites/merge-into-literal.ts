import type * as ES from 'estree';
import { SPECIAL_KEYS } from '../analysis/builtins.ts';
import { commute, effectsOf, isPure, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { pathBetween } from '../analysis/order.ts';
import { property } from '../tree/build.ts';
import { isPlainAssignment, keyOf, variableOf } from '../tree/nodes.ts';
import { definitionOf, listHolding, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { fieldsOf } from './support/records.ts';

/**
 * `self = { x }; self.y = y` → `self = { x, y }`
 *
 * Safe when nothing has used the record yet, and the record's other fields can wait for what runs in between.
 */
export const mergeIntoLiteral = rewrite({
  name: 'merge-into-literal',
  stage: 'tidy',
  reshapes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const { left } = node;
    if (!isPlainAssignment(node) || left.type !== 'MemberExpression') return undefined;
    const [variable, key, step] = [variableOf(left.object), keyOf(left), stepOf(node)];
    const definition = definitionOf(variable);
    const made = definition?.right;
    const first = definition && stepOf(definition);
    if (made?.type !== 'ObjectExpression' || !first || !step || key === undefined || SPECIAL_KEYS.has(key))
      return undefined;
    const fields = fieldsOf(made);
    const path = fields && listHolding(first) === listHolding(step) && pathBetween(first, step);
    if (!path || !commute(path.passed, effectsOf(definition!))) return undefined;
    // An earlier value of the key goes, and the key moves to the end.
    const earlier = fields.get(key);
    if (earlier && !(isPure(earlier) && valueOf(made).allocations[0]?.isPrivate)) return undefined;
    if (!commute(effectsOf(node.right), { reads: 0n, writes: variable!.bit })) return undefined;
    // If the value throws, the record must exist all the same.
    if (effectsOf(node.right).writes & CONTROL) return undefined;
    return () => {
      unit.splice(first, []);
      unit.replace(node, definition!);
      unit.edit(made, {
        properties: [
          ...made.properties.filter((other) => keyOf(other as ES.Property) !== key),
          { ...property(key, node.right), uid: left.uid, origin: left.origin } as ES.Property,
        ],
      });
    };
  },
});
