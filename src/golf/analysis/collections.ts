/** The methods of arrays, typed arrays, sets and maps. Any that is not followed here makes its receiver escape. */
import type * as ES from 'estree';
import type { Node } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import { allArguments, argumentAt, callBack, type Arguments } from './calls.ts';
import type { Flow } from './flow.ts';
import { elementsOf, inspectLiterals, readElement, tuple } from './members.ts';
import type { Thing } from './thing.ts';
import {
  ANYTHING,
  ANY_BOOLEAN,
  ANY_LENGTH,
  ANY_NUMBER,
  ANY_STRING,
  FOREIGN,
  JUST_UNDEFINED,
  NOTHING,
  OBJECT,
  join,
  range,
  without,
  type Value,
} from './value.ts';

const POSITION_OR_NONE = range(-1, ANY_LENGTH.high);

/** An array made by this node, whose elements may each be any of `element`. */
export function list(flow: Flow, node: Node, element: Value, length: Value): Thing {
  const thing = flow.thing(node, 'array', 3);
  flow.put(thing, undefined, element);
  flow.grow(thing.length, length);
  return thing;
}

/** The value with one level of arrays opened, as `concat` and `flatMap` do. */
function flattened(flow: Flow, node: Node, value: Value): Value {
  const opened = flow.over(value, (thing) => {
    if (thing.kind !== 'array') return thing.value;
    flow.touchThing(node, thing, undefined, false);
    flow.mark(thing, 'reflected');
    return elementsOf(flow, thing);
  });
  // A record must not become a tuple here, where an array would be opened.
  for (const thing of value.things) if (thing.kind === 'record') thing.flattened = true;
  return join(join(opened, without(value, OBJECT)), value.kinds & FOREIGN ? flow.runUnknown(node) : NOTHING);
}

function change(flow: Flow, node: Node, thing: Thing, added: readonly Value[]): void {
  flow.mark(thing, 'mutated');
  flow.mark(thing, 'shuffled');
  flow.touchThing(node, thing, undefined, true);
  for (const value of added) flow.put(thing, undefined, value);
}

function changeArray(flow: Flow, node: Node, thing: Thing, key: string, args: Arguments): Value | undefined {
  const given = allArguments(args);
  if (['push', 'unshift', 'pop', 'shift', 'splice'].includes(key)) {
    change(flow, node, thing, given);
    flow.grow(thing.length, ANY_LENGTH);
    if (key !== 'push' && key !== 'unshift') flow.mark(thing, 'shrinks');
    if (key === 'pop' || key === 'shift') return readElement(flow, thing);
    if (key !== 'splice') return range(args.values.length, ANY_LENGTH.high);
    for (const value of given.slice(0, 2)) flow.coerce(node, value);
    return copy(flow, node, thing, ANY_LENGTH);
  }
  if (key !== 'fill' && key !== 'reverse' && key !== 'sort') return undefined;
  change(flow, node, thing, key === 'fill' ? [argumentAt(args, 0)] : []);
  for (const value of given.slice(1)) flow.coerce(node, value);
  if (key === 'sort') {
    const element = elementsOf(flow, thing);
    const order = argumentAt(args, 0);
    inspectLiterals(flow, element);
    flow.coerce(node, callBack(flow, node, order, [element, element]));
    if (order.kinds & ~OBJECT) flow.coerce(node, element);
  }
  return thing.value;
}

function copy(flow: Flow, node: Node, thing: Thing, length: Value, element = elementsOf(flow, thing)): Value {
  const made = list(flow, node, element, length);
  if (thing.holey) flow.mark(made, 'holey');
  return made.value;
}

const CALLING_BACK = ['map', 'flatMap', 'forEach', 'filter', 'find', 'findIndex', 'some', 'every'];

function visitArray(flow: Flow, node: Node, thing: Thing, key: string, args: Arguments): Value | undefined {
  const length = thing.escaped ? ANY_LENGTH : flow.read(thing.length);
  const position = range(0, Math.max(0, length.high - 1));
  const element = key.startsWith('find') ? elementsOf(flow, thing) : flow.held(thing, flow.read(thing.contents));
  const callback = argumentAt(args, 0);
  if (key === 'reduce' && !args.more) {
    const total = flow.field(flow.thing(node, 'record', 9), 'total');
    flow.grow(total, args.values[1] ?? element);
    flow.grow(total, callBack(flow, node, callback, [flow.read(total), element, position, thing.value]));
    return flow.read(total);
  }
  if (!CALLING_BACK.includes(key) || allArguments(args).length !== 1) return undefined;
  const result = callBack(
    flow,
    node,
    callback,
    [element, position, thing.value],
    key !== 'forEach' && !(key === 'map' && isDiscarded(node)),
  );
  switch (key) {
    case 'map': {
      const made = copy(flow, node, thing, length, result);
      // Elements that go before their turn leave holes.
      if (thing.shrinks) flow.mark(made.things[0], 'holey');
      return made;
    }
    case 'flatMap':
      return list(flow, node, flattened(flow, node, result), ANY_LENGTH).value;
    case 'filter':
      return list(flow, node, element, ANY_LENGTH).value;
    case 'find':
      return join(element, JUST_UNDEFINED);
    case 'findIndex':
      return POSITION_OR_NONE;
    default:
      return key === 'forEach' ? JUST_UNDEFINED : ANY_BOOLEAN;
  }
}

