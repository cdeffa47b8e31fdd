/** The things that literals, functions and classes make. */
import type * as ES from 'estree';
import { keyOf, type FunctionNode, type Node } from '../tree/nodes.ts';
import { SPECIAL_KEYS } from './builtins.ts';
import type { Flow } from './flow.ts';
import { NO_EFFECTS } from './effects.ts';
import { dereference, iterate, readMember, tuple } from './members.ts';
import { Routine, type Thing } from './thing.ts';
import {
  ANY_LENGTH,
  CHARACTER,
  JUST_UNDEFINED,
  NOTHING,
  NULLISH,
  OBJECT,
  join,
  ofKinds,
  range,
  without,
  type Value,
} from './value.ts';

/** Longer arrays are data, whose positions are not worth telling apart. */
const LONGEST_TUPLE = 16;

export function defineArray(flow: Flow, node: ES.ArrayExpression): Value {
  const values = node.elements.map((element) => (element ? flow.evaluate(element) : JUST_UNDEFINED));
  const spreads = node.elements.filter((element) => element?.type === 'SpreadElement').length;
  if (spreads === 0 && values.length <= LONGEST_TUPLE && !node.elements.includes(null))
    return tuple(flow, node, 0, values);
  const thing = flow.thing(node, 'array');
  for (const value of values) flow.put(thing, undefined, value);
  flow.grow(thing.length, range(values.length - spreads, spreads > 0 ? ANY_LENGTH.high : values.length));
  if (node.elements.includes(null)) flow.mark(thing, 'holey');
  return thing.value;
}

export const spreadElements = (flow: Flow, node: ES.SpreadElement): Value =>
  iterate(flow, node, flow.evaluate(node.argument));

function copyFields(flow: Flow, node: ES.SpreadElement, copy: Thing): void {
  node.own = NO_EFFECTS;
  node.invokes = undefined;
  const source = without(flow.evaluate(node.argument), NULLISH);
  const isFollowed =
    !(source.kinds & ~OBJECT) && source.things.every((thing) => thing.kind === 'record' && !thing.escaped);
  if (!isFollowed) {
    flow.runUnknown(node, source, copy.value);
    return;
  }
  for (const thing of source.things) {
    flow.touchThing(node, thing, undefined, false);
    flow.read(thing.contents);
    flow.put(copy, undefined, flow.read(thing.loose));
    for (const [key, cell] of [...thing.fields]) {
      flow.put(copy, key, flow.read(cell));
      thing.readKeys.add(key);
    }
    thing.copiedTo.add(copy);
    if (copy.reflected) flow.mark(thing, 'reflected');
    if (copy.inspected) flow.mark(thing, 'inspected');
  }
}

export function defineRecord(flow: Flow, node: ES.ObjectExpression): Value {
  const thing = flow.thing(node, 'record');
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      copyFields(flow, property, thing);
      continue;
    }
    const key = keyOf(property);
    if (key === undefined) {
      flow.coerce(node, flow.evaluate(property.key));
      flow.mark(thing, 'reflected');
    } else thing.initialKeys.add(key);
    flow.put(thing, key, flow.evaluate(property.value));
    if (property.kind !== 'init' || (key !== undefined && SPECIAL_KEYS.has(key))) flow.escape(thing.value);
  }
  return thing.value;
}

export function defineFunction(flow: Flow, node: FunctionNode): Thing {
  const thing = flow.thing(node, 'function');
  if (!thing.routine) {
    thing.routine = new Routine(node);
    thing.routine.thing = thing;
    flow.routines.set(node, thing.routine);
  }
  if (node.type !== 'ArrowFunctionExpression' && node.id) flow.assign(node.id, thing.value);
  if (node.async || node.generator) flow.escape(thing.value);
  return thing;
}

function defineMember(flow: Flow, node: Node, made: Thing, member: ES.ClassBody['body'][number]): void {
  const key = member.type === 'MethodDefinition' ? keyOf(member) : undefined;
  if (member.type !== 'MethodDefinition' || key === undefined) {
    flow.escape(made.value);
    flow.evaluateBlindly(member);
    flow.runUnknown(node);
    return;
  }
  // A key that has been folded since the last analysis no longer runs anything.
  Object.assign(member, { own: NO_EFFECTS, invokes: undefined });
  if (member.static && key === 'prototype') flow.mayRefuse(node);
  const method = flow.evaluate(member.value).things[0];
  const { members } = member.static ? made : made.twin!;
  members!.set(key, { ...members!.get(key), [member.kind === 'constructor' ? 'method' : member.kind]: method });
  if (member.kind !== 'constructor' && SPECIAL_KEYS.has(key)) flow.escape(made.value);
  if (made.escaped) {
    flow.escape(method.value);
    if (member.kind === 'method') flow.strays?.keep(method.value, key);
    flow.noteForeignKey(key);
  }
}

export function defineClass(flow: Flow, node: ES.ClassExpression | ES.ClassDeclaration): Value {
  const made = flow.thing(node, 'class');
  const instance = flow.thing(node, 'instance', 1);
  made.twin = instance;
  instance.twin = made;
  made.members ??= new Map();
  instance.members ??= new Map();
  const parent = node.superClass ? flow.evaluate(node.superClass) : NOTHING;
  if (
    parent.kinds === OBJECT &&
    parent.things.length === 1 &&
    parent.things[0].kind === 'class' &&
    parent.things[0] !== made
  ) {
    if (!made.superclass) flow.changed = true;
    made.superclass = instance.superclass = parent.things[0];
    if (made.superclass.escaped) flow.escape(made.value);
  } else if (parent.kinds !== 0) {
    flow.constructsForeign = true;
    flow.mayRefuse(node);
    flow.escape(made.value);
  }
  if (made.escaped) {
    flow.escape(parent);
    flow.strays?.keep(made.value, 'constructor');
  }
  for (const member of node.body.body) defineMember(flow, node, made, member);
  if (node.id) flow.assign(node.id, made.value);
  return made.value;
}

export const isArrayOrNullish = (value: Value): boolean =>
  !(value.kinds & ~(OBJECT | NULLISH)) &&
  value.things.every((thing) => thing.kind === 'array' || thing.kind === 'literal');

/** Takes a value apart into the targets of a pattern. */
export function destructure(flow: Flow, pattern: ES.ArrayPattern | ES.ObjectPattern, value: Value): void {
  dereference(flow, pattern, value);
  if (pattern.type === 'ObjectPattern') {
    for (const property of pattern.properties) {
      if (property.type === 'RestElement') flow.assign(property.argument, flow.runUnknown(pattern, value));
      else
        flow.assign(
          property.value,
          readMember(flow, pattern, value, flow.evaluateKey(property, property.key, pattern)),
        );
    }
    return;
  }
  const isArray = isArrayOrNullish(value);
  if (pattern.elements.length === 0) iterate(flow, pattern, value);
  pattern.elements.forEach((element, position) => {
    if (element?.type === 'RestElement') flow.assign(element, iterate(flow, pattern, value));
    else {
      const taken = isArray
        ? readMember(flow, pattern, value, String(position))
        : join(iterate(flow, pattern, value), JUST_UNDEFINED);
      if (element) flow.assign(element, taken);
    }
  });
}

/** What `for…in` lists. */
export function enumerate(flow: Flow, node: Node, value: Value): void {
  readMember(flow, node, without(value, NULLISH), ofKinds(CHARACTER));
}
