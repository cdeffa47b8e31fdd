import { valueOf } from '../analysis/effects.ts';
import { variableOf } from '../tree/nodes.ts';
import { definitionOf, isCallee, isInLoop, isWithin, ownerOf, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { changesMode, isOrdinaryFunction, usesLoopVariable } from './support/functions.ts';
import { fitsPlaceOf, substitute } from './support/substitution.ts';

/**
 * `draw = () => …; start = () => setInterval(draw)` → `start = () => setInterval(() => …)`
 *
 * Safe when the function is named only once, and nothing can tell one copy of it from another.
 */
export const sinkFunction = rewrite({
  name: 'sink-function',
  stage: 'tidy',
  crossesScopes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const variable = variableOf(node.left);
    const [read] = variable?.reads ?? [];
    const step = variable?.reads.length === 1 && !isCallee(read) && definitionOf(variable) === node && stepOf(node);
    if (!step || !isOrdinaryFunction(node.right) || isWithin(read, node) || !fitsPlaceOf(read, node.right))
      return undefined;
    if (changesMode(node, read, unit)) return undefined;
    const [allocation] = valueOf(node.right).allocations;
    const runsOnce = ownerOf(read) === unit.root && !isInLoop(read);
    if (!allocation || ((allocation.compared || allocation.mutated) && !runsOnce) || usesLoopVariable(node.right))
      return undefined;
    return () => {
      unit.splice(step, []);
      substitute(unit, read, node.right, variable!.home);
    };
  },
});
