import { ofConstant } from '../analysis/value.ts';
import { call, literal, member, outsideName } from '../tree/build.ts';
import { numberOf } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { mathCall } from './support/math.ts';

/**
 * `Math.cos(0.7)` → `0.7648421872844885`, which may then fold further
 *
 * Assumes that the last bit of the result does not show, as engines may round it differently.
 */
export const foldMath = rewrite({
  name: 'fold-math',
  stage: 'shape',
  reshapes: true,
  on: ['CallExpression'],
  at(node, program) {
    const { name, args } = mathCall(node) ?? {};
    const numbers = args?.map(numberOf);
    if (name === 'random' || !numbers?.every((number) => number !== undefined)) return undefined;
    const result = (Math[name as 'max'] as (...numbers: number[]) => number)(...numbers);
    return () => {
      if (!program.formulas.has(result))
        program.formulas.set(result, call(member(outsideName('Math'), name!), numbers.map(literal)));
      program.replace(node, { ...literal(result), known: ofConstant(result) });
    };
  },
});
