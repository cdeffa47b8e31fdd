export type ContestName = 'js1k' | 'js1k-webgl' | 'js1k-classic' | 'js1024';

export type ShimValue = 'canvas' | 'body' | 'context2d' | 'webgl' | 'document' | 'other';

export interface Contest {
  readonly name: ContestName;
  readonly title: string;
  /** The size limit, in UTF-8 bytes. */
  readonly budget: number;
  /** The newest syntax allowed, as a year. */
  readonly ecmaVersion: number;
  /** The names the shim takes, and what each holds. */
  readonly globals: Readonly<Record<string, ShimValue>>;
  /** Shim names that the live site does not let an entry overwrite. */
  readonly lockedGlobals: readonly string[];
  /** Whose page hosts the entry: JS1K frames it under a header, JS1024 gives it the window and inspects it first. */
  readonly site: 'js1k' | 'js1024';
}

export const contests: Readonly<Record<ContestName, Contest>> = {
  js1k: {
    name: 'js1k',
    title: 'JS1K',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'canvas', b: 'body', c: 'context2d', d: 'document' },
    lockedGlobals: ['d'],
    site: 'js1k',
  },
  'js1k-webgl': {
    name: 'js1k-webgl',
    title: 'JS1K WebGL',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'canvas', b: 'body', d: 'document', g: 'webgl' },
    lockedGlobals: ['d'],
    site: 'js1k',
  },
  'js1k-classic': {
    name: 'js1k-classic',
    title: 'JS1K classic',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'context2d', b: 'body', c: 'canvas' },
    lockedGlobals: [],
    site: 'js1k',
  },
  js1024: {
    name: 'js1024',
    title: 'JS1024',
    budget: 1024,
    ecmaVersion: 2025,
    globals: {
      a: 'canvas',
      b: 'body',
      c: 'context2d',
      d: 'document',
      title: 'other',
      entry: 'other',
      start_demo: 'other',
      M: 'other',
    },
    lockedGlobals: [],
    site: 'js1024',
  },
};

export const contestNames = Object.keys(contests) as ContestName[];
