export type ContestName = 'js1k' | 'js1k-webgl' | 'js1k-classic' | 'js1024';

/**
 * What a shim's name holds. Nothing may be assumed of `other` or `locked`. A `locked` name cannot be set on the live
 * site, where it is the document, and does not exist in the shim that the site offers for download.
 */
export type ShimValue = 'canvas' | 'body' | 'context2d' | 'webgl' | 'document' | 'locked' | 'other';

export interface Contest {
  readonly name: ContestName;
  readonly title: string;
  /** The size limit, in UTF-8 bytes. */
  readonly budget: number;
  /** The newest syntax allowed, as a year. */
  readonly ecmaVersion: number;
  /** The names the shim takes, and what each holds. */
  readonly globals: Readonly<Record<string, ShimValue>>;
  /** Whose page hosts the entry: JS1K frames it under a header, JS1024 gives it the window and inspects it first. */
  readonly site: 'js1k' | 'js1024';
  /** The document that the entry runs in. */
  readonly page: 'js1k-2012' | 'js1k-2019' | 'js1024';
}

export const contests: Readonly<Record<ContestName, Contest>> = {
  js1k: {
    name: 'js1k',
    title: 'JS1K',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'canvas', b: 'body', c: 'context2d', d: 'locked' },
    site: 'js1k',
    page: 'js1k-2019',
  },
  'js1k-webgl': {
    name: 'js1k-webgl',
    title: 'JS1K WebGL',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'canvas', b: 'body', d: 'locked', g: 'webgl' },
    site: 'js1k',
    page: 'js1k-2019',
  },
  'js1k-classic': {
    name: 'js1k-classic',
    title: 'JS1K classic',
    budget: 1024,
    ecmaVersion: 2018,
    globals: { a: 'context2d', b: 'body', c: 'canvas' },
    site: 'js1k',
    page: 'js1k-2012',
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
    site: 'js1024',
    page: 'js1024',
  },
};

export const contestNames = Object.keys(contests) as ContestName[];

export function lockedGlobals({ globals }: Contest): string[] {
  return Object.keys(globals).filter((name) => globals[name] === 'locked');
}
