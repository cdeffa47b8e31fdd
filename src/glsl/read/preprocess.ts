/** Expands macros and settles conditions, keeping each token's place. */
import { GolfError } from '../../base/errors.ts';
import { isConditionTrue } from './conditions.ts';
import type { Version } from './syntax.ts';
import { argumentsAt, linesOf, type Token } from './tokens.ts';
import { Unreadable } from './unreadable.ts';

interface Macro {
  /** Where it is defined. */
  readonly name?: Token;
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

interface Pending extends Token {
  /** The macros that gave this token, which must not be expanded in it again. */
  readonly from?: readonly string[];
}

interface Branch {
  isTaken: boolean;
  /** Whether no later branch may be taken. */
  isSettled: boolean;
  readonly offset: number;
}

export interface Preprocessed {
  readonly tokens: readonly Token[];
  readonly version: Version;
  /** The `#extension` and `#pragma` lines that must stay. */
  readonly directives: readonly (readonly Token[])[];
  /** The keys of hints that a condition has read, and that must so keep their first value. */
  readonly pinned: ReadonlySet<string>;
  /** The last use of a macro, and that macro's name where it is defined. */
  readonly lastUse: { readonly offset: number; readonly macro: Token } | undefined;
}

/** Macros that double one another can outgrow any memory. */
const MOST_EXPANSIONS = 100_000;

const numberAt = (place: Token, value: number): Token => ({ ...place, kind: 'number', text: String(value) });

class Preprocessor implements Preprocessed {
  readonly tokens: Token[] = [];
  version: Version = 100;
  readonly directives: Token[][] = [];
  readonly pinned = new Set<string>();
  lastUse: Preprocessed['lastUse'];
  private readonly macros = new Map<string, Macro>();
  private readonly branches: Branch[] = [];
  private expansions = 0;

  constructor(tokens: readonly Token[]) {
    let run: Token[] = [];
    for (const line of [...linesOf(tokens), undefined]) {
      if (line && line[0].text !== '#') {
        if (this.isActive) run.push(...line);
        continue;
      }
      for (const token of this.expand(run)) this.tokens.push(token);
      run = [];
      if (line && line.length > 1) this.obey(line);
    }
    if (this.branches.length > 0) throw new GolfError('GLSL syntax error: no #endif.', this.branches[0].offset);
  }

  private get isActive(): boolean {
    return this.branches.every(({ isTaken }) => isTaken);
  }

  private obey(line: Token[]): void {
    const [{ offset }, { text: word }, ...rest] = line;
    if (/^(if|ifdef|ifndef|elif|else|endif)$/.test(word)) return this.branch(word, rest, offset);
    if (!this.isActive || word === 'line') return;
    const text = rest.map((token) => token.text).join(' ');
    if (word === 'define' && rest[0]?.kind === 'word') this.define(rest);
    else if (word === 'undef') this.macros.delete(text);
    else if (word === 'version' && (text === '100' || text === '300 es')) this.version = text === '100' ? 100 : 300;
    else if (word === 'extension' || word === 'pragma') this.directives.push(line);
    else throw new Unreadable(`WebGL does not accept #${word} ${text}`.trim(), offset);
  }

  private branch(word: string, rest: Token[], offset: number): void {
    const { branches } = this;
    if (word.startsWith('if')) branches.push({ isTaken: false, isSettled: !this.isActive, offset });
    const branch = word === 'endif' ? branches.pop() : branches.at(-1);
    if (!branch) throw new GolfError(`GLSL syntax error: #${word} has no #if.`, offset);
    if (word === 'endif') return;
    branch.isTaken = !branch.isSettled && (word === 'else' || this.holds(word, rest, offset));
    branch.isSettled ||= branch.isTaken;
  }

  private holds(word: string, condition: readonly Token[], offset: number): boolean {
    if (condition.length === 0) throw new GolfError(`GLSL syntax error: #${word} has no condition.`, offset);
    if (word.endsWith('def')) return this.isDefined(condition[0]) === (word === 'ifdef');
    const settled: Token[] = [];
    for (let at = 0; at < condition.length; at++) {
      const hasParentheses = condition[at + 1]?.text === '(';
      const name = condition[at].text === 'defined' && condition[at + (hasParentheses ? 2 : 1)];
      settled.push(name ? numberAt(name, Number(this.isDefined(name))) : condition[at]);
      if (name) at += hasParentheses ? 3 : 1;
    }
    const expanded = this.expand(settled);
    for (const { hint } of expanded) if (hint) this.pinned.add(hint.key);
    return isConditionTrue(expanded, offset);
  }

  private isDefined(name: Token): boolean {
    return this.macroFor(name) !== undefined;
  }

  private macroFor(name: Token): Macro | undefined {
    const { text, offset } = name;
    if (text === 'GL_ES' || text === '__VERSION__')
      return { body: [numberAt(name, text === 'GL_ES' ? 1 : this.version)] };
    if (text === 'GL_FRAGMENT_PRECISION_HIGH' && this.version === 300) return { body: [numberAt(name, 1)] };
    if (/^(GL_|__(LINE|FILE)__$)/.test(text)) throw new Unreadable(`only the browser knows ${text}`, offset);
    return this.macros.get(text);
  }

  private define(tokens: readonly Token[]): void {
    const [name, next] = tokens;
    if (next?.text !== '(' || next.offset !== name.end)
      return void this.macros.set(name.text, { name, body: tokens.slice(1) });
    const list = argumentsAt(tokens, 1);
    if (!list) throw new GolfError(`GLSL syntax error: the parameters of ${name.text} have no ")".`, next.offset);
    const parameters = list.args.flat().map(({ text }) => text);
    this.macros.set(name.text, { name, parameters, body: tokens.slice(list.close + 1) });
  }

  private expand(given: readonly Pending[]): Pending[] {
    const tokens = [...given];
    for (let at = 0; at < tokens.length; at++) {
      const name = tokens[at];
      const macro = name.kind === 'word' && !name.from?.includes(name.text) ? this.macroFor(name) : undefined;
      if (!macro || (macro.parameters && tokens[at + 1]?.text !== '(')) continue;
      if (++this.expansions > MOST_EXPANSIONS) throw new Unreadable('its macros grow too large', name.offset);
      if (macro.name && !name.from) this.lastUse = { offset: name.offset, macro: macro.name };
      const { parameters = [], body } = macro;
      const call = macro.parameters ? argumentsAt(tokens, at + 1) : { args: [[]], close: at };
      if (call?.args.length !== Math.max(1, parameters.length))
        throw new GolfError(`GLSL syntax error: ${name.text} takes ${parameters.length} arguments.`, name.offset);
      const from = [...(name.from ?? []), name.text];
      const expansion = body.flatMap((token): Pending[] => {
        const position = parameters.indexOf(token.text);
        if (position < 0) return [{ ...token, offset: name.offset, from }];
        return this.expand(call.args[position]).map((each) => ({ ...each, from: [...(each.from ?? []), ...from] }));
      });
      tokens.splice(at, call.close - at + 1, ...expansion);
      at--;
    }
    return tokens;
  }
}

export const preprocess = (tokens: readonly Token[]): Preprocessed => new Preprocessor(tokens);
