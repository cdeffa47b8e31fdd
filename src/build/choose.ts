import { contests } from '../contest/contests.ts';
import type { Candidate } from '../golf/types.ts';
import type { CheckResult, Verdict } from '../verify/types.ts';
import type { Browsers } from './browsers.ts';
import { type Contender, golfedContender, rank } from './contender.ts';
import { replay } from './optimise.ts';
import type { Program } from './program.ts';
import type { Settings } from './settings.ts';
import { doubtAboutStock } from './stock-doubts.ts';

export interface Rejection {
  readonly contender: Contender;
  readonly result: CheckResult;
  /** The rewrite without which the contender would have passed. */
  readonly rewrite?: string;
}

export interface Choice {
  readonly winner: Contender;
  /** Absent when the pixel check is off. */
  readonly result?: CheckResult;
  readonly rejections: readonly Rejection[];
}

const FAULTS_OF_THE_ENTRY: readonly Verdict[] = ['differs', 'throws', 'hangs', 'crashes'];

function isWrong({ verdict }: CheckResult): boolean {
  return FAULTS_OF_THE_ENTRY.includes(verdict);
}

/** Bisects the candidate's rewrites. Gives the one at fault, with the replays that were seen to be right without it. */
async function blame(
  candidate: Candidate,
  replayWithout: (rewrites: string[]) => Promise<Contender>,
  check: (contender: Contender) => Promise<CheckResult>,
): Promise<{ rewrite?: string; mended: Contender[] }> {
  const names = Object.keys(candidate.rewrites);
  const mended: Contender[] = [];
  const isRightWithout = async (rewrites: string[]): Promise<boolean> => {
    const attempt = await replayWithout(rewrites);
    if (isWrong(await check(attempt))) return false;
    mended.push(attempt);
    return true;
  };
  if (names.length === 0 || !(await isRightWithout(names))) return { mended };

  let [tooFew, enough] = [0, names.length];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (await isRightWithout(names.slice(0, middle))) enough = middle;
    else tooFew = middle;
  }
  const rewrite = names[enough - 1];
  if (enough > 1) await isRightWithout([rewrite]);
  return { rewrite, mended };
}

/** The stock tools break some programs, so their output needs a check that proved something. */
function firstTrusted(ranked: readonly Contender[]): Contender | undefined {
  return ranked.find(({ maker }) => maker !== 'stock');
}

/** Takes the smallest contender that is right by analysis. */
export function chooseUnchecked(contenders: readonly Contender[], { contest }: Settings): Choice {
  return { winner: firstTrusted(rank(contenders, contests[contest]))!, rejections: [] };
}

/** Takes the smallest contender that the pixel check accepts. */
export async function choose(
  contenders: readonly Contender[],
  program: Program,
  settings: Settings,
  browsers: Browsers,
): Promise<Choice> {
  const contest = contests[settings.contest];
  let queue = rank(contenders, contest);
  const check = ({ code, candidate }: Contender): Promise<CheckResult> =>
    browsers.check(program.reference(candidate?.picks), code, settings, program.unusedInReference(candidate?.picks));
  const rejections: Rejection[] = [];
  while (queue.length > 0) {
    const [contender] = queue;
    let result = await check(contender);
    if (result.verdict === 'same') {
      const doubt = contender.maker === 'stock' && doubtAboutStock(program, contender, result);
      if (!doubt) return { winner: contender, result, rejections };
      result = { ...result, message: doubt };
    } else if (!isWrong(result)) {
      return { winner: firstTrusted(queue) ?? contender, result, rejections };
    }

    const { candidate } = contender;
    const replayWithout = async (rewrites: string[]): Promise<Contender> =>
      golfedContender((await replay(program, settings, candidate!.decisions, rewrites)).candidates[0]);
    // One bisection is enough, and one over a hang would wait for the deadline at every step.
    const shouldBlame = candidate && result.verdict !== 'hangs' && !rejections.some((each) => each.contender.candidate);
    const { rewrite, mended } = shouldBlame
      ? await blame(candidate, replayWithout, check)
      : { rewrite: undefined, mended: [] };
    rejections.push({ contender, result, rewrite });
    queue = rank(
      [...queue.slice(1).filter((other) => !candidate || other.text !== contender.text), ...mended],
      contest,
    );
  }
  const { contender: winner, result } = rejections.find(({ contender }) => contender.maker !== 'stock')!;
  return { winner, result, rejections };
}
