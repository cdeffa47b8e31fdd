import { isPlainAssignment, variableOf } from '../tree/nodes.ts';
import { isDiscarded, isInParameters } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { fixedShapeOf, MOST_SCALARS, Scalars } from './support/records.ts';

/**
 * `best = near ? hit : { depth: 9 }; use(best.depth)` → `depth = near ? hit.depth : 9; use(depth)`
 *
 * Safe when all that the variable can hold has the same keys, and is never changed or compared.
 */
export const splitValue = rewrite({
  name: 'split-value',
  stage: 'shape',
  reshapes: true,
  oneAtATime: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const variable = variableOf(node.left);
    const shape = variable?.writes[0] === node.left && variable.known && fixedShapeOf(variable.known);
    if (!shape || variable.startsUnset || shape.keys.length > MOST_SCALARS) return undefined;
    const holders = variable.writes.map((write) => write.parent!);
    if (!holders.every((holder) => isPlainAssignment(holder) && isDiscarded(holder) && !isInParameters(holder)))
      return undefined;
    return () => {
      const scalars = new Scalars(unit, variable, shape);
      scalars.replaceReads();
      scalars.replaceAssignments();
    };
  },
});
