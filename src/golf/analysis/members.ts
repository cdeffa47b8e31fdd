/** Reading, writing and iterating over the things that a value may be. */
import { isIndexKey } from '../tree/build.ts';
import { isOutside, type Node } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import {
  COLOUR_PROPERTIES,
  EVENT_PROPERTIES,
  KEY_MAKERS,
  LAYOUT_PROPERTIES,
  MATH_CONSTANTS,
  MATH_FUNCTIONS,
  SPECIAL_KEYS,
  STATIC_FUNCTIONS,
  STRING_ELEMENT,
} from './builtins.ts';
import { callRoutine } from './calls.ts';
import type { Flow } from './flow.ts';
import { ARRAY_KEYS, FUNCTION_KEYS, NUMBER_KEYS, STRING_KEYS } from './inherited-keys.ts';
import { CANVAS_SIZE, DRAWING, HOST, OUTSIDE } from './locations.ts';
import { findMember, type Thing } from './thing.ts';
import {
  ANY_LENGTH,
  ANY_NUMBER,
  ANYTHING,
  BOOLEANS,
  CHARACTER,
  FOREIGN,
  join,
  JUST_UNDEFINED,
  NOTHING,
  NUMBERS,
  OBJECT,
  ofConstant,
  ofKinds,
  PRIMITIVES,
  range,
  STRING,
  STRINGS,
  TEXT,
  type Value,
} from './value.ts';

/** A key that is written out, or what is known of a computed one. */
export type Key = string | Value;

/** Whether the key may name something inherited, such as `length` or `push`. */
const mayBeName = (key: Key): boolean =>
  typeof key === 'string'
    ? !isIndexKey(key)
    : (key.kinds & (STRING | OBJECT | FOREIGN)) !== 0 || key.things.some((thing) => ARRAY_KEYS.has(thing.text!));

const isUnused = (node: Node): boolean =>
  isDiscarded(node) || (node.parent!.type === 'UnaryExpression' && node.parent!.operator === 'void');

/** A typed array keeps anything at all under a key that is not a number. */
const mayBeExtraKey = (key: Key): boolean => mayBeName(key) || (typeof key !== 'string' && (key.kinds & TEXT) !== 0);

const isRootPrototype = (node: Node): boolean =>
  node.type === 'MemberExpression' && (isOutside(node.object, 'Object') || isOutside(node.object, 'Function'));

function readForeign(flow: Flow, node: Node, key: Key): Value {
  const name = typeof key === 'string' ? key : '';
  const strays =
    (!name && mayBeName(key) ? flow.strays?.underAnyKey() : flow.strays?.under(name || undefined)) ?? NOTHING;
  if (flow.program.setting.accessorsRunCode) return join(flow.runUnknown(node), strays);
  flow.touch(node, OUTSIDE, LAYOUT_PROPERTIES.has(name) && isUnused(node) ? HOST : 0n);
  if (KEY_MAKERS.has(name)) flow.learn('hasDataKeys');
  if (key === 'prototype') flow.constructsForeign = true;
  if (key === 'prototype' && isRootPrototype(node)) flow.learn('mayPatchObjects');
  const isBrowsers = !flow.foreignKeys.has(name) && !flow.storesComputedObjects && !flow.hasDataKeys;
  return (isBrowsers && EVENT_PROPERTIES.get(name)) || join(ANYTHING, strays);
}

function loseSight(flow: Flow, node: Node, thing: Thing, key: Key): Value {
  flow.escape(thing.value);
  return readForeign(flow, node, key);
}

function readBuiltin(flow: Flow, node: Node, thing: Thing, key: Key): Value {
  if (typeof key !== 'string') return readForeign(flow, node, key);
  if (thing.name === 'canvas' && (key === 'width' || key === 'height')) {
    flow.touch(node, CANVAS_SIZE, 0n);
    return ANY_LENGTH;
  }

  if (flow.foreignKeys.has(key)) return readForeign(flow, node, key);
  if (thing.name === 'Math' && MATH_CONSTANTS.has(key)) return ofConstant(Math[key as 'PI']);
  const name = `${thing.name}.${key}`;
  const isFollowed = thing.name === 'Math' ? MATH_FUNCTIONS.has(key) : STATIC_FUNCTIONS.has(name);
  return isFollowed ? flow.builtin(name).value : readForeign(flow, node, key);
}

