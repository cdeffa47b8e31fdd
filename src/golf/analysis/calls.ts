/** Calls and constructions: of the program's functions and classes, and of the built-ins that analysis follows. */
import type * as ES from 'estree';
import type { FunctionNode, Node } from '../tree/nodes.ts';
import { mathResult } from './arithmetic.ts';
import {
  CANCELLERS,
  DRAWING_METHODS,
  GRADIENT_METHODS,
  INERT_METHODS,
  PRIMITIVE_METHODS,
  PURE_FUNCTIONS,
  TIMERS,
  TYPED_ARRAYS,
} from './builtins.ts';
import { callCollectionMethod, list } from './collections.ts';
import type { Flow } from './flow.ts';
import { CANVAS_SIZE, CONTROL, DRAWING, FRESH, HOST, OUTSIDE, RANDOM } from './locations.ts';
import { dereference, inspectLiterals, iterate, paint, readMember, tuple, type Key } from './members.ts';
import type { Thing } from './thing.ts';
import {
  ANYTHING,
  ANY_LENGTH,
  ANY_STRING,
  CHARACTER,
  FOREIGN,
  FRACTION,
  JUST_UNDEFINED,
  NOTHING,
  NULLISH,
  NUMBERS,
  OBJECT,
  PRIMITIVES,
  STRINGS,
  isOnly,
  join,
  ofKinds,
  range,
  without,
  type Value,
} from './value.ts';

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
  if (flow.program.setting.usesArguments) for (const value of allArguments(args)) flow.escape(value);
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

function schedule(flow: Flow, node: Node, name: string, args: Arguments): Value {
  const callback = argumentAt(args, 0);
  if (callback.kinds & STRINGS && name !== 'requestAnimationFrame') flow.runsStrings = true;
  if (args.more || args.values.length > 2) return flow.runUnknown(node, ...allArguments(args));
  flow.coerce(node, argumentAt(args, 1));
  for (const thing of callback.things) {
    if (thing.kind !== 'function') flow.escape(thing.value);
    else {
      thing.routine!.scheduled = thing.routine!.calledIndirectly = true;
      const values = name === 'requestAnimationFrame' ? [range(0, 2 ** 53, FRACTION)] : [];
      passArguments(flow, thing, { self: ANYTHING, values });
    }
  }
  flow.touch(node, HOST, HOST);
  return range(1, ANY_LENGTH.high);
}

function numbers(flow: Flow, node: Node, part: number): Thing {
  const thing = flow.thing(node, 'numbers', part);
  thing.initialKeys.add('length');
  return thing;
}

function imageData(flow: Flow, node: Node): Value {
  const image = flow.thing(node, 'numbers', 5);
  image.initialKeys.add('width').add('height');
  image.twin = numbers(flow, node, 6);
  flow.put(image, 'data', image.twin.value);
  return image.value;
}

function arrayFrom(flow: Flow, node: Node, args: Arguments): Value {
  const source = argumentAt(args, 0);
  let length = NOTHING;
  const element = flow.over(source, (thing) => {
    if (thing.kind !== 'record' || thing.reflected || thing.fields.size !== 1 || !thing.initialKeys.has('length')) {
      length = join(length, thing.kind === 'array' && !thing.escaped ? flow.read(thing.length) : ANY_LENGTH);
      return iterate(flow, node, thing.value);
    }
    flow.mark(thing, 'inspected');
    const given = readMember(flow, node, thing.value, 'length');
    length = join(
      length,
      given.kinds === ANY_LENGTH.kinds && given.low >= 0 && given.high < 2 ** 30 ? given : ANY_LENGTH,
    );
    return JUST_UNDEFINED;
  });
  if (source.kinds & ~OBJECT || args.more || args.values.length > 2)
    return flow.runUnknown(node, ...allArguments(args));
  const position = range(0, Math.max(0, length.high - 1));
  const made = args.values[1] ? callBack(flow, node, args.values[1], [element, position]) : element;
  return list(flow, node, made, length).value;
}

