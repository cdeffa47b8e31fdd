import type { Bundle } from '../build/bundle/bundle.ts';
import { coverageNotes, showShare, showTime } from '../build/coverage-report.ts';
import type { Entry } from '../build/entries.ts';
import type { SourcePlace } from '../build/errors.ts';
import { golfedLocator, judge } from '../build/judge.ts';
import { lineTable } from '../build/lines.ts';
import type { Picks, Program } from '../build/program.ts';
import type { Problem, Report } from '../build/report.ts';
import { type Contest, contests } from '../contest/contests.ts';
import type { Effort } from '../golf/types.ts';
import type { CheckResult, Mismatch } from '../verify/types.ts';
import type { Inspector } from './inspector.ts';
import { errorNotice, notice } from './notice.ts';
import type { CheckState, Notice, PackedState } from './protocol.ts';
import type { Found } from './search-process.ts';
import type { Shelf } from './shelf.ts';

/** What the revisions of one entry share. */
export interface Surroundings {
  readonly inspector: Inspector;
  readonly shelf: Shelf;
  readonly onChange: () => void;
}

interface Best extends Found {
  readonly bytes: number;
  readonly script: string;
  readonly reference: string;
  readonly ruleBreaks: readonly Notice[];
  checked?: Promise<CheckState>;
}

/** The size at the end of the quick search, and of the one at the entry's own effort. */
type Sizes = Partial<Record<'quick' | 'full', number>>;

const THUMBNAIL = { width: 640, height: 400, frame: 12 };

function describeCoverage(report: Report): Pick<CheckState, 'seen' | 'notes'> {
  const { coverage, warnings } = report;
  const notes = [...warnings.map(({ message }) => message), ...coverageNotes(report)];
  if (!coverage) return { notes };
  return { notes, seen: { time: showTime(coverage), share: showShare(coverage), isWhole: notes.length === 0 } };
}

/** One save that bundled: the smallest file found for it, and what the pixel check said of that. */
export class Revision {
  readonly number: number;
  /** Each new smallest size, in turn. */
  readonly history: number[] = [];
  best?: Best;
  check?: CheckState;
  mismatch?: Mismatch;
  private readonly contest: Contest;
  private readonly sizes: Sizes = {};
  private readonly sizesBefore: Sizes;
  private readonly retired = new AbortController();
  private stockBytes?: number;

  constructor(
    readonly entry: Entry,
    readonly bundled: Bundle,
    readonly program: Program,
    before: Revision | undefined,
    private readonly around: Surroundings,
  ) {
    this.contest = contests[entry.settings.contest];
    this.number = (before?.number ?? 0) + 1;
    this.sizesBefore = (before?.best ? before.sizes : before?.sizesBefore) ?? {};
  }

  /** The effort of the search that is still to come, if one is. */
  get nextEffort(): Effort | undefined {
    if (this.sizes.quick === undefined) return 'quick';
    return this.sizes.full === undefined ? this.entry.settings.effort : undefined;
  }

  /** Keeps a file if it is the smallest so far. */
  offer(found: Found): void {
    const bytes = Buffer.byteLength(found.code);
    if (this.best && bytes >= this.best.bytes) return;
    const { text, picks } = found.candidate;
    const locate = (line: number, column: number): SourcePlace | undefined =>
      golfedLocator(this.program, found.candidate)(lineTable(text).offsetOf(line, column) ?? text.length);
    this.history.push(bytes);
    this.best = {
      ...found,
      bytes,
      script: this.around.shelf.add({ code: found.code, contest: this.contest, isReference: false, locate }),
      reference: this.reference(picks),
      ruleBreaks: this.problems(found, 'rule').map(({ rule, message, place }) =>
        notice(`Breaks the ${rule} rule: ${message}`, place),
      ),
    };
  }

  /** Takes what a search ended with. */
  finish(effort: Effort, found: Found, stockBytes: number | undefined): void {
    this.offer(found);
    this.stockBytes = stockBytes;
    this.sizes.quick ??= this.best!.bytes;
    if (effort === this.entry.settings.effort) this.sizes.full = this.best!.bytes;
  }

  /** The script id of the reference. */
  reference(picks?: Picks): string {
    const { program, contest } = this;
    const locate = program.locateInReference;
    return this.around.shelf.add({ code: program.reference(picks), contest, isReference: true, locate });
  }

  packedState(): PackedState | undefined {
    if (!this.best) return undefined;
    const { sizes, sizesBefore, stockBytes } = this;
    const { bytes, script, reference, ruleBreaks } = this.best;
    const stage = sizes.full !== undefined && sizesBefore.full !== undefined ? 'full' : 'quick';
    const change = sizesBefore[stage] === undefined ? undefined : sizes[stage]! - sizesBefore[stage];
    return { revision: this.number, bytes, stockBytes, change, script, reference, ruleBreaks };
  }

  /** Holds a file against its reference, once. */
  verify(best: Best): Promise<CheckState> {
    return (best.checked ??= this.runCheck(best));
  }

  photograph(): Promise<Buffer> {
    const choice = { browser: 'chromium', executablePath: this.entry.settings.browserPath } as const;
    return this.around.inspector.run(this.retired.signal, (browsers) =>
      browsers.verifier(choice).screenshot(this.program.reference(), this.contest, THUMBNAIL),
    );
  }

  /** Drops the work still waiting for a browser. */
  retire(): void {
    this.retired.abort();
  }

  private report({ code, candidate }: Found, result?: CheckResult): Report {
    return judge({
      program: this.program,
      settings: this.entry.settings,
      entry: { code, candidate, text: candidate.text, bytes: Buffer.byteLength(code) },
      picks: candidate.picks,
      result,
      minified: undefined,
      stockBytes: undefined,
    });
  }

  private problems(found: Found, kind: Problem['kind'], result?: CheckResult): Problem[] {
    return this.report(found, result).problems.filter((problem) => problem.kind === kind);
  }

  private async runCheck(best: Best): Promise<CheckState> {
    const { settings } = this.entry;
    const publish = (verdict: CheckState['verdict'], told: Notice, result?: CheckResult): CheckState => {
      const covered = result ? describeCoverage(this.report(best, result)) : { notes: [] };
      this.mismatch = result?.mismatch;
      this.check = { script: best.script, verdict, notice: told, hasMismatch: !!this.mismatch, ...covered };
      this.around.onChange();
      return this.check;
    };
    if (!settings.verify) return publish('unchecked', { message: 'The pixel check is off.' });
    publish('checking', { message: 'Comparing the packed file with its reference.' });
    try {
      const { picks } = best.candidate;
      const result = await this.around.inspector.run(this.retired.signal, (browsers) =>
        browsers.check(this.program.reference(picks), best.code, settings, this.program.unusedInReference(picks)),
      );
      const [problem] = this.problems(best, 'pixels', result);
      return publish(result.verdict, notice(problem?.message ?? result.message, problem?.place), result);
    } catch (error) {
      return publish('unchecked', errorNotice(error));
    }
  }
}
