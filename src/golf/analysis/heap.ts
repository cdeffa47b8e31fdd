import type { Constant, Node } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';
import { CONTROL, FRESH, HOST, OUTSIDE } from './locations.ts';
import type { Strays } from './strays.ts';
import { Routine, Thing, newCell, type Cell, type ThingKind } from './thing.ts';
import { ANY_LENGTH, ANYTHING, FOREIGN, isOnly, join, NOTHING, NULLISH, OBJECT, type Value, WHOLE } from './value.ts';

/** So large that adding any ordinary step to it changes nothing, which keeps counters finite. */
const HUGE = 2 ** 80;

type Flag = 'reflected' | 'inspected' | 'compared' | 'mutated' | 'shuffled' | 'shrinks' | 'holey';

/** The state of a flow analysis: every thing, and what is known of it so far. */
export class Heap {
  readonly things: Thing[] = [];
  /** Stands for unknown code, which may call any function that has escaped. */
  readonly outside = new Routine(undefined);
  /** Keys that the program sets on objects that analysis has lost sight of. */
  readonly foreignKeys = new Set<string>();
  /** The operands of every equality test. */
  readonly comparisons: { node: Node; left: Value; right: Value }[] = [];
  /** Set where the program is first read, which is the only time that it matters. */
  strays: Strays | undefined;
  /** Whether `new` or `.prototype` may reach a function that has escaped. */
  constructsForeign = false;
  /** Whether an object that analysis has lost sight of may have keys that the program never writes out. */
  hasDataKeys = false;
  /** Whether the program may add properties that all objects or functions inherit. */
  mayPatchObjects = false;
  /** The program stores under computed names on objects that analysis has lost sight of. */
  storesComputedObjects = false;
  /** The first timer that may be given a string of code. */
  runsStrings: Node | undefined;
  pass = 0;
  changed = false;
  /** Set for the last pass, when values are final and nodes get their effects. */
  recording = false;
  private readonly made = new Map<Node | string, Thing[]>();

  constructor(readonly program: Program) {}

  /** The thing that this node makes. A node that makes several tells them apart by `part`. */
  thing(node: Node, kind: ThingKind, part = 0, name?: Constant): Thing {
    if (kind !== 'literal') this.touch(node, FRESH, 0n);
    return this.find(node, part) ?? this.add(node, part, new Thing(this.things.length, kind, node, name));
  }

  knows(node: Node): boolean {
    return this.made.has(node);
  }

  builtin(name: string): Thing {
    return this.find(name, 0) ?? this.add(name, 0, new Thing(this.things.length, 'builtin', undefined, name));
  }

  read(cell: Cell): Value {
    cell.lastRead = this.pass;
    return cell.known!;
  }

  grow(cell: Cell, value: Value): void {
    const before = cell.known!;
    let after = join(before, value);
    if (after === before) return;
    if (this.pass > 1 && before.kinds & WHOLE) {
      // A range that still grows may do so for ever, so jump ahead.
      const widen = (end: number): number => (end <= 0 ? 0 : end < HUGE ? HUGE : Infinity);
      const isLength = before.high < ANY_LENGTH.high / 2 && after.high >= ANY_LENGTH.high / 2;
      if (after.high > before.high && !isLength) after = { ...after, high: widen(after.high) };
      if (after.low < before.low) after = { ...after, low: 0 - widen(-after.low) };
    }
    cell.known = after;
    if (cell.lastRead === this.pass) this.changed = true;
  }

  field(thing: Thing, key: string): Cell {
    let cell = thing.fields.get(key);
    if (cell) return cell;
    thing.fields.set(key, (cell = newCell()));
    // Its copies have yet to get this field.
    if (thing.copiedTo.size > 0) this.changed = true;
    return cell;
  }

  /** Stores under a key, or under one that analysis does not know. */
  put(thing: Thing, key: string | undefined, value: Value): void {
    this.grow(key === undefined ? thing.loose : this.field(thing, key), value);
    this.grow(thing.contents, value);
    if (thing.escaped) {
      this.letOut(value, key);
      this.noteForeignKey(key);
    } else if (thing.inspected) this.inspect(value);
  }

  noteForeignKey(key: string | undefined): void {
    if (key === undefined || this.foreignKeys.has(key)) return;
    this.foreignKeys.add(key);
    this.changed = true;
  }

  /** Notes something about the whole program, which calls for another pass. */
  learn(fact: 'hasDataKeys' | 'mayPatchObjects' | 'storesComputedObjects'): void {
    if (!this[fact]) this.changed = true;
    this[fact] = true;
  }

  mark(thing: Thing, flag: Flag): void {
    if (thing[flag]) return;
    thing[flag] = true;
    if (thing.kind !== 'literal' && flag !== 'compared') this.changed = true;
  }

