import { fromBytes, unitsAt } from '../../pack/bytes.ts';
import { pruneDictionary } from '../../pack/dictionary.ts';
import { emit } from '../../pack/emit.ts';
import { Parse } from '../../pack/parse.ts';
import { Sizer } from '../../pack/sizer.ts';
import type { Draft } from './draft.ts';
import { nameOf } from './name-table.ts';
import { Layout } from './print.ts';
import { MARK_SIZE, MARK_VARIABLE } from './render.ts';
import type { Spelled, Spelling } from './types.ts';
import { choiceKey } from './variables.ts';

const BASE = 0x01000193;

/** The hash of any span of a text, in constant time. */
function spanHasher(bytes: Uint8Array): (start: number, length: number) => number {
  const prefixes = new Int32Array(bytes.length + 1);
  const powers = new Int32Array(bytes.length + 1).fill(1);
  bytes.forEach((byte, at) => {
    prefixes[at + 1] = Math.imul(prefixes[at], BASE) + byte;
    powers[at + 1] = Math.imul(powers[at], BASE);
  });
  return (start, length) => (prefixes[start + length] - Math.imul(prefixes[start], powers[length])) >>> 0;
}

/** The decisions that make the layout's present text, and the dictionary of its parse. */
export function record(layout: Layout, parse: Parse | undefined): Spelling {
  const { variables, renderer, draft } = layout;
  const names = Object.fromEntries(draft.slots.map((slot, index) => [slot.key, nameOf(variables.values[index])]));
  const forms: Record<string, number> = {};
  layout.render();
  for (let mark = 0; mark < renderer.marked; mark += MARK_SIZE) {
    const index = renderer.marks[mark + MARK_VARIABLE];
    const { key, initial } = variables.all[index];
    if (index >= variables.slotCount && variables.values[index] !== initial) forms[key] = variables.values[index];
  }
  if (!parse) return { names, forms, rules: [] };
  const hash = spanHasher(parse.bytes);
  const rules = [...parse.rules.subarray(0, parse.ruleCount)]
    .filter((rule) => parse.matches[rule] > 0)
    .map((rule) => [parse.lengths[rule], hash(parse.definitionStart(rule), parse.lengths[rule])])
    .sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  return { names, forms, rules: rules.flat() };
}

/** Adds the remembered rules that the text still holds, and counts those that it does not. */
export function recallRules(parse: Parse, rules: Spelling['rules']): number {
  const hash = spanHasher(parse.bytes.subarray(0, parse.textLength));
  let missing = 0;
  for (let index = 0; index < rules.length; index += 2) {
    const length = rules[index];
    let start = 0;
    while (start + length <= parse.textLength && hash(start, length) !== rules[index + 1]) start++;
    if (!(start + length <= parse.textLength) || parse.addRule(start, length) === 0) missing++;
  }
  parse.commit();
  return missing;
}

/** Makes the same bytes again from a search's decisions. `dropped` counts those that no longer apply. */
export function replay(draft: Draft, remembered: Spelling): Spelled & { readonly dropped: number } {
  const layout = new Layout(draft, remembered);
  const byteOrigins: number[] = [];
  layout.renderer.origins = byteOrigins;
  const bytes = layout.render();
  layout.renderer.origins = undefined;
  const origins = byteOrigins.flatMap((origin, at) => Array<number>(unitsAt(bytes[at])).fill(origin));
  const text = fromBytes(bytes);

  const parse = new Parse(bytes);
  const missingRules = recallRules(parse, remembered.rules);
  pruneDictionary(parse, new Sizer(parse));
  const spelling = record(layout, parse);
  const unset = draft.slots.filter((slot) => slot.startsUnset).map((slot) => spelling.names[slot.key]);
  const reservedNames = [...draft.reservedNames, ...unset];
  const changed = (before: object, now: Readonly<Record<string, unknown>>): number =>
    Object.entries(before).filter(([key, value]) => now[key] !== value).length;
  return {
    text,
    origins,
    packed: emit(parse, { reservedNames }),
    reservedNames,
    spelling,
    choices: Object.fromEntries([...layout.choiceKeys].map((key) => [key, spelling.forms[choiceKey(key)] ?? 0])),
    dropped: missingRules + changed(remembered.names, spelling.names) + changed(remembered.forms, spelling.forms),
  };
}
