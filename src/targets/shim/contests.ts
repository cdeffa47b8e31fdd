import type { Host, ShimValue } from '../../js/analysis/host.ts';
import type { Target } from '../target.ts';

/** A contest that runs a script in a page of its own, with a few globals made ready. */
export interface Contest extends Host, Pick<Target, 'name' | 'title' | 'budget'> {
  readonly globals: Readonly<Record<string, ShimValue>>;
  /** Whose page hosts the entry: JS1K frames it under a header, JS1024 gives it the window and inspects it first. */
  readonly site: 'js1k' | 'js1024';
  /** The document that the entry runs in. */
  readonly page: 'js1k-2012' | 'js1k-2019' | 'js1024';
}

export const contests = {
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
} as const satisfies Record<string, Contest>;

export function lockedGlobals({ globals }: Contest): string[] {
  return Object.keys(globals).filter((name) => globals[name] === 'locked');
}
