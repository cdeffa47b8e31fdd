import type * as ES from 'estree';
import { isRepeatable } from '../analysis/effects.ts';
import { spread } from '../tree/build.ts';
import { isPlainAssignment, keyOf, type Node } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { fixedLengthOf } from './support/arrays.ts';
import { sameTree } from './support/same.ts';

/**
 * `lineTo(p[0], p[1])` → `lineTo(...p)`
 *
 * Safe when `p` always has exactly those elements.
 */
export const spreadTuple = rewrite({
  name: 'spread-tuple',
  stage: 'polish',
  reshapes: true,
  on: ['MemberExpression'],
  at(node, unit) {
    const holder = node.parent!;
    const list: (Node | null)[] =
      holder.type === 'CallExpression' ? holder.arguments : holder.type === 'ArrayExpression' ? holder.elements : [];
    const length = keyOf(node) === '0' && list.includes(node) ? fixedLengthOf(node.object) : undefined;
    if (!length || length < 2) return undefined;
    const source =
      isPlainAssignment(node.object) && node.object.left.type === 'Identifier'
        ? node.object.left
        : isRepeatable(node.object) && node.object;
    const start = list.indexOf(node);
    const rest = list.slice(start + 1, start + length);
    const continues = (item: Node | null, position: number): boolean =>
      item?.type === 'MemberExpression' &&
      keyOf(item) === String(position + 1) &&
      sameTree(item.object, source as Node);
    if (!source || rest.length !== length - 1 || !rest.every(continues)) return undefined;
    const items = list.toSpliced(start, length, spread(node.object as ES.Expression));
    return () =>
      unit.edit(
        holder,
        (holder.type === 'CallExpression' ? { arguments: items } : { elements: items }) as Partial<Node>,
      );
  },
});
