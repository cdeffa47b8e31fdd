import { startsAsZero } from '../analysis/liveness.ts';
import { childrenOf } from '../tree/children.ts';
import { definitionIn } from '../tree/nodes.ts';
import { isLoopHead, isStep, isWithin, stepIn } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `float a; draw(); a = 1.;` → `draw(); float a = 1.;`
 *
 * Safe when nothing reads the variable before it has a value. It moves into a block that holds all of its uses too.
 */
export const sinkDeclaration = rewrite({
  name: 'sink-declaration',
  stage: 'tidy',
  on: ['declare'],
  at(node, unit) {
    const { variable } = node;
    const { mentions } = unit.usesOf(variable);
    if (node.value || !isStep(node) || mentions.length === 0 || startsAsZero(variable, unit)) return undefined;
    const first = stepIn(node.parent, mentions[0])!;
    const definition = definitionIn(first);
    if (definition?.variable === variable && !(mentions[1] && isWithin(mentions[1], first))) {
      return () => {
        unit.replace(node);
        unit.replace(first, Object.assign(node, { value: definition.value }));
      };
    }
    const inner = childrenOf(first).find((child) => mentions.every((mention) => isWithin(mention, child)));
    if (inner?.kind !== 'block' || isLoopHead(inner)) return undefined;
    return () => {
      unit.replace(node);
      inner.body.unshift(node);
    };
  },
});
