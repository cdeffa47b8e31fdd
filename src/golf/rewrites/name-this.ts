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
  at(node, program) {
    const { kinds, things } = valueOf(node);
    const made = kinds === OBJECT && things.length === 1 && things[0].kind === 'record' ? things[0].node! : undefined;
    const holder = made?.parent;
    const name = holder?.type === 'AssignmentExpression' ? variableOf(holder.left) : undefined;
    const isUnique =
      name?.home === program.root && definitionOf(name) === holder && !isInLoop(holder!) && isWithin(node, made!);
    return replacing(program, node, isUnique && mention(name));
  },
});
