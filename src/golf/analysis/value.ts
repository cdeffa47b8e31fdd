/** What an expression may evaluate to, as a set of kinds, a range of numbers and a list of known things. */
import type { Constant } from '../tree/nodes.ts';
import type { Thing } from './thing.ts';

export const UNDEFINED = 1;
export const NULL = 2;
export const TRUE = 4;
export const FALSE = 8;
/** A whole number, or an infinity, from `low` to `high`. */
export const WHOLE = 16;
/** With `WHOLE`: any other number in that range. */
export const FRACTION = 32;
export const NEGATIVE_ZERO = 64;
export const NAN = 128;
/** A string literal listed in `things`. */
export const TEXT = 256;
/** Any string of one code point. */
export const CHARACTER = 512;
/** Any string. */
export const STRING = 1024;
/** An object or function listed in `things`. */
export const OBJECT = 2048;
/** Any other object, function, symbol or BigInt. */
export const FOREIGN = 4096;

export const NULLISH = UNDEFINED | NULL;
export const BOOLEANS = TRUE | FALSE;
export const NUMBERS = WHOLE | FRACTION | NEGATIVE_ZERO | NAN;
export const STRINGS = TEXT | CHARACTER | STRING;
export const PRIMITIVES = NULLISH | BOOLEANS | NUMBERS | STRINGS;

export interface Value {
  readonly kinds: number;
  readonly low: number;
  readonly high: number;
  /** Sorted by id. */
  readonly things: readonly Thing[];
}

const NO_THINGS: readonly Thing[] = [];

export function ofKinds(kinds: number, things = NO_THINGS): Value {
  const reach = kinds & WHOLE ? Infinity : -Infinity;
  return { kinds, low: -reach, high: reach, things };
}

export const range = (low: number, high: number, extraKinds = 0): Value => ({
  kinds: WHOLE | extraKinds,
  low,
  high,
  things: NO_THINGS,
});

/** The value of code that never finishes. */
export const NOTHING = ofKinds(0);
export const ANYTHING = ofKinds((PRIMITIVES & ~TEXT) | FOREIGN);
export const ANY_NUMBER = ofKinds(NUMBERS);
export const ANY_BOOLEAN = ofKinds(BOOLEANS);
export const ANY_STRING = ofKinds(STRING);
export const JUST_UNDEFINED = ofKinds(UNDEFINED);
export const MAX_INT32 = 2 ** 31 - 1;
/** Lengths and sizes stay far enough below 2³¹ for a little arithmetic on them to stay below it too. */
export const ANY_LENGTH = range(0, 2 ** 30);

export function ofConstant(constant: Constant): Value {
  if (typeof constant === 'number') {
    if (Number.isNaN(constant)) return ofKinds(NAN);
    if (Object.is(constant, -0)) return range(0, 0, NEGATIVE_ZERO);
    return range(constant, constant, Math.floor(constant) === constant ? 0 : FRACTION);
  }
  if (typeof constant === 'string') return ANY_STRING;
  if (typeof constant === 'boolean') return ofKinds(constant ? TRUE : FALSE);
  return ofKinds(constant === null ? NULL : UNDEFINED);
}

function joinThings(first: readonly Thing[], second: readonly Thing[]): readonly Thing[] {
  if (second.length === 0 || first === second) return first;
  if (first.length === 0) return second;
  const merged: Thing[] = [];
  let taken = 0;
  for (const thing of first) {
    while (taken < second.length && second[taken].id < thing.id) merged.push(second[taken++]);
    if (second[taken] === thing) taken++;
    merged.push(thing);
  }
  while (taken < second.length) merged.push(second[taken++]);
  return merged.length === first.length ? first : merged;
}

/** Either value. Returns `first` itself when `second` adds nothing. */
export function join(first: Value, second: Value): Value {
  if (first.kinds === 0) return second.kinds === 0 ? first : second;
  const kinds = first.kinds | second.kinds;
  const things = joinThings(first.things, second.things);
  if (kinds === first.kinds && things === first.things && second.low >= first.low && second.high <= first.high)
    return first;
  return { kinds, low: Math.min(first.low, second.low), high: Math.max(first.high, second.high), things };
}

/** The part of a value that is left once some kinds are ruled out. */
export function without(value: Value, kinds: number): Value {
  if (!(value.kinds & kinds)) return value;
  const rest = {
    ...value,
    kinds: value.kinds & ~kinds,
    things: value.things.filter((thing) => !(thing.kinds & kinds)),
  };
  return kinds & WHOLE ? { ...rest, low: Infinity, high: -Infinity } : rest;
}

/** Whether the value is always of these kinds. Unreached code is of no kind. */
export const isOnly = (value: Value, kinds: number): boolean => value.kinds !== 0 && (value.kinds & ~kinds) === 0;

export const isWhole = (value: Value, low: number, high: number): boolean =>
  isOnly(value, WHOLE) && value.low >= low && value.high <= high;

export const isInt32 = (value: Value): boolean => isWhole(value, -MAX_INT32 - 1, MAX_INT32);

export const mayBeZero = (value: Value): boolean => value.low <= 0 && value.high >= 0;

export function mayBeFalsy(value: Value): boolean {
  if (value.kinds & (NULLISH | FALSE | NAN | STRING | FOREIGN) || mayBeZero(value)) return true;
  return value.things.some((thing) => thing.text === '');
}

export function mayBeTruthy(value: Value): boolean {
  if (value.kinds & (TRUE | CHARACTER | STRING | OBJECT | FOREIGN) || value.low < 0 || value.high > 0) return true;
  return value.things.some((thing) => Boolean(thing.text));
}

/** The one primitive that the value can be, boxed so that `undefined` can be told from none. */
export function constantOf(value: Value): { constant: Constant } | undefined {
  switch (value.kinds) {
    case UNDEFINED:
      return { constant: undefined };
    case NULL:
      return { constant: null };
    case TRUE:
    case FALSE:
      return { constant: value.kinds === TRUE };
    case WHOLE:
    case WHOLE | FRACTION:
      return value.low === value.high ? { constant: value.low + 0 } : undefined;
    case TEXT: {
      const { text } = value.things[0];
      return value.things.every((thing) => thing.text === text) ? { constant: text } : undefined;
    }
    default:
      return undefined;
  }
}
