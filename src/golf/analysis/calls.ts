/** Calls and constructions of whatever a value may be, and of the program's own functions and classes in detail. */
import type * as ES from 'estree';
import type { FunctionNode, Node } from '../tree/nodes.ts';
import { callBuiltin, constructBuiltin } from './builtin-calls.ts';
import type { Flow } from './flow.ts';
import { FRESH } from './locations.ts';
import { inspectLiterals } from './members.ts';
import type { Thing } from './thing.ts';
import { ANYTHING, FOREIGN, JUST_UNDEFINED, NOTHING, PRIMITIVES, join, without, type Value } from './value.ts';

export interface Arguments {
  readonly self: Value;
  readonly values: readonly Value[];
  /** What any number of further arguments may be, after a spread. */
  readonly more?: Value;
}

export const argumentAt = (args: Arguments, position: number): Value =>
  args.values[position] ?? (args.more ? join(args.more, JUST_UNDEFINED) : JUST_UNDEFINED);

export const allArguments = (args: Arguments): readonly Value[] =>
  args.more ? [...args.values, args.more] : args.values;

export function passArguments(flow: Flow, thing: Thing, args: Arguments): void {
  const routine = thing.routine!;
  if (flow.program.setting.usesArguments) for (const value of allArguments(args)) flow.letOut(value);
  if (flow.program.setting.frozen) flow.escape(args.self);
  flow.grow(routine.self, args.self);
  (routine.node as FunctionNode).params.forEach((param, position) => {
    const cell = flow.parameterCell(param);
    if (param.type !== 'RestElement') return flow.grow(cell, argumentAt(args, position));
    for (const value of args.values.slice(position)) flow.grow(cell, value);
    if (args.more) flow.grow(cell, args.more);
  });
}

export function callRoutine(flow: Flow, node: Node, thing: Thing, args: Arguments, how: 'plain' | 'indirect'): Value {
  const routine = thing.routine!;
  if (how === 'indirect') routine.calledIndirectly = true;
  flow.invoke(node, routine);
  passArguments(flow, thing, args);
  flow.visit(routine);
  const { async, generator } = routine.node as FunctionNode;
  return async || generator ? flow.runUnknown(node, thing.value) : flow.read(routine.returned);
}

export function callValue(flow: Flow, node: Node, callee: Value, args: Arguments, how: 'plain' | 'indirect'): Value {
  flow.needs(node, callee, PRIMITIVES);
  inspectLiterals(flow, callee);
  const result = flow.over(callee, (thing) => {
    if (thing.kind === 'function') return callRoutine(flow, node, thing, args, how);
    if (thing.kind === 'builtin') return callBuiltin(flow, node, String(thing.name), args);
    flow.mayRefuse(node);
    return NOTHING;
  });
  return callee.kinds & FOREIGN ? join(result, flow.runUnknown(node, args.self, ...allArguments(args))) : result;
}

/** A built-in calls the program back, and uses the result. */
export function callBack(flow: Flow, node: Node, callback: Value, values: readonly Value[], takesResult = true): Value {
  // A built-in that is called back would make its things under this node's name.
  if (callback.things.some((thing) => thing.kind === 'builtin' && !String(thing.name).startsWith('Math.'))) {
    return flow.runUnknown(node, callback, ...values);
  }
  if (takesResult) for (const thing of callback.things) if (thing.routine) thing.routine.resultTaken = true;
  return callValue(flow, node, callback, { self: ANYTHING, values }, 'indirect');
}

/** Runs a class's constructor, or the nearest inherited one, on `args.self`. */
export function runConstructor(flow: Flow, node: Node, made: Thing | undefined, args: Arguments): Value {
  if (!made) return NOTHING;
  const escapedResult = made.escaped ? flow.runUnknown(node, args.self, ...allArguments(args)) : NOTHING;
  const constructor = made.twin!.members!.get('constructor')?.method;
  if (!constructor) return join(escapedResult, runConstructor(flow, node, made.superclass, args));
  constructor.routine!.resultTaken = true;
  const returned = without(callRoutine(flow, node, constructor, args, 'indirect'), PRIMITIVES);
  if (returned.kinds) flow.escape(join(made.value, returned));
  return join(escapedResult, returned);
}

export function construct(flow: Flow, node: ES.NewExpression, callee: Value, args: Arguments): Value {
  flow.needs(node, callee, PRIMITIVES);
  const result = flow.over(callee, (thing) => {
    if (thing.kind === 'builtin') return constructBuiltin(flow, node, String(thing.name), args);
    if (thing.kind !== 'class') {
      flow.constructsForeign = true;
      flow.strays?.keep(thing.value, 'constructor');
      return flow.runUnknown(node, thing.value, ...allArguments(args));
    }
    flow.touch(node, FRESH, 0n);
    return join(thing.twin!.value, runConstructor(flow, node, thing, { ...args, self: thing.twin!.value }));
  });
  if (!(callee.kinds & FOREIGN)) return result;
  const isBrowsers =
    node.callee.type === 'Identifier' && !node.callee.variable && !flow.isOverwritten(node.callee.name);
  if (!isBrowsers) flow.constructsForeign = true;
  return join(result, flow.runUnknown(node, ...allArguments(args)));
}
