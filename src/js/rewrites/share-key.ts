import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { writesBetween } from '../analysis/order.ts';
import { literal, mention, store } from '../tree/build.ts';
import { ownNodes } from '../tree/children.ts';
import { keyOf, type Node } from '../tree/nodes.ts';
import { isInParameters, isWithin, ownerOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { isContextAccess } from './support/page-canvas.ts';

/**
 * `x.fillRect(…); x.fillRect(…)` → `x[k = "fillRect"](…); x[k](…)`, in a dweet, whose packing gains nothing from repeats
 *
 * Safe when the first always runs before the others.
 */
export const shareKey = rewrite({
  name: 'share-key',
  stage: 'polish',
  oneAtATime: true,
  reshapes: true,
  on: ['MemberExpression'],
  at(node, unit) {
    const isWrittenOut = (each: Node): each is ES.MemberExpression =>
      each.type === 'MemberExpression' && isContextAccess(each, unit) && !each.computed;
    if (!unit.traits.canvasSize || unit.traits.hasFixedScopes || isInParameters(node) || !isWrittenOut(node))
      return undefined;
    const [key, owner] = [keyOf(node)!, ownerOf(node)];
    const others = ownNodes(owner)
      .filter(isWrittenOut)
      .filter((other) => keyOf(other) === key && !isWithin(other, node) && writesBetween(node, other) !== undefined);
    if (others.length === 0) return undefined;
    return () => {
      const shared = unit.newVariable('key', mix(node.uid!, 61), owner);
      for (const other of others) unit.edit(other, { property: mention(shared), computed: true });
      unit.edit(node, { property: { ...store(shared, literal(key)), uid: shared.uid }, computed: true });
    };
  },
});
