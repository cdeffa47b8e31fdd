import type * as ES from 'estree';
import { commute, effectsOf } from '../analysis/effects.ts';
import { SPECIAL_KEYS } from '../analysis/builtins.ts';
import { pathBetween } from '../analysis/order.ts';
import { property } from '../tree/build.ts';
import { isPlainAssignment, keyOf, variableOf } from '../tree/nodes.ts';
import { definitionOf, isCaptured, isWithin, listHolding, precedes, stepOf } from '../tree/position.ts';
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
  at(node, program) {
    const { left } = node;
    if (!isPlainAssignment(node) || left.type !== 'MemberExpression') return undefined;
    const [variable, key, step] = [variableOf(left.object), keyOf(left), stepOf(node)];
    const definition = definitionOf(variable);
    const made = definition?.right;
    const first = definition && stepOf(definition);
    if (made?.type !== 'ObjectExpression' || !first || !step || key === undefined || SPECIAL_KEYS.has(key)) return undefined;
    const fields = fieldsOf(made);
    const path = fields && listHolding(first) === listHolding(step) && pathBetween(first, step);
    if (!path || fields.has(key) || !commute(path.passed, effectsOf(made))) return undefined;
    const isUntouched = !isCaptured(variable!) && variable!.reads.every((read) => read === left.object || (!isWithin(read, step) && !isWithin(read, first) && precedes(step, read)));
    if (!isUntouched) return undefined;
    return () => {
      program.splice(first, []);
      program.replace(node, definition!);
      program.edit(made, { properties: [...made.properties, { ...property(key, node.right), uid: left.uid, origin: left.origin } as ES.Property] });
    };
  },
});
