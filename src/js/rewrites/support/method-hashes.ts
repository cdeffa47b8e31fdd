/** Finds a few letters of a name that tell the methods a program calls from every other key of their context. */
import type * as ES from 'estree';
import { array, binary, index, literal } from '../../tree/build.ts';

/** The letters at these places. Past a name's end there is none, which must then be written `[key[9]]`. */
export interface Hash {
  readonly places: readonly number[];
  readonly mayBeMissing: readonly boolean[];
}

export interface Hashing {
  readonly hash: Hash;
  /** The short name of each method that gets one. */
  readonly shortNames: ReadonlyMap<string, string>;
}

const LAST_PLACE = 17;
/** What a place, and the brackets round it, add to the hash's text. A character of a name costs about half as much. */
const [PLACE_COST, BRACKETS_COST] = [6, 3];

export function expressionOf({ places, mayBeMissing }: Hash, key: () => ES.Expression): ES.Expression {
  const letters = places.map((place, turn) => {
    const letter = index(key(), literal(place));
    return mayBeMissing[turn] ? array([letter]) : letter;
  });
  return letters.reduce((sum: ES.Expression, letter) => binary(sum, '+', letter) as never);
}

/** What the expression gives. Its first place is in every name that matters, so the sum is one of strings. */
export const hashOf = ({ places, mayBeMissing }: Hash, key: string): string =>
  places.map((place, turn) => key[place] ?? (mayBeMissing[turn] ? '' : 'undefined')).join('');

function* hashes(length: number, { places, mayBeMissing }: Hash): Generator<Hash> {
  if (places.length === length) return yield { places, mayBeMissing };
  for (let place = (places.at(-1) ?? -1) + 1; place <= (places.length === 0 ? 1 : LAST_PLACE); place++) {
    for (const isOptional of place > 3 ? [false, true] : [false])
      yield* hashes(length, { places: [...places, place], mayBeMissing: [...mayBeMissing, isOptional] });
  }
}

function search(methods: readonly string[], keys: readonly string[]): Hashing | undefined {
  const taken = new Set(keys);
  let best: Hashing | undefined;
  let mostSaved = 0;
  for (const length of [2, 3, 4]) {
    for (const hash of hashes(length, { places: [], mayBeMissing: [] })) {
      const cost = length * PLACE_COST + hash.mayBeMissing.filter(Boolean).length * BRACKETS_COST;
      const savedBy = (names: Iterable<readonly [string, string]>): number =>
        [...names].reduce((sum, [name, short]) => sum + name.length - short.length, -cost);
      const owners = new Map(methods.map((name) => [hashOf(hash, name), name]));
      for (const [short, name] of owners)
        if (short.length >= name.length || !/^[a-z]\w*$/i.test(short)) owners.delete(short);
      const shortNames = (): [string, string][] => [...owners].map(([short, name]) => [name, short]);
      if (savedBy(shortNames()) <= mostSaved) continue;
      const overwritesKey = keys.some((key) => {
        const short = hashOf(hash, key);
        if (owners.get(short) !== key) owners.delete(short);
        return taken.has(short);
      });
      if (overwritesKey || savedBy(shortNames()) <= mostSaved) continue;
      [best, mostSaved] = [{ hash, shortNames: new Map(shortNames()) }, savedBy(shortNames())];
    }
  }
  return best;
}

const found = new Map<string, Hashing | undefined>();

/**
 * The hash that saves the most. A method gets a short name only if none of the other keys has the same, so the order in
 * which a browser lists them does not matter. No key's hash is itself one of the keys.
 */
export function bestHashing(methods: readonly string[], keys: readonly string[]): Hashing | undefined {
  const question = `${methods} ${keys}`;
  if (!found.has(question)) found.set(question, search(methods, keys));
  return found.get(question);
}
