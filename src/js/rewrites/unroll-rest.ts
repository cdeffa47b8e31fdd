import { mix } from '../../base/hash.ts';
import { array, mention, statement, store } from '../tree/build.ts';
import { variableOf } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { callsOf, isOrdinaryFunction } from './support/functions.ts';

/**
 * `f = (...rest) => g(...rest); f(1, 2)` → `f = (x, y) => { rest = [x, y]; g(...rest) }; f(1, 2)`
 *
 * Safe when every call is known, and all pass the same number of arguments.
 */
export const unrollRest = rewrite({
  name: 'unroll-rest',
  stage: 'tidy',
  reshapes: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, unit) {
    const last = node.params.at(-1);
    const rest = last?.type === 'RestElement' ? variableOf(last.argument) : undefined;
    const named = node.params.slice(0, -1);
    if (!rest || !isOrdinaryFunction(node) || !named.every((param) => variableOf(param))) return undefined;
    const [count, ...otherCounts] = callsOf(node)?.map((call) => call.arguments.length) ?? [];
    if (count === undefined || otherCounts.some((other) => other !== count)) return undefined;
    return () => {
      const parts = Array.from({ length: Math.max(0, count - named.length) }, (_, position) =>
        unit.newVariable(`${rest.name}_${position}`, mix(rest.uid, position), node),
      );
      unit.edit(node, { params: [...named, ...parts.map(mention)] });
      unit.edit(node.body, { body: [statement(store(rest, array(parts.map(mention)))), ...node.body.body] });
    };
  },
});