function listRecord(flow: Flow, node: Node, name: string, source: Value): Value {
  if (!isOnly(source, OBJECT) || source.things.some((thing) => thing.kind !== 'record'))
    return flow.runUnknown(node, source);
  const values = readMember(flow, node, source, ofKinds(CHARACTER));
  const entry =
    name === 'Object.keys'
      ? ANY_STRING
      : name === 'Object.values'
        ? values
        : tuple(flow, node, 4, [ANY_STRING, values]);
  return list(flow, node, entry, ANY_LENGTH).value;
}

function callBuiltin(flow: Flow, node: Node, name: string, args: Arguments): Value {
  if (TIMERS.has(name)) return schedule(flow, node, name, args);
  if (name === 'Array.from') return arrayFrom(flow, node, args);
  if (name.startsWith('Object.')) return listRecord(flow, node, name, argumentAt(args, 0));
  if (name === 'Array' && !args.more && args.values.length === 1 && !(args.values[0].kinds & ~NUMBERS)) {
    const { low, high, kinds } = args.values[0];
    const thing = list(flow, node, NOTHING, kinds === 0 ? NOTHING : low === high ? range(low, high) : ANY_LENGTH);
    flow.mark(thing, 'holey');
    return thing.value;
  }
  const isMath = name.startsWith('Math.');
  if (!isMath && !CANCELLERS.has(name) && !PURE_FUNCTIONS.has(name))
    return flow.runUnknown(node, ...allArguments(args));
  for (const value of allArguments(args)) flow.coerce(node, value);
  if (name === 'String') flow.noteTextOf(argumentAt(args, 0));
  if (CANCELLERS.has(name)) flow.touch(node, HOST, HOST);
  if (!isMath) return PURE_FUNCTIONS.get(name) ?? JUST_UNDEFINED;
  if (name !== 'Math.random') return args.more ? ofKinds(NUMBERS) : mathResult(name.slice('Math.'.length), args.values);
  flow.touch(node, RANDOM, RANDOM);
  return range(0, 1 - 2 ** -53, FRACTION);
}

