import { fitAll } from '../analysis/precision.ts';
import { name, number } from '../tree/build.ts';
import { type Expression, type Name, numberOf, variableOf } from '../tree/nodes.ts';
import { isComparison } from '../tree/operations.ts';
import { isWithin } from '../tree/position.ts';
import { FLOAT, INT } from '../tree/types.ts';
import { rewrite } from './rewrite.ts';

/** A `mediump` float counts this far. */
const LARGEST_COUNT = 1000;

function asFloat(bound: Expression | undefined): Expression | undefined {
  const values = bound?.kind === 'hint' ? bound.options : [numberOf(bound) ?? Infinity];
  if (values.some((value) => Math.abs(value) > LARGEST_COUNT)) return undefined;
  return bound!.kind === 'hint' ? { ...bound!, type: FLOAT } : number(FLOAT, values[0]);
}

/**
 * `for (int i = 0; i < 9; i++) a += float(i);` → `for (float i = 0.; i < 9.; i++) a += i;`
 *
 * Safe when the index counts by ones between small numbers, and the body only ever converts it to a float.
 */
export const floatIndex = rewrite({
  name: 'float-index',
  stage: 'shape',
  on: ['loop'],
  at({ start, test, update, body }, unit) {
    const [[declaration], [step]] = [start.body, update.body];
    const precision = unit.traits.defaults.get('float') ?? 0;
    if (start.body.length !== 1 || declaration.kind !== 'declare' || declaration.variable.type !== INT || precision < 2)
      return undefined;
    const { variable } = declaration;
    const count = update.body.length === 1 && step.kind === 'evaluate' ? step.expression : undefined;
    if (count?.kind !== 'update' || variableOf(count.target) !== variable) return undefined;
    if (test?.kind !== 'binary' || !isComparison(test.operator) || variableOf(test.left) !== variable) return undefined;
    const [first, bound] = [asFloat(declaration.value), asFloat(test.right)];
    const reads = unit.usesOf(variable).mentions.filter((mention) => isWithin(mention, body));
    const isConverted = ({ parent }: Name): boolean => parent!.kind === 'construct' && parent!.type.base === 'float';
    const isBounded = test.operator[0] === (count.operator === '++' ? '<' : '>');
    const index = { ...variable, type: FLOAT, precision };
    if (
      !first ||
      !bound ||
      !isBounded ||
      !reads.every(isConverted) ||
      !fitAll(new Map(reads.map((read) => [read, name(index)])), unit)
    )
      return undefined;
    return () => {
      unit.rename(variable, index);
      count.type = FLOAT;
      unit.replace(declaration.value!, first);
      unit.replace(test.right, bound);
    };
  },
});
