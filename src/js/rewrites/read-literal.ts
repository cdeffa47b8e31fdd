import type * as ES from 'estree';
import { isPure } from '../analysis/effects.ts';
import { keyOf, plainItems } from '../tree/nodes.ts';
import { isCallee, isTarget } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { fieldsOf } from './support/records.ts';

/**
 * `[x, y][1]` → `y`, `f(...[x, y])` → `f(x, y)`, `{ ...{ x }, y }` → `{ x, y }`
 *
 * Safe when the fields that are dropped change nothing.
 */
export const readLiteral = rewrite({
  name: 'read-literal',
  stage: 'tidy',
  on: ['MemberExpression', 'SpreadElement'],
  at(node, unit) {
    if (node.type === 'MemberExpression') {
      const fields = fieldsOf(node.object);
      const taken = fields?.get(keyOf(node)!);
      const isAlone =
        taken &&
        !isTarget(node) &&
        !isCallee(node) &&
        [...fields!.values()].every((value) => value === taken || isPure(value));
      return replacing(unit, node, isAlone && taken);
    }
    const [holder, { argument }] = [node.parent!, node];
    const opened = <Item>(list: Item[], items: Item[]): Item[] =>
      list.toSpliced(list.indexOf(node as Item), 1, ...items);
    if (holder.type === 'ObjectExpression') {
      if (argument.type !== 'ObjectExpression' || !fieldsOf(argument)) return undefined;
      return () => unit.edit(holder, { properties: opened(holder.properties, argument.properties) });
    }
    const items = argument.type === 'ArrayExpression' && plainItems(argument.elements);
    if (!items) return undefined;
    if (holder.type === 'ArrayExpression') return () => unit.edit(holder, { elements: opened(holder.elements, items) });
    const call = holder as ES.CallExpression;
    return () => unit.edit(call, { arguments: opened(call.arguments, items) });
  },
});