  /** Unknown code gets the value, and through it everything that it holds. */
  escape(value: Value): void {
    for (const thing of value.things) {
      if (thing.escaped || thing.kind === 'builtin') continue;
      thing.escaped = thing.inspected = thing.compared = thing.reflected = true;
      if (thing.kind === 'literal') continue;
      this.changed = thing.mutated = thing.shuffled = thing.holey = true;
      this.escape(thing.contents.known!);
      if (thing.kind === 'record' && thing.loose.known!.kinds) this.learn('hasDataKeys');
      for (const key of [...thing.fields.keys(), ...(thing.members?.keys() ?? [])]) this.foreignKeys.add(key);
      for (const member of thing.members?.values() ?? [])
        for (const part of Object.values(member)) this.escape(part.value);
      if (thing.twin) this.escape(thing.twin.value);
      if (thing.superclass) this.escape(thing.superclass.value);
    }
  }

  /** The value escapes in such a way that the program may get it back. */
  letOut(value: Value, key?: string): void {
    this.escape(value);
    this.strays?.keep(value, key);
  }

  /** Something looks at the value and at all that it holds. */
  inspect(value: Value): void {
    for (const thing of value.things) {
      if (thing.inspected) continue;
      this.mark(thing, 'inspected');
      this.inspect(thing.contents.known!);
    }
  }

  /** The node makes the value a primitive, or hands it to a built-in that only reads it. */
  coerce(node: Node, value: Value): void {
    this.inspect(value);
    if (!(value.kinds & (OBJECT | FOREIGN))) return;
    if (this.program.setting.coercionsRunCode) {
      this.escape(value);
      this.runUnknown(node);
    } else if (this.recording) this.readDeeply(node, value, new Set());
  }

  /** The node runs code that analysis cannot see. */
  runUnknown(node: Node, ...given: Value[]): Value {
    for (const value of given) this.escape(value);
    this.touch(node, OUTSIDE | FRESH, OUTSIDE);
    this.invoke(node, this.outside);
    this.strays?.keepArguments(node);
    return this.fromOutside();
  }

  /** Whatever unknown code gives, under a key or not. */
  fromOutside(key?: string): Value {
    return this.strays ? join(ANYTHING, this.strays.under(key)) : ANYTHING;
  }

  invoke(node: Node, routine: Routine): void {
    if (!this.recording || node.invokes?.includes(routine)) return;
    (node.invokes ??= []).push(routine);
    routine.sites.push(node);
  }

  touch(node: Node, reads: bigint, writes: bigint): void {
    if (this.recording) node.own = { reads: node.own!.reads | reads, writes: node.own!.writes | writes };
  }

  /**
   * The node throws if the value is of a refused kind. Unless exceptions matter, a value that is only nullish because
   * a read may miss, as one from an array may, is taken not to be.
   */
  needs(node: Node, value: Value, refused = NULLISH): void {
    if (!this.recording || !(value.kinds & refused) || ('optional' in node && node.optional)) return;
    const isMadeSo = isOnly(value, refused) || value.things.some((thing) => thing.kinds & NULLISH);
    if (isMadeSo || this.program.setting.exceptionsMatter) this.touch(node, 0n, CONTROL);
  }

  /** The node is a built-in that refuses some arguments, such as a negative length. */
  mayRefuse(node: Node): void {
    if (this.program.setting.refusalsMatter) this.touch(node, 0n, CONTROL);
  }

  touchThing(node: Node, thing: Thing, key: string | undefined, writes: boolean): void {
    if (!this.recording) return;
    if (writes) thing.writers.add(node);
    const bits = thing.escaped ? HOST : this.bitsOf(thing, key);
    this.touch(node, writes ? 0n : bits, writes ? bits : 0n);
  }

  /** The value of a thing's part, as far as escape leaves it known. */
  held(thing: Thing, value: Value, key?: string): Value {
    return thing.escaped ? join(value, this.fromOutside(key)) : value;
  }

  /** Joins what `each` gives for every thing in the value. */
  over(value: Value, each: (thing: Thing) => Value): Value {
    let result = NOTHING;
    for (const thing of value.things) result = join(result, each(thing));
    return result;
  }

  private readDeeply(node: Node, value: Value, seen: Set<Thing>): void {
    if (value.kinds & FOREIGN) this.touch(node, HOST, 0n);
    for (const thing of value.things) {
      if (seen.has(thing) || thing.kind === 'literal') continue;
      seen.add(thing);
      this.touchThing(node, thing, undefined, false);
      this.readDeeply(node, thing.contents.known!, seen);
    }
  }

  /** Each field of a record is a location of its own. Anything else is one location. */
  private bitsOf(thing: Thing, key: string | undefined): bigint {
    const bitOf = (part: string | undefined): bigint => {
      if (!thing.bits.has(part)) thing.bits.set(part, this.program.newBit());
      return thing.bits.get(part)!;
    };
    if (thing.kind !== 'record' && thing.kind !== 'instance') return bitOf(undefined);
    if (key !== undefined) return bitOf(key);
    return [...thing.fields.keys()].reduce((bits, field) => bits | bitOf(field), bitOf(undefined));
  }

  private find(maker: Node | string, part: number): Thing | undefined {
    return this.made.get(maker)?.[part];
  }

  private add(maker: Node | string, part: number, thing: Thing): Thing {
    if (!this.made.has(maker)) this.made.set(maker, []);
    this.made.get(maker)![part] = thing;
    this.things.push(thing);
    return thing;
  }
}
