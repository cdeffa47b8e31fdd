/**
 * Writes the decoder. The shortest, spaced out:
 *
 *     F=[x=c=t=d=''];
 *     for(b of'PAYLOAD')
 *       for(x=x*122+b.charCodeAt()*9;p=x>1e5;
 *           x-=x*d|0,
 *           d=d?(c-=~c-b)>93?c=!(t=String.fromCharCode(c-63)+t):0
 *              :p++**(b=x%p<1)/p)
 *         for(q=5;q--;e[+b]+=d*7)
 *           e=F[q+t.slice(0,q)+c]||=[3,3],p*=e[0]/e[1];
 *     eval(t)
 *
 * | Name | In `Names` | Meaning                                                                                     |
 * | ---- | ---------- | ------------------------------------------------------------------------------------------- |
 * | `F`  | table      | For each context and node, the model's summed errors on 0s and on 1s. It is new on each run. |
 * | `x`  | state      | The state of the coder. Each digit raises it, and each bit lowers it by that bit's chance.   |
 * | `c`  | node       | How far down the tree the next character is known.                                          |
 * | `t`  | history    | What has been decoded, the last character first.                                            |
 * | `d`  | error      | 0 on a pass that predicts. The next pass learns, and it is then 1 less the bit's chance.    |
 * | `b`  | bit        | The bit. Until then it is the digit, to which a pass that predicts adds 0.                  |
 * | `p`  | odds       | The odds of a 0 to a 1: the product of every context's ratio of errors.                     |
 * | `q`  | context    | Which context.                                                                              |
 * | `e`  | entry      | That context's two sums.                                                                    |
 * | `k`  | key        | With a chain: the context so far.                                                           |
 * | `h`  | runs       | With words: the last runs of punctuation and of letters.                                    |
 * | `u`  | text       | When decoding forwards: `t` the right way round.                                            |
 *
 * Every engine computes the same: the only power is to 0 or 1, and IEEE 754 fixes the rest. The loop needs no count,
 * since it ends with its digits.
 */
import { freeNames } from '../free-names.ts';
import type { Radix } from './coder.ts';
import { BY_LENGTH, hasChain, type Model, RUNS } from './model.ts';
import type { Tree } from './symbols.ts';

export const ROLES = [
  ...(['table', 'state', 'node', 'history', 'error', 'bit', 'odds', 'context', 'entry'] as const),
  ...(['key', 'runs', 'text'] as const),
];
export type Names = Readonly<Record<(typeof ROLES)[number], string>>;

/** What decides a decoder's code, apart from its names and numbers. */
export interface Form extends Pick<Model, 'kind' | 'isForward' | 'isEscaped'> {
  readonly isByLength: boolean;
  /** Whether `||=` is allowed. */
  readonly isModern: boolean;
}

/** A decoder's numbers and data, as they are written in it. */
export type Values = Readonly<Record<'count' | 'chain' | 'prior' | 'step' | keyof Tree | keyof Radix, string | number>>;

const YEAR_OF_LOGICAL_ASSIGNMENT = 2021;

export function formOf({ kind, step, isForward, isEscaped }: Model, ecmaVersion: number): Form {
  return {
    kind,
    isForward,
    isEscaped,
    isByLength: step === BY_LENGTH,
    isModern: ecmaVersion >= YEAR_OF_LOGICAL_ASSIGNMENT,
  };
}

