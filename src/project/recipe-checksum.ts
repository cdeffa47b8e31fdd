import * as v from 'valibot';
import { hashOf } from '../base/digest.ts';
import type { Decisions } from '../search/types.ts';

/** The fields of a recipe's file by which damage to its decisions is noticed. Only the optimiser can read those. */
export interface Sealed {
  readonly checksum: string;
  /** The order of keys in which the checksum was taken. Version 0.1.0 took them as they came, and leaves this out. */
  readonly keys?: 'sorted';
  readonly decisions: Decisions;
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** A spelling as version 0.1.0 wrote it, in this order. */
const FIRST_SPELLING = v.strictObject({
  names: v.record(v.string(), v.pipe(v.string(), v.regex(/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u))),
  forms: v.record(v.string(), count),
  rules: v.pipe(
    v.array(count),
    v.check((numbers) => numbers.length % 2 === 0),
  ),
});

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

export function seal(decisions: Decisions): Sealed {
  const text = JSON.stringify(decisions, withSortedKeys);
  return { checksum: hashOf(text), keys: 'sorted', decisions: JSON.parse(text) };
}

export function isIntact({ checksum, keys, decisions }: Sealed): boolean {
  if (keys === 'sorted') return checksum === seal(decisions).checksum;
  const { structure, spelling, ...rest } = decisions;
  if (checksum === hashOf(JSON.stringify({ structure, spelling, ...rest }))) return true;
  // Sorting has lost the order that this checksum needs. The recipe's outcome still vouches for a replay.
  return v.is(FIRST_SPELLING, spelling) && Object.keys(spelling).join() !== Object.keys(FIRST_SPELLING.entries).join();
}
