import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../build/entries.ts';
import { InputError, type SourcePlace } from '../build/errors.ts';
import { judge } from '../build/judge.ts';
import { loadProgram } from '../build/load-module.ts';
import { hashOf, lineTable } from '../build/parse.ts';
import type { Program } from '../build/program.ts';
import type { Report } from '../build/report.ts';
import { type Contest, contests } from '../contest/contests.ts';
import type { Effort } from '../golf/types.ts';
import type { CheckResult, Mismatch } from '../verify/types.ts';
import { breakdown } from './breakdown.ts';
import type { Inspector } from './inspector.ts';
import { errorNotice, notice } from './notice.ts';
import type { Breakdown, CheckState, EntryState, Notice, PackedState } from './protocol.ts';
import type { Found, SearchJob, SearchMessage } from './search-process.ts';

/** Something that a frame can run. */
export interface Script {
  readonly code: string;
  readonly isReference: boolean;
  readonly locate: (line: number, column: number) => SourcePlace | undefined;
}

/** One save that bundled, and what has been made of it. */
interface Revision {
  readonly number: number;
  readonly entry: Entry;
  readonly program: Program;
  /** Fires when a later save replaces this one. */
  readonly stale: AbortController;
  readonly history: number[];
  /** The size at the end of the quick search, and of the full one. */
  readonly sizes: { quick?: number; full?: number };
  readonly sizesBefore: Revision['sizes'];
}

interface Best extends Found {
  readonly revision: Revision;
  readonly state: PackedState;
  checked?: Promise<CheckState>;
}

const KEPT_SCRIPTS = 400;
const THUMBNAIL = { width: 640, height: 400, frame: 12 };

/** One entry on the workbench: its latest source, its smallest file, and what the pixel check said of that. */
export class Bench {
  readonly scripts = new Map<string, Script>();
  /** The files whose change calls for a reload, or that the last error named. */
  files: readonly string[];
  thumbnail?: { revision: number; png: Buffer };
  mismatch?: Mismatch;
  private revision?: Revision;
  private best?: Best;
  private error?: Notice;
  private search?: EntryState['search'];
  private check?: CheckState;

  constructor(
    private entry: Entry,
    private readonly inspector: Inspector,
    private readonly onChange: () => void,
  ) {
    this.files = [entry.path];
  }

  get contest(): Contest {
    return contests[this.entry.settings.contest];
  }

  get isBroken(): boolean {
    return this.error !== undefined;
  }

  /** Bundles the entry again. If that fails, the last good revision stays. */
  async load(entry: Entry): Promise<void> {
    this.entry = entry;
    try {
      const program = await loadProgram(entry);
      this.files = program.files;
      const last = this.revision;
      const isSame = last && isDeepStrictEqual([last.entry, last.program.sources], [entry, program.sources]);
      if (!isSame || this.error) this.begin(program);
    } catch (error) {
      this.error = errorNotice(error);
      const where = error instanceof InputError ? error.where : undefined;
      this.files = [...this.files, entry.path, ...(where ? [typeof where === 'string' ? where : where.file] : [])];
    }
    this.onChange();
  }

  /** The search that this entry needs next, if any. */
  nextJob(): (SearchJob & { revision: number }) | undefined {
    const { revision } = this;
    if (!revision || this.error || revision.sizes.full !== undefined) return undefined;
    const { entry, program, sizes, number } = revision;
    const effort = sizes.quick === undefined ? 'quick' : entry.settings.effort;
    return { entry, effort, code: program.code, revision: number };
  }

  /** Notes which search is running for this entry, if one is. */
  setSearch(effort: Effort | undefined): void {
    this.search = effort && { effort };
  }

  receive(job: SearchJob & { revision: number }, message: SearchMessage): void {
    const revision = this.revision!;
    if (job.revision !== revision.number) return;
    if (message.type === 'failed') this.error = message.error;
    else if (message.type === 'progress') {
      this.search = { effort: job.effort, fraction: message.fraction ?? this.search?.fraction };
      // A quick search's early sizes would flash by, far above the one that it ends with.
      if (message.found && job.effort !== 'quick') this.offer(revision, message.found);
    } else {
      const { effort } = revision.entry.settings;
      const bytes = Buffer.byteLength(message.found.code);
      revision.sizes.quick ??= bytes;
      if (job.effort === effort) revision.sizes.full = bytes;
      this.offer(revision, message.found, true);
    }
    this.onChange();
  }

  /** Holds the smallest file against its reference, once. */
  verify(): Promise<CheckState> | undefined {
    const { best } = this;
    return best && (best.checked ??= this.runCheck(best));
  }

  /** The smallest file, unless it has failed the pixel check. It waits for that check. */
  async download(): Promise<{ code: string } | { refusal: string }> {
    const { best } = this;
    if (!best || best.revision !== this.revision || this.error) return { refusal: 'The latest save has no entry yet.' };
    const { verdict, notice: { message } } = await this.verify()!;
    return verdict === 'same' || !best.revision.entry.settings.verify ? { code: best.code } : { refusal: message };
  }

  breakdown(): Breakdown | undefined {
    return this.best && breakdown(this.best.revision.program, this.best.candidate, this.best.state.bytes);
  }

