import { expect, test } from 'vitest';
import { findCautions } from '../../src/targets/shim/cautions.ts';
import { contests } from '../../src/targets/shim/contests.ts';

/** `^` marks the place. */
test.each([
  ['js1k', 'x=^d.title;d.title=1', /download has no `d`/],
  ['js1k-webgl', 'setInterval(^"d.title++")', /download has no `d`/],
  ['js1k', 'g=^a.getContext("webgl2")', /already taken a 2d context .* as `c`, so getContext\("webgl2"\) gives null/],
  ['js1k-webgl', 'e=a,g=^e.getContext`webgl2`', /already taken a webgl context .* of your own/],
  ['js1k-classic', '^a.canvas.getContext("webgl")', /use --contest js1k-webgl/],
  ['js1024', '^d.querySelector("canvas").getContext("webgl")', /gives null/],
  ['js1024', '^onload=f', /never called/],
  ['js1024', '^addEventListener("load",f)', /never called/],
  ['js1024', '^window.addEventListener("DOMContentLoaded",f)', /never called/],
  ['js1024', '^d.addEventListener("DOMContentLoaded",f)', /never called/],
  ['js1024', '^document.onreadystatechange=f', /never called/],
  ['js1024', '^b.onload=f', /never called/],
  ['js1024', '^document.body.onload=f', /never called/],
])('%s cautions against %s', (contest, marked, message) => {
  expect(findCautions(marked.replace('^', ''), contests[contest])).toEqual([
    { message: expect.stringMatching(message), offset: marked.indexOf('^') },
  ]);
});

test.each([
  ['js1k', 'f=d=>d+x.d;self.d;document.title=1;onload=f'],
  ['js1k-classic', 'd=1;f(d)'],
  ['js1k-webgl', 'a.getContext("webgl");a=document.createElement("canvas");a.getContext("webgl2")'],
  ['js1024', 'd.title=1;i.onload=f;i.addEventListener("load",f);addEventListener("click",f)'],
])('%s has nothing against %s', (contest, text) => expect(findCautions(text, contests[contest])).toEqual([]));
