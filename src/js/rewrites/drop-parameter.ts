import type * as ES from 'estree';
import { isPure } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { mention } from '../tree/build.ts';
import { type FunctionNode, isPlainAssignment, variableOf } from '../tree/nodes.ts';
import { declarerOf, isConstant, isWithin } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { callsOf, hasPlainParameters, isOrdinaryFunction, keepsArity, type PlainCall } from './support/functions.ts';

function dropArguments(unit: Unit, calls: readonly PlainCall[], position: number): void {
  // One call may stand in an argument that another has just lost.
  for (const call of calls) if (unit.holds(call)) unit.edit(call, { arguments: call.arguments.toSpliced(position, 1) });
}

function removeParameter(unit: Unit, node: FunctionNode, calls: readonly PlainCall[], position: number): void {
  unit.edit(node, { params: node.params.toSpliced(position, 1) });
  dropArguments(unit, calls, position);
}

/** The variable that every call passes at this position, if the function could just as well read it itself. */
function sharedArgument(node: FunctionNode, calls: readonly PlainCall[], position: number): ES.Identifier | undefined {
  const parameter = variableOf(node.params[position])!;
  const given = calls.map((call) => variableOf(call.arguments[position])).filter((variable) => variable !== parameter);
  const [source] = given;
  if (!source || given.some((variable) => variable !== source) || parameter.writes.length > 1 || !isConstant(source))
    return undefined;
  const declarer = declarerOf(source);
  const isVisible = source.home !== node && isWithin(node, source.home) && (!declarer || declarer === source.home);
  return isVisible && isPlainAssignment(node.parent) ? mention(source) : undefined;
}

/**
 * `f = (unused, map, x) => …; f(0, world, 1); f(0, world, 2)` → `f = (x) => …; f(1); f(2)`
 *
 * Safe when every call is known and the parameter is never read, or is always the same unchanging variable.
 * The last parameter of any function may go if it is never read.
 */
export const dropParameter = rewrite({
  name: 'drop-parameter',
  stage: 'tidy',
  reshapes: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, unit) {
    const isSetter = 'kind' in node.parent! && node.parent.kind === 'set';
    const last = variableOf(node.params.at(-1));
    if (last?.reads.length === 0 && !isSetter && !keepsArity(node, unit))
      return () => removeParameter(unit, node, [], node.params.length - 1);
    const calls = callsOf(node);
    if (!calls?.length || !isOrdinaryFunction(node) || !hasPlainParameters(node)) return undefined;
    const isIdle = (position: number): boolean =>
      calls.every((call) => !call.arguments[position] || isPure(call.arguments[position]));
    if (calls.some((call) => call.arguments.length > node.params.length) && isIdle(node.params.length)) {
      return () => dropArguments(unit, calls, node.params.length);
    }
    for (const [position, param] of node.params.entries()) {
      const parameter = variableOf(param)!;
      if (parameter.reads.length === 0 && isIdle(position)) return () => removeParameter(unit, node, calls, position);
      const shared = sharedArgument(node, calls, position);
      if (!shared) continue;
      return () => {
        removeParameter(unit, node, calls, position);
        for (const read of [...parameter.reads]) unit.replace(read, mention(shared.variable!));
      };
    }
    return undefined;
  },
});