export function readElement(flow: Flow, thing: Thing, key?: string): Value {
  if (key === undefined || thing.shuffled) return flow.held(thing, join(flow.read(thing.contents), JUST_UNDEFINED));
  const element = join(flow.read(flow.field(thing, key)), flow.read(thing.loose));
  const isSure = thing.initialKeys.has(key) || (!thing.holey && Number(key) < flow.read(thing.length).low);
  return isSure ? element : join(element, JUST_UNDEFINED);
}

function readArray(flow: Flow, node: Node, thing: Thing, key: Key): Value {
  if (typeof key === 'string') thing.readKeys.add(key);
  if (key === 'length') return thing.escaped ? ANY_LENGTH : flow.read(thing.length);
  if (mayBeName(key)) return loseSight(flow, node, thing, key);
  if (typeof key !== 'string') flow.mark(thing, 'reflected');
  return readElement(flow, thing, typeof key === 'string' ? key : undefined);
}

function readObject(flow: Flow, node: Node, thing: Thing, key: Key): Value {
  const isCallable = thing.kind === 'function' || thing.kind === 'class';
  if (typeof key !== 'string') {
    if (thing.kind !== 'record') return loseSight(flow, node, thing, key);
    flow.mark(thing, 'reflected');
    const inherited = mayBeName(key) ? ofKinds(FOREIGN) : NOTHING;
    return flow.held(thing, join(join(flow.read(thing.contents), JUST_UNDEFINED), inherited));
  }
  thing.readKeys.add(key);
  const member = findMember(thing, key);
  let stored = flow.held(thing, join(flow.read(flow.field(thing, key)), flow.read(thing.loose)), key);
  if (thing.kind === 'class' && thing.superclass && !thing.members!.has(key))
    stored = join(stored, readThing(flow, node, thing.superclass, key));
  if (member?.get)
    return join(stored, callRoutine(flow, node, member.get, { self: thing.value, values: [] }, 'indirect'));
  if (member?.method) return join(stored, member.method.value);
  if (thing.initialKeys.has(key)) return stored;
  const isBuiltIn = isCallable ? FUNCTION_KEYS.has(key) : SPECIAL_KEYS.has(key);
  const mayBeAdded = flow.mayPatchObjects && flow.foreignKeys.has(key);
  return join(stored, isBuiltIn || mayBeAdded ? loseSight(flow, node, thing, key) : JUST_UNDEFINED);
}

function readThing(flow: Flow, node: Node, thing: Thing, key: Key): Value {
  if (thing.kind === 'literal') return NOTHING;
  if (thing.kind === 'builtin') return readBuiltin(flow, node, thing, key);
  flow.touchThing(node, thing, typeof key === 'string' ? key : undefined, false);
  if (thing.escaped && flow.program.setting.accessorsRunCode) flow.runUnknown(node);
  switch (thing.kind) {
    case 'array':
      return readArray(flow, node, thing, key);
    case 'numbers':
      if (key === 'length' || key === 'width' || key === 'height') {
        return thing.initialKeys.has(key) ? ANY_LENGTH : JUST_UNDEFINED;
      }
      if (key === 'data' && thing.twin) return thing.twin.value;
      return mayBeExtraKey(key) ? loseSight(flow, node, thing, key) : join(ANY_NUMBER, JUST_UNDEFINED);
    case 'set':
    case 'map':
      return key === 'size' ? ANY_LENGTH : loseSight(flow, node, thing, key);
    default:
      return readObject(flow, node, thing, key);
  }
}

export function inspectLiterals(flow: Flow, value: Value): void {
  for (const thing of value.things) if (thing.kind === 'literal') flow.mark(thing, 'inspected');
}

export function dereference(flow: Flow, node: Node, object: Value): void {
  flow.needs(node, object);
  inspectLiterals(flow, object);
}

export function readMember(flow: Flow, node: Node, object: Value, key: Key): Value {
  dereference(flow, node, object);
  let result = flow.over(object, (thing) => readThing(flow, node, thing, key));
  const inherited = (keys: ReadonlySet<string>): Value =>
    typeof key !== 'string' || keys.has(key) || flow.foreignKeys.has(key) ? ANYTHING : JUST_UNDEFINED;
  if (object.kinds & STRINGS) {
    result = join(result, key === 'length' ? ANY_LENGTH : !mayBeName(key) ? STRING_ELEMENT : inherited(STRING_KEYS));
  }
  if (object.kinds & (NUMBERS | BOOLEANS)) result = join(result, inherited(NUMBER_KEYS));
  return object.kinds & FOREIGN ? join(result, readForeign(flow, node, key)) : result;
}