/** One pass over the contexts, which both multiplies their odds and adds the error to them. */
function pass(form: Form, values: Values, names: Names): string {
  const { table: F, node: c, history: t, error: d, bit: b, odds: p, context: q, entry: e, key: k, runs: h } = names;
  const key = {
    orders: `${q}+${t}.slice(0,${q})+${c}`,
    shapes: `${q}+${t}.split(${q}%2?/\\w/:'',${q}/2)+${c}`,
    chains: `${k}=1/${q}?${k}+${t}[${q}]:${c}+${q}`,
    words: `${k}=1/${q}?${k}+${h}[${q}]+${t}[${q}-${RUNS}]:${c}+${q}`,
  }[form.kind];
  const fresh = `[${values.prior},${values.prior}]`;
  const oldLookUp = hasChain(form) ? `${F}[${key}]=${F}[${k}]` : `${F}[${e}=${key}]=${F}[${e}]`;
  const lookUp = form.isModern ? `${e}=${F}[${key}]||=${fresh}` : `${e}=${oldLookUp}||${fresh}`;
  const learn = `${e}[+${b}]+=${d}*${form.isByLength ? `${k}.length` : values.step}`;
  const predict = `${p}*=${e}[0]/${e}[1]`;
  return hasChain(form)
    ? `for(${q} of'${values.chain}')${lookUp},${learn},${predict}`
    : `for(${q}=${values.count};${q}--;${learn})${lookUp},${predict}`;
}

/** Adds the character at a leaf to the text. Its value is truthy. */
function append(
  { kind, isForward }: Form,
  { offset }: Values,
  { node: c, history: t, runs: h, text: u }: Names,
): string {
  const prepend = `${t}=String.fromCharCode(${c}-${offset})+${t}`;
  return (
    (kind === 'words' ? `${h}=(${prepend}).split(/(\\w+)/,${RUNS})` : prepend) + (isForward ? `,${u}+=${t}[0]` : '')
  );
}

function setUp({ kind, isForward }: Form, names: Names): string {
  const { table: F, state: x, node: c, history: t, error: d, runs: h, text: u } = names;
  return `${F}=[${[x, c, t, d, ...(kind === 'words' ? [h] : []), ...(isForward ? [u] : [])].join('=')}='']`;
}

/** `digits` is the head of a loop over them, `feed` takes one into the state, and `run` is given the text. */
function loop(form: Form, values: Values, names: Names, digits: string, feed: string, run: string): string {
  const { state: x, node: c, history: t, error: d, bit: b, odds: p, text: u } = names;
  const descend = `(${c}-=~${c}-${b})>${values.lastBranch}?${c}=!(${append(form, values, names)}):0`;
  const decide = `${p}++**(${b}=${x}%${p}<1)/${p}`;
  const text = form.isForward ? u : t;
  return (
    `for(${digits})for(${x}=${feed};${p}=${x}>${values.floor};${x}-=${x}*${d}|0,${d}=${d}?${descend}:${decide})` +
    `${pass(form, values, names)};${run}(${form.isEscaped ? `unescape(${text})` : text})`
  );
}

/** A whole script. `literal` holds the digits. */
export function scriptDecoder(form: Form, values: Values, names: Names, literal: string): string {
  const { state: x, bit: b } = names;
  const feed = `${x}*${values.base}+${b}.charCodeAt()${values.spread === 1 ? '' : `*${values.spread}`}`;
  return `${setUp(form, names)};${loop(form, values, names, `${b} of${literal}`, feed, 'eval')}`;
}

/**
 * What stands between a page's markup and the comment that holds its payload, `skipped` bytes into the file.
 * The body's handler has no element in its scope, and `eval?.` runs the text as global code.
 */
export function pageDecoder(form: Form, values: Values, names: Names, skipped: string | number): string {
  const { state: x, bit: b, context: q } = names;
  // A byte cannot serve as the first `b`, as an index that large would make entries grow.
  const code = loop(form, values, names, `${q} of ${b}.slice(${skipped})`, `${x}<<8|${q}`, 'eval?.');
  return `<body onload="fetch\`\`.then(${b}=>${b}.bytes(${setUp(form, names)})).then(${b}=>{${code}})">`;
}

export function chooseNames(program: string, reservedNames: readonly string[]): Names {
  const names = freeNames(ROLES.length, program, reservedNames);
  return Object.fromEntries(ROLES.map((role, index) => [role, names[index]])) as Names;
}
