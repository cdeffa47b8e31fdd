import { valueOf } from '../analysis/effects.ts';
import { pathBetween } from '../analysis/order.ts';
import { variableOf, type Node } from '../tree/nodes.ts';
import { childHolding, definitionOf, isCaptured, isTarget, listHolding, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { Scalars, fieldsOf, keyUsedOn } from './support/records.ts';

/**
 * `s = { n: 0 }; s.n += 1; table[i] = s` → `n = 0; n += 1; table[i] = { n }`
 *
 * Safe when the record is handed on just once, and is only changed before that, through this variable.
 */
export const splitDraft = rewrite({
  name: 'split-draft',
  stage: 'shape',
  reshapes: true,
  on: ['AssignmentExpression'],
  at(node, program) {
    const variable = variableOf(node.left);
    const fields = fieldsOf(node.right);
    const step = fields && variable && definitionOf(variable) === node && stepOf(node);
    if (!step || isCaptured(variable)) return undefined;
    const [handover, ...others] = variable.reads.filter((read) => !fields.has(keyUsedOn(read)!));
    const path = handover && others.length === 0 && pathBetween(step, handover);
    const [thing] = valueOf(node.right).things;
    const isHandedOnOnce = path && !path.isRepeated && variable.reads.every((read) => pathBetween(step, read));
    if (!isHandedOnOnce || !thing?.mutated || thing.escaped) return undefined;
    const placeOf = (mention: Node): number => listHolding(step)!.indexOf(childHolding(mention, step.parent!)!);
    const earlyWrites = variable.reads
      .filter((read) => isTarget(read.parent!) && placeOf(read) < placeOf(handover))
      .map((read) => read.parent!);
    if (![...thing.writers].every((writer) => earlyWrites.includes(writer))) return undefined;
    return () => {
      const scalars = new Scalars(program, variable, {
        isTuple: node.right.type === 'ArrayExpression',
        keys: [...fields.keys()],
      });
      scalars.replaceReads();
      scalars.replaceAssignments();
    };
  },
});
