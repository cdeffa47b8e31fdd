import { dwitter } from './dwitter/target.ts';
import { pageTarget } from './page/target.ts';
import { pageVenues } from './page/venues.ts';
import { js1024Shader } from './shader/target.ts';
import { contests } from './shim/contests.ts';
import { shimTarget } from './shim/target.ts';

/** Every venue, by the name that `--contest` takes. */
export const targets = {
  js1k: shimTarget(contests.js1k),
  'js1k-webgl': shimTarget(contests['js1k-webgl']),
  'js1k-classic': shimTarget(contests['js1k-classic']),
  js1024: shimTarget(contests.js1024),
  'js1024-shader': js1024Shader,
  html: pageTarget(pageVenues.html),
  intro: pageTarget(pageVenues.intro),
  dwitter,
} as const;

export type ContestName = keyof typeof targets;

export const contestNames = Object.keys(targets) as ContestName[];
