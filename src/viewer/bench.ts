import { isDeepStrictEqual } from 'node:util';
import { type Bundle, bundle } from '../build/bundle/bundle.ts';
import type { Entry } from '../build/entries.ts';
import { InputError } from '../build/errors.ts';
import { programOfBundle } from '../build/module-program.ts';
import type { Program } from '../build/program.ts';
import { contests } from '../contest/contests.ts';
import type { Effort } from '../golf/types.ts';
import { breakdown } from './breakdown.ts';
import type { Inspector } from './inspector.ts';
import { errorNotice } from './notice.ts';
import type { Breakdown, EntryState, Notice } from './protocol.ts';
import { Revision } from './revision.ts';
import type { SearchMessage } from './search-process.ts';
import { Shelf } from './shelf.ts';

export interface Task {
  readonly revision: Revision;
  readonly effort: Effort;
}

/** One entry on the workbench, from save to save. What was last good stays until something better comes. */
export class Bench {
  readonly shelf = new Shelf();
  /** The files whose change calls for a reload. */
  files: readonly string[];
  /** The latest save that bundled. */
  revision?: Revision;
  /** Why the latest save does not build. */
  error?: Notice;
  thumbnail?: { revision: number; png: Buffer };
  /** The latest save that has a size. */
  private packed?: Revision;
  private progress?: Task & { fraction: number };

  constructor(
    private entry: Entry,
    private readonly inspector: Inspector,
    private readonly onChange: () => void,
  ) {
    this.files = [entry.path];
  }

  async load(entry: Entry): Promise<void> {
    this.entry = entry;
    try {
      const bundled = await bundle(entry.path);
      const program = programOfBundle(entry.name, bundled);
      this.files = program.files;
      if (this.error || !this.isCurrent(program)) this.begin(bundled, program);
    } catch (error) {
      this.error = errorNotice(error);
      const where = (error instanceof InputError && error.where) || entry.path;
      this.files = [...new Set([...this.files, typeof where === 'string' ? where : where.file])];
    }
    this.onChange();
  }

  /** The search that this entry needs next, if any. */
  nextTask(): Task | undefined {
    const { revision, error } = this;
    return revision?.nextEffort && !error ? { revision, effort: revision.nextEffort } : undefined;
  }

  receive({ revision, effort }: Task, message: SearchMessage): void {
    if (message.type === 'failed') {
      this.error = message.error;
    } else if (message.type === 'progress') {
      if (message.fraction !== undefined) this.progress = { revision, effort, fraction: message.fraction };
      // A quick search's early sizes would flash by, far above the one that it ends with.
      if (message.found && effort !== 'quick') revision.offer(message.found);
    } else {
      revision.finish(effort, message.found, message.stockBytes);
      // After a save the size is wanted first, so the picture has waited for it.
      if (this.packed !== revision && revision.number > 1) this.photograph(revision);
      this.packed = revision;
    }
    this.onChange();
  }

  /** Starts the pixel check of the smallest file, unless that has been done. */
  verify(): void {
    if (this.revision?.best) void this.revision.verify(this.revision.best);
  }

  /** The smallest file, once it has passed the pixel check. */
  async download(): Promise<{ code: string } | { refusal: string }> {
    const { revision } = this;
    const best = revision?.best;
    if (!best || this.error) return { refusal: 'The latest save has no entry yet.' };
    const { verdict, notice } = await revision.verify(best);
    return verdict === 'same' || !revision.entry.settings.verify ? { code: best.code } : { refusal: notice.message };
  }

  breakdown(): Breakdown | undefined {
    const { packed } = this;
    return packed?.best && breakdown(packed.program, packed.best.candidate, packed.best.bytes);
  }

  state(): EntryState {
    const { entry, revision, packed, progress } = this;
    const effort = this.nextTask()?.effort;
    const fraction = progress?.revision === revision && progress?.effort === effort ? progress?.fraction : undefined;
    const contest = contests[entry.settings.contest];
    return {
      name: entry.name,
      contest: contest.title,
      budget: entry.settings.budget ?? contest.budget,
      revision: revision?.number ?? 0,
      reference: revision?.reference(),
      error: this.error,
      packed: packed?.packedState(),
      search: effort && { effort, fraction },
      history: packed?.history ?? [],
      check: revision?.check,
      thumbnail: this.thumbnail?.revision,
    };
  }

  private isCurrent({ code, sources }: Program): boolean {
    const { entry, program } = this.revision ?? {};
    return isDeepStrictEqual([entry, program?.code, program?.sources], [this.entry, code, sources]);
  }

  private begin(bundled: Bundle, program: Program): void {
    const { entry, revision: before, inspector, shelf, onChange } = this;
    before?.retire();
    this.error = undefined;
    this.revision = new Revision(entry, bundled, program, before, { inspector, shelf, onChange });
    if (!before) this.photograph(this.revision);
  }

  private photograph(revision: Revision): void {
    revision.photograph().then(
      (png) => {
        this.thumbnail = { revision: revision.number, png };
        this.onChange();
      },
      // The card keeps its last picture. The pixel check tells of a hang or a missing browser.
      () => {},
    );
  }
}
