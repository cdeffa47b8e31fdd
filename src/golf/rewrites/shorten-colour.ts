import colourNames from 'color-name';
import type * as ES from 'estree';
import { COLOUR_PROPERTIES } from '../analysis/builtins.ts';
import { isBuiltin, valueOf } from '../analysis/effects.ts';
import { literal } from '../tree/build.ts';
import { isPlainAssignment, keyOf, stringOf } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { template, templateParts } from './support/templates.ts';

const toHex = (channels: readonly number[]): string =>
  `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
const HEX_BY_NAME = new Map(Object.entries(colourNames).map(([name, channels]) => [name, toHex(channels)]));

/** The shortest CSS for the same colour. These patterns read the text of a string, not code. */
function shortest(colour: string): string {
  const tight = colour
    .trim()
    .toLowerCase()
    .replace(/\s*([,()])\s*/g, '$1');
  if (!/^(#[\da-f]+|[a-z]+|(rgb|hsl)a?\([\d.,% -]+\))$/.test(tight) || /[a-z]\s+\(/i.test(colour)) return colour;
  const channels = /^rgba?\((\d+),(\d+),(\d+)(,1)?\)$/.exec(tight)?.slice(1, 4).map(Number);
  const hex = HEX_BY_NAME.get(tight) ?? (channels?.every((channel) => channel < 256) ? toHex(channels) : tight);
  const forms = [
    hex
      .replace(/^#(.)\1(.)\2(.)\3$/, '#$1$2$3')
      .replace(/^(rgb|hsl)a\(/, '$1(')
      .replace(/([,( ])0\.(?=\d)/g, '$1.'),
    ...[...HEX_BY_NAME].filter(([, value]) => value === hex).map(([name]) => name),
  ];
  return forms.reduce((best, form) => (form.length < best.length ? form : best));
}

/** `hsla(${hue}, 50%, 50%, 1)` without its spaces and its `a`, where it is set as a colour there and then. */
function tightTemplate(node: ES.TemplateLiteral): ES.Expression | undefined {
  const holder = node.parent!;
  const target =
    isPlainAssignment(holder) && isDiscarded(holder) && holder.left.type === 'MemberExpression'
      ? holder.left
      : undefined;
  if (!target || !COLOUR_PROPERTIES.has(keyOf(target)!) || !isBuiltin(target.object, 'context2d')) return undefined;
  const parts = templateParts(node);
  if (!/^(rgb|hsl)a?\(/.test(stringOf(parts[0])!)) return undefined;
  const tight = parts.map((part, position) =>
    position % 2 === 0
      ? literal(
          stringOf(part)!
            .replace(/, +/g, ',')
            .replace(position ? /^$/ : /(?<=^...)a/, ''),
        )
      : part,
  );
  return tight.some((part, position) => stringOf(part) !== stringOf(parts[position])) ? template(tight) : undefined;
}

/**
 * `c.fillStyle = "#ffffff"` → `c.fillStyle = "#fff"`, `"rgba(0, 0, 16, 0.2)"` → `"rgb(0,0,16,.2)"`
 *
 * Safe when the string is used as a canvas colour and for nothing else.
 */
export const shortenColour = rewrite({
  name: 'shorten-colour',
  stage: 'shape',
  needsFreshFacts: true,
  reshapes: true,
  on: ['Literal', 'TemplateLiteral'],
  at(node, program) {
    if (node.type === 'TemplateLiteral') return replacing(program, node, tightTemplate(node));
    const [thing] = valueOf(node).things;
    if (!thing?.painted || thing.inspected || thing.node !== node) return undefined;
    const isCompared = program.facts.comparisons.some(
      ({ left, right }) => left.things.includes(thing) || right.things.includes(thing),
    );
    const colour = shortest(thing.text!);
    return replacing(program, node, !isCompared && colour.length < thing.text!.length && literal(colour));
  },
});
