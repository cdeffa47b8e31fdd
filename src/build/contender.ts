import type { Contest } from '../contest/contests.ts';
import { checkDelivery, checkGolfed, needsEval } from '../contest/rules.ts';
import type { Candidate } from '../golf/types.ts';
import { shortestLiteral } from '../pack/literal.ts';

/**
 * - `kilogolf`: our optimiser and our packer.
 * - `regpack`: our optimiser, packed by RegPack.
 * - `stock`: terser and RegPack, which are not always right.
 * - `input`: the script that was given to `pack`.
 */
export type Maker = 'kilogolf' | 'regpack' | 'stock' | 'input';

/** A file that could be the entry. */
export interface Contender {
  readonly maker: Maker;
  readonly code: string;
  readonly bytes: number;
  /** The program that `code` unpacks to. */
  readonly text: string;
  /** Given when `text` is the optimiser's. */
  readonly candidate?: Candidate;
}

export function contender(maker: Maker, code: string, text: string, candidate?: Candidate): Contender {
  return { maker, code, bytes: Buffer.byteLength(code), text, candidate };
}

export function golfedContender(candidate: Candidate): Contender {
  return contender('kilogolf', candidate.packed.code, candidate.text, candidate);
}

function obeysRules({ code, text }: Contender, contest: Contest): boolean {
  return [checkDelivery(code), checkGolfed(code, contest), checkGolfed(text, contest)].flat().length === 0;
}

function fitForPage(given: Contender, contest: Contest): Contender {
  const { maker, code, text, candidate } = given;
  const isUnfit = code.trim() === text.trim() && needsEval(code, contest);
  return isUnfit ? contender(maker, `eval(${shortestLiteral(code)})`, text, candidate) : given;
}

/** Smallest first, with those that break a rule last. Of these only ours are kept, since only they can say where. */
export function rank(all: readonly Contender[], contest: Contest): Contender[] {
  // A tie goes to the file that is known to be right.
  const contenders = all
    .map((each) => fitForPage(each, contest))
    .sort((first, second) => Number(first.maker === 'stock') - Number(second.maker === 'stock'));
  const distinct = contenders.filter(
    ({ code }, index) => contenders.findIndex((other) => other.code === code) === index,
  );
  const bySize = distinct.sort((first, second) => first.bytes - second.bytes);
  const lawful = bySize.filter((each) => obeysRules(each, contest));
  return [...lawful, ...bySize.filter((each) => each.maker === 'kilogolf' && !lawful.includes(each))];
}
