import { valueOf } from '../analysis/effects.ts';
import { OBJECT } from '../analysis/value.ts';
import { mention } from '../tree/build.ts';
import { variableOf } from '../tree/nodes.ts';
import { definitionOf, isInLoop, isWithin } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';

/**
 * `game = { tick() { this.time++ } }` → `game = { tick() { game.time++ } }`
 *
 * Safe when `this` can only be that one object, which is made once.
 */
export const nameThis = rewrite({
  name: 'name-this',
  stage: 'tidy',
  reshapes: true,
  on: ['ThisExpression'],
  at(node, unit) {
    const { kinds, allocations } = valueOf(node);
    const made =
      kinds === OBJECT && allocations.length === 1 && allocations[0].kind === 'record'
        ? allocations[0].node!
        : undefined;
    const holder = made?.parent;
    const name = holder?.type === 'AssignmentExpression' ? variableOf(holder.left) : undefined;
    const isUnique =
      name?.home === unit.root && definitionOf(name) === holder && !isInLoop(holder!) && isWithin(node, made!);
    return replacing(unit, node, isUnique && mention(name));
  },
});
