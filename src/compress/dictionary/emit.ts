import { fromBytes, isContinuation, toBytes, unitsAt } from '../../base/bytes.ts';
import { escapeText, QUOTES, quoteText, shortestLiteral } from '../../base/string-literal.ts';
import { bare, spread } from '../bare.ts';
import type { Packed, PackOptions } from '../compressor.ts';
import type { Parse } from './parse.ts';
import { alphabetOf } from './sizer.ts';
import { type Alphabet, type TokenPlan, tokenPlans } from './token-plans.ts';
import { tokensOf } from './tokens.ts';
import { boundUnpacker, chooseVariables, classUnpacker, listUnpacker, type Variables } from './unpacker.ts';

/** The text or one definition, as parsed: characters and uses of rules. */
interface Phrase {
  readonly text: string;
  readonly symbols: (string | Phrase)[];
  uses: number;
}

interface Layout {
  readonly code: string;
  readonly quote: string;
  readonly tokens: ReadonlyMap<Phrase, string>;
}

/** Writes the smallest file for a parse, or the bare text if that is smaller. */
export function emit(parse: Parse, options: PackOptions): Packed {
  const [root, ...rules] = readPhrases(parse);
  const variables = chooseVariables(root.text, options.reservedNames);
  const alphabet = alphabetOf(parse);
  let best = bare(root.text);
  for (const quote of rules.length > 0 ? QUOTES : []) {
    for (const layout of layOut(root, rules, alphabet, quote, variables)) {
      if (Buffer.byteLength(layout.code) < best.bytes) best = account(root, rules, layout);
    }
  }
  return best;
}

/** The text, then the rules in the order that their tokens first come to stand leftmost. */
function readPhrases(parse: Parse): Phrase[] {
  const phrases = new Map<number, Phrase>();
  const read = (rule: number, start: number, length: number): Phrase => {
    const phrase: Phrase = { text: fromBytes(parse.bytes.subarray(start, start + length)), symbols: [], uses: 0 };
    phrases.set(rule, phrase);
    for (let at = start, unit = 0; at < start + length;) {
      const used = parse.choiceAt(at);
      if (used === 0) {
        phrase.symbols.push(phrase.text.slice(unit, (unit += unitsAt(parse.bytes[at]))));
        do at++;
        while (isContinuation(parse.bytes[at]));
      } else {
        const inner = phrases.get(used) ?? read(used, parse.definitionStart(used), parse.lengths[used]);
        inner.uses++;
        phrase.symbols.push(inner);
        at += parse.lengths[used];
        unit += inner.text.length;
      }
    }
    return phrase;
  };
  read(0, 0, parse.textLength);
  return [...phrases.values()];
}

/** The file that each form of unpacker gives with its cheapest plan. */
function layOut(root: Phrase, rules: Phrase[], alphabet: Alphabet, quote: string, variables: Variables): Layout[] {
  const quoteCode = quote.charCodeAt(0);
  const byUses = rules.toSorted((one, other) => other.uses - one.uses);
  const price = (plan: TokenPlan): number =>
    byUses.slice(plan.narrow).reduce((sum, rule) => sum + rule.uses + 1, plan.bytes);
  const plans = tokenPlans(alphabet, quoteCode)
    .filter(({ narrow, wide }) => narrow + wide >= rules.length)
    .sort((one, other) => price(one) - price(other));

  return plans
    .filter((plan) => plan === plans.find(({ form }) => form === plan.form))
    .map((plan) => {
      const offer = tokensOf(plan, alphabet, quoteCode);
      const tokens = new Map(byUses.map((rule, rank) => [rule, offer.tokens[rank]]));
      const write = (symbols: Phrase['symbols']): string =>
        quoteText(symbols.map((symbol) => (typeof symbol === 'string' ? symbol : tokens.get(symbol))).join(''), quote);
      return { code: writeFile(root, rules, plan, offer.pattern, write, variables), quote, tokens };
    });
}

function writeFile(
  root: Phrase,
  rules: Phrase[],
  plan: TokenPlan,
  pattern: string,
  write: (symbols: Phrase['symbols']) => string,
  variables: Variables,
): string {
  const rulesLast = (order: Phrase[]): string =>
    write([...root.symbols, ...order.toReversed().flatMap((rule) => [rule, ...rule.symbols])]);
  if (plan.form === 'class' || plan.form === 'pairs') return classUnpacker(rulesLast(rules), pattern, variables);
  if (plan.form === 'list') return listUnpacker(rulesLast(rules), write(rules), variables);

  // This unpacker meets tokens in the order of the data, so it would meet those that only definitions use backwards.
  const bound = shortestLiteral(plan.write());
  const inText = new Set(root.symbols.filter((symbol) => typeof symbol !== 'string'));
  if (inText.size + 1 >= rules.length)
    return boundUnpacker(rulesLast([...new Set([...inText, ...rules])]), bound, 'pop', variables);
  const innerFirst = rules.toSorted((one, other) => one.text.length - other.text.length);
  return boundUnpacker(
    write([...innerFirst.flatMap((rule) => [...rule.symbols, rule]), ...root.symbols]),
    bound,
    'shift',
    variables,
  );
}

/** Shares each definition among its uses, so that every byte of the data falls on some part of the text. */
function account(root: Phrase, rules: Phrase[], { code, quote, tokens }: Layout): Packed {
  const width = (character: string): number => Buffer.byteLength(escapeText(character, quote));
  const shares = new Map<Phrase, number[]>();
  const costsOf = (phrase: Phrase): number[] =>
    phrase.symbols.flatMap((symbol) => (typeof symbol === 'string' ? spread(width(symbol), symbol) : shareOf(symbol)));
  const shareOf = (rule: Phrase): number[] => {
    if (!shares.has(rule)) {
      const tokenCost = (width(tokens.get(rule)!) * (1 + 1 / rule.uses)) / rule.text.length;
      shares.set(
        rule,
        costsOf(rule).map((cost) => cost / rule.uses + tokenCost),
      );
    }
    return shares.get(rule)!;
  };
  const costs = costsOf(root);
  const bytes = Buffer.byteLength(code);
  return {
    file: toBytes(code),
    bytes,
    rules: rules.map((rule) => ({ token: tokens.get(rule)!, expansion: rule.text, uses: rule.uses })),
    unpackerBytes: bytes - Math.round(costs.reduce((sum, cost) => sum + cost, 0)),
    costs,
  };
}