/** Strings that are used as a canvas colour and nothing else may be spelled any way that names that colour. */
export function paint(flow: Flow, value: Value): void {
  for (const thing of value.things) {
    if (thing.text === undefined) flow.inspect(thing.value);
    else thing.painted = true;
  }
}

function writeForeign(flow: Flow, node: Node, key: Key, value: Value): void {
  flow.letOut(value, typeof key === 'string' ? key : undefined);
  if (typeof key === 'string') flow.noteForeignKey(key);
  else if (mayBeName(key)) flow.learn('storesComputedObjects');
  if (flow.program.setting.accessorsRunCode) flow.runUnknown(node);
  else flow.touch(node, 0n, HOST | DRAWING | CANVAS_SIZE);
}

function writeThing(flow: Flow, node: Node, thing: Thing, key: Key, value: Value): void {
  if (thing.kind === 'literal') return;
  if (thing.name === 'context2d' && typeof key === 'string' && COLOUR_PROPERTIES.has(key)) {
    paint(flow, value);
    if (value.kinds & OBJECT)
      flow.coerce(node, { ...value, things: value.things.filter((part) => part.kinds !== TEXT) });
    return flow.touch(node, HOST, DRAWING);
  }
  if (thing.kind === 'builtin') return writeForeign(flow, node, key, value);
  const name = typeof key === 'string' ? key : undefined;
  flow.mark(thing, 'mutated');
  flow.touchThing(node, thing, name, true);
  if (name === undefined) flow.mark(thing, 'reflected');
  else thing.writtenKeys.add(name);
  const isIndexed = thing.kind === 'array' || thing.kind === 'numbers';
  if (thing.kind === 'array' && (name === 'length' || !mayBeName(key))) {
    if (name === 'length') flow.mark(thing, 'shuffled');
    if (name === undefined || !thing.initialKeys.has(name)) {
      flow.mark(thing, 'holey');
      flow.grow(thing.length, range(name === 'length' ? 0 : ANY_LENGTH.high, ANY_LENGTH.high));
    }
    return name === 'length' ? flow.coerce(node, value) : flow.put(thing, name, value);
  }
  if (thing.kind === 'numbers' && !mayBeExtraKey(key)) return flow.coerce(node, value);
  const setter = name === undefined ? undefined : findMember(thing, name)?.set;
  if (setter) return void callRoutine(flow, node, setter, { self: thing.value, values: [value] }, 'indirect');
  const isPlain = name === undefined ? thing.kind === 'record' : !SPECIAL_KEYS.has(name);
  if (!isPlain || isIndexed || thing.kind === 'set' || thing.kind === 'map') flow.escape(thing.value);
  flow.put(thing, name, value);
  if (thing.escaped) writeForeign(flow, node, key, value);
}

export function writeMember(flow: Flow, node: Node, object: Value, key: Key, value: Value): void {
  dereference(flow, node, object);
  for (const thing of object.things) writeThing(flow, node, thing, key, value);
  if (object.kinds & FOREIGN) writeForeign(flow, node, key, value);
}

/** An array made by this node with exactly these elements. */
export function tuple(flow: Flow, node: Node, part: number, elements: readonly Value[]): Value {
  const thing = flow.thing(node, 'array', part);
  elements.forEach((element, position) => {
    thing.initialKeys.add(String(position));
    flow.put(thing, String(position), element);
  });
  flow.grow(thing.length, ofConstant(elements.length));
  return thing.value;
}

/** What an array holds, with `undefined` for its holes. */
export function elementsOf(flow: Flow, thing: Thing): Value {
  return flow.held(thing, thing.holey ? join(flow.read(thing.contents), JUST_UNDEFINED) : flow.read(thing.contents));
}

/** What `for…of` or a spread takes from the value. */
export function iterate(flow: Flow, node: Node, iterable: Value): Value {
  flow.needs(node, iterable, PRIMITIVES & ~STRINGS);
  dereference(flow, node, iterable);
  let result = flow.over(iterable, (thing) => {
    if (thing.kind === 'literal') return NOTHING;
    flow.touchThing(node, thing, undefined, false);
    flow.mark(thing, 'reflected');
    if (thing.kind === 'numbers') return ANY_NUMBER;
    if (thing.kind === 'array' || thing.kind === 'set') return elementsOf(flow, thing);
    return flow.runUnknown(node, thing.value);
  });
  if (iterable.kinds & STRINGS) result = join(result, ofKinds(CHARACTER));
  return iterable.kinds & FOREIGN ? join(result, flow.runUnknown(node)) : result;
}
