/** Which values are WebGL contexts. */
import type { Allocation } from '../allocation.ts';
import type { Heap } from '../heap.ts';
import { constantOf, join, NOTHING, NULL, NULLISH, OBJECT, ofKinds, type Value } from '../value.ts';

/** The built-ins that stand for the shim's context, and for all those of a version that the program gets itself. */
const VERSIONS: ReadonlyMap<unknown, 1 | 2> = new Map([
  ['webgl', 1],
  ['own webgl', 1],
  ['own webgl2', 2],
]);

const CONTEXT_TYPES: ReadonlyMap<unknown, string> = new Map([
  ['webgl', 'own webgl'],
  ['experimental-webgl', 'own webgl'],
  ['webgl2', 'own webgl2'],
]);

export const versionOf = ({ kind, name }: Allocation): 1 | 2 | undefined =>
  kind === 'builtin' ? VERSIONS.get(name) : undefined;

/** The lowest version of WebGL that the value may be, if it can be nothing but a context or missing. */
export function contextVersion({ kinds, allocations }: Value): 1 | 2 | undefined {
  const versions = allocations.filter((allocation) => !(allocation.kinds & NULLISH)).map(versionOf);
  if ((kinds & ~NULLISH) !== OBJECT || versions.includes(undefined)) return undefined;
  return versions.includes(1) ? 1 : 2;
}

export const mayBeContext = ({ allocations }: Value): boolean => allocations.some(versionOf);

/** What `getContext` gives, if it is the browser's own and is asked for a kind of WebGL. */
export function webGlContextFrom(heap: Heap, canvas: Value, type: Value): Value | undefined {
  const isBrowsers = canvas.allocations.every(({ kind }) => kind === 'builtin' || kind === 'literal');
  if (!isBrowsers || heap.foreignKeys.has('getContext')) return undefined;
  // The type may not have arrived yet, and a result can only grow.
  if (type.kinds === 0) return NOTHING;
  const name = CONTEXT_TYPES.get(constantOf(type)?.constant);
  return name === undefined ? undefined : join(heap.builtin(name).value, ofKinds(NULL));
}
