import { isImmediateCallback } from '../analysis/order.ts';
import { assign, literal, sequence, statement } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import { type Node, type Scope, variableOf } from '../tree/nodes.ts';
import { isTarget, listHolding, ownerOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

const runsWithin = (node: Node, home: Scope): boolean =>
  ownerOf(node) === home || (isImmediateCallback(ownerOf(node)) && runsWithin(ownerOf(node), home));

/**
 * `for (let tower of towers) enemies.find((enemy) => near(enemy, tower))` loses its `let`
 *
 * Safe when every closure that uses the variable is done before the pass is, so that all passes can share it.
 */
export const releaseLet = rewrite({
  name: 'release-let',
  stage: 'tidy',
  reshapes: true,
  on: ['VariableDeclaration'],
  at(node, unit) {
    const names = node.declarations
      .flatMap(({ id }) => descendants(id))
      .filter((name) => name.type === 'Identifier' && isTarget(name));
    const isShareable = (name: Node): boolean =>
      variableOf(name)?.mentions.every((mention) => runsWithin(mention, ownerOf(node))) ?? false;
    if (node.kind !== 'let' || !names.every(isShareable)) return undefined;
    const holder = node.parent!;
    const sets = node.declarations.map(({ id, init, uid, origin }) => ({
      ...assign(id, init ?? literal(undefined)),
      uid,
      origin,
    }));
    if (listHolding(node)) return () => unit.splice(node, sets.map(statement));
    return () => unit.replace(node, holder.type === 'ForStatement' ? sequence(sets) : node.declarations[0].id);
  },
});