function askArray(flow: Flow, node: ES.CallExpression, thing: Thing, key: string, args: Arguments): Value | undefined {
  const given = allArguments(args);
  // An iterator is as good as an array only while nothing else can step it.
  const isIteratedAtOnce = node.parent!.type === 'ForOfStatement' || node.parent!.type === 'SpreadElement';
  if ((key === 'entries' || key === 'keys') && isIteratedAtOnce) {
    const entry = key === 'keys' ? ANY_LENGTH : tuple(flow, node, 4, [ANY_LENGTH, elementsOf(flow, thing)]);
    const iterator = list(flow, node, entry, ANY_LENGTH);
    iterator.isIterator = true;
    return iterator.value;
  }
  if (key === 'concat') {
    const made = list(
      flow,
      node,
      given.map((value) => flattened(flow, node, value)).reduce(join, elementsOf(flow, thing)),
      ANY_LENGTH,
    );
    flow.mark(made, 'holey');
    return made.value;
  }
  if (key === 'indexOf' || key === 'includes') {
    flow.compare(join(argumentAt(args, 0), elementsOf(flow, thing)));
    for (const value of given.slice(1)) flow.coerce(node, value);
    return key === 'indexOf' ? POSITION_OR_NONE : ANY_BOOLEAN;
  }
  if (key !== 'slice' && key !== 'join' && key !== 'at') return undefined;
  for (const value of given) flow.coerce(node, value);
  if (key === 'join') flow.coerce(node, thing.value);
  if (key !== 'slice') return key === 'at' ? readElement(flow, thing) : ANY_STRING;
  return copy(flow, node, thing, given.length === 0 && !thing.escaped ? flow.read(thing.length) : ANY_LENGTH);
}

function callKeyedMethod(flow: Flow, node: Node, thing: Thing, key: string, args: Arguments): Value | undefined {
  const isSet = thing.kind === 'set';
  const stored = flow.held(thing, flow.read(thing.contents));
  if (key === 'forEach' && allArguments(args).length === 1) {
    callBack(flow, node, args.values[0] ?? ANYTHING, [stored, stored, thing.value], false);
    return JUST_UNDEFINED;
  }
  if (!['has', 'delete', 'clear', ...(isSet ? ['add'] : ['get', 'set'])].includes(key)) return undefined;
  flow.compare(argumentAt(args, 0));
  if (key === 'has') return ANY_BOOLEAN;
  if (key === 'get') return join(flow.held(thing, flow.read(flow.field(thing, 'value'))), JUST_UNDEFINED);
  change(flow, node, thing, key === 'add' || key === 'set' ? [argumentAt(args, 0)] : []);
  if (key === 'set') flow.put(thing, 'value', argumentAt(args, 1));
  return key === 'delete' ? ANY_BOOLEAN : key === 'clear' ? JUST_UNDEFINED : thing.value;
}

function callTypedMethod(flow: Flow, node: Node, thing: Thing, key: string, args: Arguments): Value | undefined {
  if (key === 'forEach' && allArguments(args).length === 1) {
    callBack(flow, node, argumentAt(args, 0), [ANY_NUMBER, ANY_LENGTH, thing.value], false);
    return JUST_UNDEFINED;
  }
  if (key !== 'set' && key !== 'fill') return undefined;
  for (const value of allArguments(args)) flow.coerce(node, value);
  change(flow, node, thing, []);
  return key === 'set' ? JUST_UNDEFINED : thing.value;
}

export function callCollectionMethod(
  flow: Flow,
  node: ES.CallExpression,
  thing: Thing,
  key: string,
  args: Arguments,
): Value | undefined {
  let result: Value | undefined;
  if (thing.kind === 'set' || thing.kind === 'map') result = callKeyedMethod(flow, node, thing, key, args);
  else if (thing.kind === 'numbers') result = callTypedMethod(flow, node, thing, key, args);
  else if (thing.kind === 'array') {
    result =
      changeArray(flow, node, thing, key, args) ??
      visitArray(flow, node, thing, key, args) ??
      askArray(flow, node, thing, key, args);
  }
  if (result) {
    if (key === 'reduce' || key === 'set') flow.mayRefuse(node);
    thing.readKeys.add(key);
    flow.mark(thing, 'reflected');
    flow.touchThing(node, thing, undefined, false);
  }
  return result;
}
