/** Finds a few letters of a name that tell the methods a program calls from every other key of their context. */
import type * as ES from 'estree';
import { words } from '../../analysis/builtins.ts';
import { array, binary, index, isName, literal } from '../../tree/build.ts';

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

/** Those of up to four letters. */
const RESERVED = words('do if in for let new try var case else enum eval null this true void with');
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

/** What the expression gives, for a key that has a letter at the first place. */
export const hashOf = ({ places, mayBeMissing }: Hash, key: string): string =>
  places.map((place, turn) => key[place] ?? (mayBeMissing[turn] ? '' : 'undefined')).join('');

function* hashes(length: number, { places, mayBeMissing }: Hash): Generator<Hash> {
  if (places.length === length) return yield { places, mayBeMissing };
  for (let place = (places.at(-1) ?? -1) + 1; place <= (places.length === 0 ? 1 : LAST_PLACE); place++) {
    for (const isOptional of place > 3 ? [false, true] : [false])
      yield* hashes(length, { places: [...places, place], mayBeMissing: [...mayBeMissing, isOptional] });
  }
}

/** Inside a `with`, a method is called by its name alone. */
const isBareName = (text: string): boolean => isName(text) && !RESERVED.has(text);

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
      for (const [short, name] of owners) if (short.length >= name.length || !isBareName(short)) owners.delete(short);
      const shortNames = (): [string, string][] => [...owners].map(([short, name]) => [name, short]);
      if (savedBy(shortNames()) <= mostSaved) continue;
      const isUnfit = keys.some((key) => {
        const short = hashOf(hash, key);
        if (owners.get(short) !== key) owners.delete(short);
        return taken.has(short) || key.length <= hash.places[0];
      });
      if (isUnfit || savedBy(shortNames()) <= mostSaved) continue;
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
