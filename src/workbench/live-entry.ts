import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors.ts';
import { type Bundle, bundle } from '../load/bundle/bundle.ts';
import { programOfBundle } from '../load/module-program.ts';
import type { Program } from '../pipeline/program.ts';
import { targetOf } from '../pipeline/settings.ts';
import type { Entry } from '../project/entries.ts';
import type { Effort } from '../search/types.ts';
import { breakdown } from './breakdown.ts';
import type { Inspector } from './inspector.ts';
import { errorNotice } from './notice.ts';
import type { Breakdown, EntryState, Notice } from './protocol.ts';
import { Revision } from './revision.ts';
import { ScriptCache } from './script-cache.ts';
import type { SearchMessage } from './search-process.ts';

export interface Task {
  readonly revision: Revision;
  readonly effort: Effort;
  readonly sourceThrows: boolean;
}

/** One entry on the workbench, from save to save. What was last good stays until something better comes. */
export class LiveEntry {
  readonly scripts = new ScriptCache();
  /** The files whose change calls for a reload. */
  files: readonly string[];
  /** The latest save that bundled. */
  revision?: Revision;
  /** Why the latest save does not build. */
  error?: Notice;
  thumbnail?: { revision: number; png: Buffer };
  /** The latest save that has a size. */
  private packed?: Revision;
  private progress?: Omit<Task, 'sourceThrows'> & { fraction: number };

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
      const bundled = await bundle(entry.path, targetOf(entry.settings));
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
    return revision?.nextEffort && !error
      ? { revision, effort: revision.nextEffort, sourceThrows: revision.sourceThrows }
      : undefined;
  }

  receive({ revision, effort }: Task, message: SearchMessage): void {
    if (message.type === 'failed') {
      this.error = message.error;
    } else if (message.type === 'progress') {
      if (message.fraction !== undefined) this.progress = { revision, effort, fraction: message.fraction };
      // A quick search's early sizes would flash by, far above the one that it ends with.
      if (message.best && effort !== 'quick') revision.offer([message.best]);
    } else {
      revision.finish(effort, message.candidates, message.stockBytes);
      // After a save the size is wanted first, so the picture has waited for it.
      if (this.packed !== revision && revision.number > 1) this.photograph(revision);
      this.packed = revision;
    }
    this.onChange();
  }

  /** Starts the pixel check of the smallest file, unless that has been done. */
  verify(): void {
    if (this.revision?.best) void this.revision.verify();
  }

  /** The smallest file, once it has passed the pixel check. */
  async download(): Promise<{ file: Uint8Array } | { refusal: string }> {
    const { revision } = this;
    if (!revision?.best || this.error) return { refusal: 'The latest save has no entry yet.' };
    const { winner, state } = await revision.verify();
    return winner ? { file: winner.file } : { refusal: state.notice.message };
  }

  breakdown(): Breakdown | undefined {
    const { packed } = this;
    return packed?.best && breakdown(packed.program, packed.best.shown, packed.best.bytes, packed.entry.settings);
  }

  state(): EntryState {
    const { entry, revision, packed, progress } = this;
    const effort = this.nextTask()?.effort;
    const fraction = progress?.revision === revision && progress?.effort === effort ? progress?.fraction : undefined;
    const target = targetOf(entry.settings);
    return {
      name: entry.name,
      contest: target.title,
      extension: target.extension,
      isPasted: target.unit === 'code points',
      budget: entry.settings.budget ?? target.budget,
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
    const { entry, revision: before, inspector, scripts, onChange } = this;
    before?.retire();
    this.error = undefined;
    this.revision = new Revision(entry, bundled, program, before, { inspector, scripts, onChange });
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
