import { EventEmitter } from 'node:events';
import { basename, dirname, join, resolve } from 'node:path';
import { watch } from 'chokidar';
import { isShaderFile } from '../load/bundle/shader-files.ts';
import { type Entry, findEntries } from '../project/entries.ts';
import type { Options } from '../project/settings/resolve.ts';
import { Inspector } from './inspector.ts';
import { LiveEntry, type Task } from './live-entry.ts';
import { errorNotice } from './notice.ts';
import type { Notice, WorkbenchState } from './protocol.ts';
import { Searcher } from './searcher.ts';

/** An editor may empty a file before it writes it, and the watcher tells of only one change in 50 ms. */
const SETTLE_MS = 70;
const SOURCE_FILE = /\.([cm]?[jt]sx?|json)$/;
/** A new one of these bears on an entry that has never read it. */
const SETTINGS_FILES = ['package.json', 'tsconfig.json'];

/** The project's entries, kept built as their files change. It emits `change` whenever `state()` may differ. */
export class Workbench extends EventEmitter<{ change: [] }> {
  readonly liveEntries = new Map<string, LiveEntry>();
  private readonly inspector = new Inspector();
  private readonly searcher = new Searcher();
  // Watching each folder that holds a source, and not each file, also catches a missing import being created.
  private readonly watcher = watch([], {
    depth: 0,
    ignoreInitial: true,
    ignored: (path, stats) => stats?.isFile() === true && !SOURCE_FILE.test(path) && !isShaderFile(path),
  });
  private readonly changedFiles = new Set<string>();
  private readonly watchedFolders = new Set<string>();
  private reloading: Promise<void> = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private first = '';
  private focused?: LiveEntry;
  private running?: Task;
  private error?: Notice;
  private isClosed = false;

  /** @param spec The entry to show first. It may lie outside `entries/`. */
  constructor(
    private readonly spec: string | undefined,
    private readonly options: Options,
  ) {
    super();
    this.setMaxListeners(0);
    this.watcher.on('error', (error) => this.fail(error));
    this.watcher.on('all', (_, path) => {
      this.changedFiles.add(resolve(path));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.reloading = this.reloading.then(() => this.reload()).catch((error) => this.fail(error));
      }, SETTLE_MS);
    });
  }

  /** Finds and bundles the entries. It throws only if there are none, or their settings are wrong. */
  open(): Promise<void> {
    return (this.reloading = this.reload());
  }

  /** Gives the long search and the pixel check to the entry that the author is looking at. */
  focus(name: string): void {
    this.focused = this.liveEntries.get(name) ?? this.focused;
    this.focused?.verify();
    this.update();
  }

  state(): WorkbenchState {
    return {
      entries: [...this.liveEntries.values()].map((live) => live.state()),
      first: this.first,
      error: this.error,
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.searcher.close();
    await this.reloading.catch(() => {});
    for (const live of this.liveEntries.values()) live.revision?.retire();
    await Promise.all([this.watcher.close(), this.inspector.close()]);
  }

  private async findAll(): Promise<Entry[]> {
    if (!this.spec) return findEntries([], this.options);
    const [named] = await findEntries([this.spec], this.options);
    // With an entry named, the project needs no `entries/` folder.
    const others = await findEntries([], this.options).catch(() => []);
    return others.some(({ path }) => path === named.path)
      ? others
      : [named, ...others.filter(({ name }) => name !== named.name)];
  }

  private async reload(): Promise<void> {
    const changed = [...this.changedFiles];
    this.changedFiles.clear();
    const entries = await this.findAll();
    this.error = undefined;
    this.first ||= (this.spec ? await findEntries([this.spec], this.options) : entries)[0].name;

    const known = new Map(this.liveEntries);
    this.liveEntries.clear();
    for (const entry of entries) {
      this.liveEntries.set(
        entry.name,
        known.get(entry.name) ?? new LiveEntry(entry, this.inspector, () => this.update()),
      );
    }
    for (const [name, live] of known) if (!this.liveEntries.has(name)) live.revision?.retire();
    if (![...this.liveEntries.values()].includes(this.focused!)) {
      this.focused = this.liveEntries.get(this.first) ?? this.liveEntries.get(entries[0].name);
    }

    const isFocused = (entry: Entry): number => Number(this.liveEntries.get(entry.name) === this.focused);
    for (const entry of entries.toSorted((one, other) => isFocused(other) - isFocused(one))) {
      const live = this.liveEntries.get(entry.name)!;
      const files = [...live.files, ...(entry.settings.inputFiles ?? [])];
      const isTouched = changed.some((file) => files.includes(file) || SETTINGS_FILES.includes(basename(file)));
      if (isTouched || live.error || !known.has(entry.name)) await live.load(entry);
      this.watchFoldersOf([...live.files, ...(entry.settings.inputFiles ?? [])]);
    }
    this.update();
  }

  private watchFoldersOf(files: readonly string[]): void {
    const cwd = resolve(this.options.cwd ?? '.');
    for (const folder of [cwd, join(cwd, 'entries'), ...files.map((file) => dirname(file))]) {
      if (!this.watchedFolders.has(folder) && !this.isClosed) this.watcher.add(folder);
      this.watchedFolders.add(folder);
    }
  }

  private fail(error: unknown): void {
    this.error = errorNotice(error);
    this.update();
  }

  private update(): void {
    if (this.isClosed) return;
    this.schedule();
    this.emit('change');
  }

  /** Runs the most useful search: the focused entry's quick one, the other entries' quick ones, then its full one. */
  private schedule(): void {
    const liveEntries = this.focused ? [this.focused, ...this.liveEntries.values()] : [];
    const live = liveEntries.find((each) => each.nextTask()?.effort === 'quick') ?? this.focused;
    const task = live?.nextTask();
    const { running } = this;
    if (
      task?.revision === running?.revision &&
      task?.effort === running?.effort &&
      task?.sourceThrows === running?.sourceThrows
    )
      return;

    this.searcher.stop();
    this.running = task;
    if (!live || !task) return;
    const { revision, effort, sourceThrows } = task;
    const { entry, bundled } = revision;
    this.searcher.start({ entry, effort, bundled, sourceThrows }, (message) => {
      live.receive(task, message);
      if (message.type === 'done' && live === this.focused) live.verify();
    });
  }
}
