import { isConstant } from '../analysis/constants.ts';
import { isPure } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { declare } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import type { Expression } from '../tree/nodes.ts';
import { isSame } from '../tree/same.ts';
import { isPlain } from '../tree/types.ts';
import { privateVariable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';

/** Whether it has one value wherever it stands in the shader. */
const isFixed = (arg: Expression, unit: Unit): boolean =>
  !contains(arg, (part) =>
    part.kind === 'name'
      ? unit.isLocal(part.variable) || unit.usesOf(part.variable).writes.length > 0
      : part.kind === 'call' || (part.kind === 'builtin' && !isConstant(part)),
  );

/**
 * `float f(float a, float b) {…} f(x, 2.) + f(y, 2.)` → `float f(float a) { float b = 2.; …} f(x) + f(y)`
 *
 * Safe for an `in` parameter that is never mentioned, or that every call gives the same fixed value.
 */
export const dropParameter = rewrite({
  name: 'drop-parameter',
  stage: 'tidy',
  on: ['function'],
  at(node, unit) {
    const calls = unit.callsOf(node);
    if (node.isEntry || calls.length === 0) return undefined;
    return node.parameters.map((parameter, position) => {
      const args = calls.map((call) => call.args[position]);
      const isUsed = unit.usesOf(parameter).mentions.length > 0;
      const isSettled = (): boolean =>
        isPlain(parameter.type) && isFixed(args[0], unit) && args.every((arg) => isSame(arg, args[0]));
      if (parameter.storage !== 'in' || !args.every((arg) => isPure(arg, unit)) || (isUsed && !isSettled()))
        return undefined;
      return () => {
        const local = privateVariable(parameter);
        unit.rename(parameter, local);
        node.parameters = node.parameters.toSpliced(position, 1);
        for (const call of calls) call.args.splice(position, 1);
        if (isUsed) node.body.body.unshift(declare(local, args[0]));
      };
    });
  },
});
