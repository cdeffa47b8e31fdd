import { runInNewContext } from 'node:vm';
import type { Random } from '../../src/base/random.ts';

const AWKWARD = [
  "'",
  '"',
  '`',
  '\\',
  '${',
  '$',
  '\n',
  '\r',
  '\0',
  '\x001',
  '\x01',
  '\x7f',
  '</script',
  '</SCRIPT>',
  '<!--',
  '-',
  ']',
  '^',
  '\u2028',
  '\u2029',
  '\ufeff',
  '\uffff',
  'é',
  '♥',
  '😀',
  '😁',
  '\ud83d',
  '\ude00',
  'null',
];

/** Text with repeats in it, drawn from a random share of ASCII and from the characters that break packers. */
export function randomText(random: Random): string {
  const share = random.below(11) / 10;
  const lowest = random.chance(0.5) ? '\0' : ' ';
  const everything = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const ascii = everything.filter((character) => character >= lowest && random.chance(share));
  const parts = ['x', ...ascii, ...AWKWARD.filter((part) => part >= lowest && random.chance(0.25))];
  if (random.chance(0.3)) parts.push(String.fromCodePoint(random.below(0x110000)));
  const pick = () => parts[random.below(parts.length)];
  for (let words = random.below(70); words > 0; words--) parts.push(pick() + pick() + pick());
  return (random.chance(0.5) ? ascii.join('') : '') + Array.from({ length: random.below(300) }, pick).join('');
}

/** What a file hands to `eval` once it has been saved as UTF-8, each time of two that it runs. */
export function evaluations(code: string, globals: object = {}): string[] {
  const seen: string[] = [];
  const saved = Buffer.from(code).toString();
  runInNewContext(`${saved};${saved}`, Object.assign(globals, { eval: (text: string) => seen.push(text) }));
  return seen;
}

export const DEMO =
  'for(i=0;i<99;i++)c.fillStyle="#f00",c.fillRect(Math.random()*a.width,Math.random()*a.height,9,9);' +
  'for(i=0;i<50;i++)c.fillStyle="#0f0",c.fillRect(Math.random()*a.width,Math.random()*a.height,5,5);' +
  'for(i=0;i<20;i++)c.fillStyle="#00f",c.fillRect(Math.random()*a.height,Math.random()*a.width,2,2)';
