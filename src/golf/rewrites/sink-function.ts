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
  at(node, program) {
    const variable = variableOf(node.left);
    const [read] = variable?.reads ?? [];
    const step = variable?.reads.length === 1 && !isCallee(read) && definitionOf(variable) === node && stepOf(node);
    if (!step || !isOrdinaryFunction(node.right) || isWithin(read, node) || !fitsPlaceOf(read, node.right))
      return undefined;
    if (changesMode(node, read, program)) return undefined;
    const [thing] = valueOf(node.right).things;
    const runsOnce = ownerOf(read) === program.root && !isInLoop(read);
    if (!thing || ((thing.compared || thing.mutated) && !runsOnce) || usesLoopVariable(node.right)) return undefined;
    return () => {
      program.splice(step, []);
      substitute(program, read, node.right, variable!.home);
    };
  },
});