  state(): EntryState {
    const { entry, contest, revision, best } = this;
    // Shelving the scripts again keeps them from being the oldest.
    const reference = revision && this.shelveReference(revision.program);
    return {
      name: entry.name,
      contest: contest.title,
      budget: entry.settings.budget ?? contest.budget,
      revision: revision?.number ?? 0,
      reference,
      error: this.error,
      packed: best?.state,
      search: this.search,
      history: best?.revision.history ?? [],
      check: this.check,
      thumbnail: this.thumbnail?.revision,
    };
  }

  close(): void {
    this.revision?.stale.abort();
  }

  private begin(program: Program): void {
    const last = this.revision;
    this.close();
    this.error = this.check = undefined;
    this.revision = {
      number: (last?.number ?? 0) + 1,
      entry: this.entry,
      program,
      stale: new AbortController(),
      history: [],
      sizes: {},
      sizesBefore: (last?.sizes.quick === undefined ? last?.sizesBefore : last.sizes) ?? {},
    };
    if (!last) void this.photograph(this.revision);
  }

  private offer(revision: Revision, found: Found, isEnd = false): void {
    const last = this.best?.revision === revision ? this.best : undefined;
    const isSmaller = !last || Buffer.byteLength(found.code) < last.state.bytes;
    if (!isSmaller && !isEnd) return;
    const { code, candidate } = isSmaller ? found : last;
    const stockBytes = found.stockBytes ?? last?.stockBytes;
    const report = this.judge(revision, { code, candidate });
    if (isSmaller) revision.history.push(report.final);

    const { sizes, sizesBefore, program } = revision;
    const stage = sizes.full !== undefined && sizesBefore.full !== undefined ? 'full' : 'quick';
    const lines = lineTable(candidate.text);
    const locate = (line: number, column: number): SourcePlace | undefined =>
      program.locate(candidate.origins.slice(lines.offsetOf(line, column) ?? Infinity).find((at) => at >= 0) ?? -1);
    const state = {
      revision: revision.number,
      bytes: report.final,
      stockBytes: stockBytes ?? null,
      change: sizesBefore[stage] === undefined ? undefined : sizes[stage]! - sizesBefore[stage],
      script: this.shelve({ code, isReference: false, locate }),
      reference: this.shelveReference(program, candidate.picks),
      ruleBreaks: report.problems
        .filter(({ kind }) => kind === 'rule')
        .map(({ rule, message, place }) => notice(`Breaks the ${rule} rule: ${message}`, place)),
    };
    this.best = { code, candidate, stockBytes, revision, state, checked: isSmaller ? undefined : last.checked };
    // After a save the size is wanted first, so the picture waits for it.
    if (!last && revision.number > 1) void this.photograph(revision);
  }

  private judge({ program, entry }: Revision, { code, candidate }: Found, result?: CheckResult): Report {
    const file = { code, candidate, text: candidate.text, bytes: Buffer.byteLength(code) };
    const unknown = { minified: undefined, stockBytes: undefined };
    return judge({ program, settings: entry.settings, entry: file, picks: candidate.picks, result, ...unknown });
  }

  private async runCheck(best: Best): Promise<CheckState> {
    const { revision, code, candidate } = best;
    const { settings } = revision.entry;
    const publish = (verdict: CheckState['verdict'], told: Notice, result?: CheckResult): CheckState => {
      const neverRan = result?.neverRan.map(({ name }) => name) ?? [];
      const check = { script: best.state.script, verdict, notice: told, hasMismatch: !!result?.mismatch, neverRan };
      if (revision === this.revision) [this.check, this.mismatch] = [check, result?.mismatch];
      this.onChange();
      return check;
    };
    if (!settings.verify) return publish('unchecked', { message: 'The pixel check is off.' });
    publish('checking', { message: 'Comparing the packed file with its reference.' });
    try {
      const reference = revision.program.reference(candidate.picks);
      const result = await this.inspector.run(revision.stale.signal, (all) => all.check(reference, code, settings));
      const problem = this.judge(revision, best, result).problems.find(({ kind }) => kind === 'pixels');
      return publish(result.verdict, notice(problem?.message ?? result.message, problem?.place), result);
    } catch (error) {
      return publish('unchecked', errorNotice(error));
    }
  }

  private async photograph({ number, program, entry, stale }: Revision): Promise<void> {
    try {
      const png = await this.inspector.run(stale.signal, (browsers) =>
        browsers
          .verifier({ browser: 'chromium', executablePath: entry.settings.browserPath })
          .screenshot(program.reference(), contests[entry.settings.contest], THUMBNAIL),
      );
      this.thumbnail = { revision: number, png };
      this.onChange();
    } catch {
      // The card keeps its last picture. The pixel check tells of a hang or a missing browser.
    }
  }

  private shelveReference(program: Program, picks?: Found['candidate']['picks']): string {
    return this.shelve({ code: program.reference(picks), isReference: true, locate: program.locateInReference });
  }

  private shelve(script: Script): string {
    const id = hashOf(this.contest.name + script.code);
    this.scripts.delete(id);
    this.scripts.set(id, script);
    if (this.scripts.size > KEPT_SCRIPTS) this.scripts.delete(this.scripts.keys().next().value!);
    return id;
  }
}
