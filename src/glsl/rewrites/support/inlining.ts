/** Putting a function's body in the place of a call. */
import { mix } from '../../../base/hash.ts';
import { isConstant } from '../../analysis/constants.ts';
import { commute, effectsOf, effectsOfAll, isPure } from '../../analysis/effects.ts';
import { pathWithin } from '../../analysis/order.ts';
import { fitAll } from '../../analysis/precision.ts';
import type { Unit } from '../../analysis/unit.ts';
import { assign, branch, declare, evaluate, name, store } from '../../tree/build.ts';
import { contains, copyOf, descendants } from '../../tree/children.ts';
import { type Call, type Expression, type Node, rootOf, type Statement, variableOf } from '../../tree/nodes.ts';
import { isStep, statementOf } from '../../tree/position.ts';
import { isPlain, VOID } from '../../tree/types.ts';
import { isResult, privateVariable, type Variable } from '../../tree/variable.ts';
import { type Change, replacing } from '../rewrite.ts';
import { ends } from './statements.ts';

const isReturn = (node: Node): boolean => node.kind === 'jump' && node.word === 'return';

/** The same work with each `return` as a store, and what it would skip in the other branch. */
function withoutReturns(steps: readonly Statement[], result: Variable): Statement[] | undefined {
  const position = steps.findIndex((step) => contains(step, isReturn));
  if (position < 0) return [...steps];
  const [before, step, rest] = [steps.slice(0, position), steps[position], steps.slice(position + 1)];
  if (step.kind === 'jump')
    return step.value ? [...before, { ...store(result, step.value), uid: step.uid, origin: step.origin }] : before;
  if (step.kind === 'block') return withoutReturns([...before, ...step.body, ...rest], result);
  if (step.kind !== 'if' || (rest.length > 0 && !ends(step.consequent) && !ends(step.alternate))) return undefined;
  const [consequent, alternate] = [step.consequent, step.alternate].map((arm) =>
    withoutReturns(ends(arm) ? arm.body : [...arm.body, ...rest], result),
  );
  return (
    consequent &&
    alternate && [...before, { ...branch(step.test, consequent, alternate), uid: step.uid, origin: step.origin }]
  );
}

/** An array or a sampler cannot be copied, so the body uses the very variable that is passed. */
function mayAlias(parameter: Variable, arg: Expression, call: Call, unit: Unit): boolean {
  const variable = variableOf(arg);
  const isKept = variable && unit.usesOf(parameter).writes.length === 0 && !effectsOf(call, unit).writes.has(variable);
  return Boolean(isKept) && variable!.precision === parameter.precision && !variable!.isConst;
}

/** GLSL reads arguments from left to right, but Chromium reads a variable only when the later ones have run. */
function changesEarlierArgument({ args, callee }: Call, unit: Unit): boolean {
  return args.some((arg, at) => {
    const variable = variableOf(rootOf(arg));
    const changesIt = (later: Expression, place: number): boolean =>
      place > at && !isResult(callee.parameters[place]) && effectsOf(later, unit).writes.has(variable!);
    return variable !== undefined && args.some(changesIt);
  });
}

/** The body runs before the statement of the call, on variables of its own. */
function hoisting(call: Call, unit: Unit): Change | undefined {
  const { callee, args } = call;
  const { parameters, returns } = callee;
  const step = statementOf(call);
  if (!isStep(step) || (returns === VOID ? call.parent !== step : !isPlain(returns))) return undefined;
  const { passed, isConditional, isRepeated } = pathWithin(step, call, unit);
  if (isConditional || isRepeated || !commute(effectsOf(call, unit), passed)) return undefined;
  const canPass = (parameter: Variable, at: number): boolean =>
    isPlain(parameter.type)
      ? !isResult(parameter) || !contains(args[at], (part) => part.kind === 'index' && !isConstant(part.index))
      : mayAlias(parameter, args[at], call, unit);
  if (!parameters.every(canPass) || changesEarlierArgument(call, unit)) return undefined;

  const salt = call.uid!;
  const variables = new Map<Variable, Variable>();
  for (const node of descendants(callee.body))
    if (node.kind === 'declare') variables.set(node.variable, { ...node.variable, uid: mix(node.variable.uid, salt) });
  parameters.forEach((parameter, at) =>
    variables.set(
      parameter,
      isPlain(parameter.type)
        ? privateVariable({ ...parameter, uid: mix(parameter.uid, salt) })
        : variableOf(args[at])!,
    ),
  );
  const result = privateVariable({
    name: callee.name,
    uid: mix(callee.uid!, salt),
    origin: call.origin!,
    type: returns,
    precision: callee.precision,
  });
  const body = withoutReturns(copyOf(callee.body, { salt, variables }).body, result);
  if (!body) return undefined;
  const copyIn = (parameter: Variable, at: number): Statement[] =>
    isPlain(parameter.type)
      ? [declare(variables.get(parameter)!, parameter.storage === 'out' ? undefined : copyOf(args[at]))]
      : [];
  const copyOut = (parameter: Variable, at: number): Statement[] =>
    isPlain(parameter.type) && isResult(parameter)
      ? [evaluate(assign(copyOf(args[at], { salt }), name(variables.get(parameter)!)))]
      : [];
  return () => {
    const steps = [...parameters.flatMap(copyIn), ...body, ...parameters.flatMap(copyOut)];
    if (returns === VOID) return unit.replace(step, ...steps);
    unit.insertBefore(step, declare(result), ...steps);
    unit.replace(call, name(result));
  };
}

/** A function that only returns a value becomes that expression, which can stand anywhere. */
function substituting(call: Call, unit: Unit): Change | undefined {
  const { callee, args } = call;
  const [only] = callee.body.body;
  if (only?.kind !== 'jump' || !only.value || !isPure(only.value, unit) || !isPure(call, unit)) return undefined;
  const isSimple = (arg: Expression): boolean => !contains(arg, ({ kind }) => kind === 'call' || kind === 'builtin');
  if (!callee.parameters.every((parameter, at) => unit.usesOf(parameter).reads.length < 2 || isSimple(args[at])))
    return undefined;
  if (effectsOfAll(args, unit).isGuarded) return undefined;
  const substitutes = new Map(
    callee.parameters.flatMap((parameter, at) =>
      unit.usesOf(parameter).reads.map((read) => [read, copyOf(args[at], { salt: read.uid })] as const),
    ),
  );
  return fitAll(substitutes, unit)
    ? replacing(unit, call, copyOf(only.value, { salt: call.uid, substitutes }))
    : undefined;
}

export const inlining = (call: Call, unit: Unit): Change | undefined =>
  hoisting(call, unit) ?? substituting(call, unit);