export function callValue(flow: Flow, node: Node, callee: Value, args: Arguments, how: 'plain' | 'indirect'): Value {
  flow.needs(node, callee.kinds & PRIMITIVES ? ofKinds(NULLISH) : callee);
  inspectLiterals(flow, callee);
  const result = flow.over(callee, (thing) => {
    if (thing.kind === 'function') return callRoutine(flow, node, thing, args, how);
    return thing.kind === 'builtin' ? callBuiltin(flow, node, String(thing.name), args) : NOTHING;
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

function callDrawingMethod(flow: Flow, node: Node, receiver: Thing, key: string, args: Arguments): Value | undefined {
  const isImage = key === 'createImageData' || key === 'getImageData';
  const isStop = receiver.name === 'gradient' && key === 'addColorStop';
  if (
    !isStop &&
    !(receiver.name === 'context2d' && (isImage || DRAWING_METHODS.has(key) || GRADIENT_METHODS.has(key)))
  ) {
    return undefined;
  }
  allArguments(args).forEach((value, position) => {
    if (isStop && position === 1 && isOnly(value, STRINGS)) paint(flow, value);
    else flow.coerce(node, value);
  });
  if (flow.program.setting.exceptionsMatter) flow.touch(node, 0n, CONTROL);
  if (GRADIENT_METHODS.has(key)) {
    flow.touch(node, FRESH, 0n);
    return flow.builtin('gradient').value;
  }
  flow.touch(node, key === 'createImageData' ? 0n : DRAWING | CANVAS_SIZE, isImage ? 0n : DRAWING);
  return isImage ? imageData(flow, node) : JUST_UNDEFINED;
}

function callPrimitiveMethod(flow: Flow, node: Node, key: string, args: Arguments): Value | undefined {
  const isPure = allArguments(args).every((value) => !(value.kinds & ~PRIMITIVES));
  if (!isPure || flow.foreignKeys.has(key) || !(key === 'split' || PRIMITIVE_METHODS.has(key))) return undefined;
  for (const value of allArguments(args)) flow.inspect(value);
  return PRIMITIVE_METHODS.get(key) ?? list(flow, node, ANY_STRING, ANY_LENGTH).value;
}

function callUnknownMethod(flow: Flow, node: Node, receiver: Value, key: Key, args: Arguments): Value {
  const { coercionsRunCode, accessorsRunCode } = flow.program.setting;
  const isInert = typeof key === 'string' && INERT_METHODS.has(key) && !flow.foreignKeys.has(key);
  if (!isInert || flow.storesComputedObjects || coercionsRunCode || accessorsRunCode) {
    return flow.runUnknown(node, receiver, ...allArguments(args));
  }
  for (const value of allArguments(args)) flow.escape(value);
  flow.touch(node, OUTSIDE | FRESH, OUTSIDE);
  return ANYTHING;
}

export function callMethod(flow: Flow, node: Node, callee: ES.MemberExpression, key: Key, args: Arguments): Value {
  const receiver = args.self;
  const name = typeof key === 'string' ? key : undefined;
  dereference(flow, callee, receiver);
  let methods = NOTHING;
  let result = flow.over(receiver, (thing) => {
    if (thing.kind === 'literal') return NOTHING;
    const self = { ...args, self: thing.value };
    if (name !== undefined && !flow.foreignKeys.has(name)) {
      const followed =
        thing.kind === 'builtin'
          ? callDrawingMethod(flow, node, thing, name, self)
          : callCollectionMethod(flow, node as ES.CallExpression, thing, name, self);
      if (followed) return followed;
    }
    const method = readMember(flow, callee, thing.value, key);
    methods = join(methods, method);
    if (thing.kind === 'builtin' && method.kinds & FOREIGN)
      return callUnknownMethod(flow, node, thing.value, key, args);
    return callValue(flow, node, method, self, 'plain');
  });
  if (receiver.kinds & PRIMITIVES & ~NULLISH) {
    const followed = name === undefined ? undefined : callPrimitiveMethod(flow, node, name, args);
    result = join(result, followed ?? callUnknownMethod(flow, node, NOTHING, key, args));
  }
  if (receiver.kinds & FOREIGN) {
    methods = join(methods, readMember(flow, callee, ofKinds(FOREIGN), key));
    result = join(result, callUnknownMethod(flow, node, NOTHING, key, args));
  }
  callee.known = methods;
  return result;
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

function constructBuiltin(flow: Flow, node: Node, name: string, args: Arguments): Value {
  const source = argumentAt(args, 0);
  if (name === 'Array') return callBuiltin(flow, node, name, args);
  if (name === 'Set' || (name === 'Map' && allArguments(args).length === 0)) {
    const thing = flow.thing(node, name === 'Set' ? 'set' : 'map', name === 'Set' ? 7 : 8);
    inspectLiterals(flow, source);
    const members = iterate(flow, node, without(source, NULLISH));
    flow.compare(members);
    flow.put(thing, undefined, members);
    return thing.value;
  }
  if (
    name === 'ImageData' &&
    args.values.length === 2 &&
    !(source.kinds & ~NUMBERS) &&
    !flow.program.setting.exceptionsMatter
  ) {
    flow.coerce(node, args.values[1]);
    return imageData(flow, node);
  }
  // A typed array on a foreign buffer would share its contents.
  if (!TYPED_ARRAYS.has(name) || source.kinds & FOREIGN) return flow.runUnknown(node, ...allArguments(args));
  for (const value of allArguments(args)) flow.coerce(node, value);
  return numbers(flow, node, 6).value;
}

export function construct(flow: Flow, node: ES.NewExpression, callee: Value, args: Arguments): Value {
  const result = flow.over(callee, (thing) => {
    if (thing.kind === 'builtin') return constructBuiltin(flow, node, String(thing.name), args);
    if (thing.kind !== 'class') {
      flow.constructsForeign = true;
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
