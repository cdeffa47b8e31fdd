import { operate } from '../analysis/arithmetic.ts';
import { constantOf, ofConstant } from '../analysis/value.ts';
import { call, literal, member, outsideName } from '../tree/build.ts';
import { numberOf } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { mathCall } from './support/math.ts';

/** The language defines every result of these. */
const EXACT = 'abs ceil clz32 floor fround imul max min round sign sqrt trunc'.split(' ');
/** Engines may round the others as they like, apart from a few arguments for which the language gives the result. */
const EXACT_AT_ZERO = 'asin asinh atan atanh cbrt cos cosh exp expm1 log1p sin sinh tan tanh'.split(' ');
const EXACT_AT_ONE = 'acos acosh log log10 log2'.split(' ');

function exactResult(name: string, numbers: readonly number[]): number | undefined {
  if (name === 'pow' && numbers.length === 2) {
    return constantOf(operate('**', ofConstant(numbers[0]), ofConstant(numbers[1])))?.constant as number | undefined;
  }
  const isExact =
    EXACT.includes(name) ||
    (numbers[0] === 0 && EXACT_AT_ZERO.includes(name)) ||
    (numbers[0] === 1 && EXACT_AT_ONE.includes(name));
  return isExact ? Math[name as 'max'](...numbers) : undefined;
}

/**
 * `Math.floor(7.5)` → `7`, which may then fold further
 *
 * Safe when every engine must give the same bits, which is not so for `sin`, `exp`, `pow` and their like.
 */
export const foldMath = rewrite({
  name: 'fold-math',
  stage: 'shape',
  reshapes: true,
  on: ['CallExpression'],
  at(node, unit) {
    const { name, args } = mathCall(node) ?? {};
    const numbers = args?.map(numberOf);
    if (!numbers?.every((number) => number !== undefined)) return undefined;
    const result = exactResult(name!, numbers);
    if (result === undefined) return undefined;
    return () => {
      if (!unit.formulas.has(result))
        unit.formulas.set(result, call(member(outsideName('Math'), name!), numbers.map(literal)));
      unit.replace(node, { ...literal(result), known: ofConstant(result) });
    };
  },
});
