import type { Breakdown, EntryState, Notice, WorkbenchState } from '../protocol.ts';
import { entryPath, scriptPath } from './addresses.ts';
import type { Track, TrackFault } from './playback.ts';
import { Player } from './player.ts';
import { SeedStrip } from './seed-strip.ts';

export const MODES = ['reference', 'packed', 'both'] as const;

/** What the author has chosen. It lives in the address, so it survives a reload. */
export interface Choices {
  readonly entry: string;
  readonly mode: (typeof MODES)[number];
  readonly seed: number;
  readonly showsSeeds: boolean;
}

function readChoices(): Choices {
  const query = new URLSearchParams(location.hash.slice(1));
  return {
    entry: query.get('entry') ?? '',
    mode: MODES.find((mode) => mode === query.get('mode')) ?? 'reference',
    seed: Number(query.get('seed') ?? 1) >>> 0,
    showsSeeds: query.get('showsSeeds') === 'true',
  };
}

const fetchJson = async <Result>(path: string): Promise<Result | undefined> =>
  fetch(path)
    .then((response) => response.json())
    .catch(() => undefined);

/** The page's state: what the server has said, what the author has chosen, and what is playing because of both. */
export class Session {
  choices = readChoices();
  workbench?: WorkbenchState;
  isConnected = true;
  breakdown?: Breakdown;
  /** What the playing script threw, at its source line. */
  runError?: Notice;
  readonly player = new Player(() => this.refresh());
  readonly strip = new SeedStrip((seed) => this.choose({ seed }));
  private events?: EventSource;
  private stripSeed = this.choices.seed;
  /** What each thing that follows the state was last made for. */
  private readonly madeFor = new Map<string, unknown>();

  constructor(private readonly draw: (session: Session) => void) {}

  start(): void {
    addEventListener('hashchange', () => this.choose(readChoices()));
    this.refresh();
  }

  get entry(): EntryState | undefined {
    const { entries = [], first } = this.workbench ?? {};
    return (
      [this.choices.entry, first].map((name) => entries.find((each) => each.name === name)).find(Boolean) ?? entries[0]
    );
  }

  choose(changes: Partial<Choices>): void {
    if (changes.showsSeeds) this.stripSeed = this.choices.seed;
    this.choices = { ...this.choices, ...changes };
    const pairs = Object.entries(this.choices).map(([key, value]) => [key, `${value}`]);
    history.replaceState(null, '', `#${new URLSearchParams(pairs)}`);
    this.refresh();
  }

  refresh(): void {
    const { entry, choices, player, strip } = this;
    this.whenNew('events', choices.entry, () => this.listen());
    this.whenNew('entry', entry?.name, () => {
      this.breakdown = undefined;
      player.clear();
    });
    this.whenNew('fault', player.fault, () => this.locate(player.fault));
    this.draw(this);
    if (!entry) return;

    const { name, reference, packed, revision } = entry;
    this.whenNew('breakdown', `${name} ${packed?.revision} ${packed?.script}`, () => this.loadBreakdown(name));
    if (!reference) return;
    // A smaller file of the same source does not interrupt the one that is playing.
    const tracks = this.tracks(entry);
    const playbackKey = [name, revision, reference, choices.seed, tracks.map(({ label }) => label)].join();
    this.whenNew('playback', playbackKey, () => player.play(tracks));
    const stripKey = choices.showsSeeds && `${name} ${reference} ${this.stripSeed}`;
    this.whenNew('strip', stripKey, () =>
      stripKey ? strip.fill(scriptPath(name, reference), this.stripSeed) : strip.clear(),
    );
  }

  restart(): void {
    if (this.entry?.reference) void this.player.play(this.tracks(this.entry));
  }

  /** The scripts for the chosen mode. Until a save has been packed, its reference stands in. */
  private tracks({ name, reference, packed, revision }: EntryState): Track[] {
    const { mode, seed } = this.choices;
    const track = (label: string, id: string, isMuted = false): Track => ({
      label,
      path: scriptPath(name, id),
      seed,
      isMuted,
    });
    if (mode === 'reference' || packed?.revision !== revision) return [track('reference', reference!)];
    return [...(mode === 'both' ? [track('reference', packed.reference, true)] : []), track('packed', packed.script)];
  }

  private whenNew(what: string, key: unknown, make: () => unknown): void {
    if (this.madeFor.get(what) === key) return;
    this.madeFor.set(what, key);
    make();
  }

  /** Naming the entry also tells the server which one to search on. */
  private listen(): void {
    this.events?.close();
    this.events = new EventSource(`/events?entry=${encodeURIComponent(this.choices.entry)}`);
    this.events.onmessage = ({ data }) => {
      [this.workbench, this.isConnected] = [JSON.parse(data), true];
      this.refresh();
    };
    this.events.onerror = () => {
      this.isConnected = false;
      this.refresh();
    };
  }

  private async loadBreakdown(name: string): Promise<void> {
    const key = this.madeFor.get('breakdown');
    const breakdown = await fetchJson<Breakdown | null>(`${entryPath(name)}/breakdown`);
    if (key !== this.madeFor.get('breakdown')) return;
    this.breakdown = breakdown ?? undefined;
    this.refresh();
  }

  private async locate(fault: TrackFault | undefined): Promise<void> {
    this.runError = undefined;
    if (!fault) return;
    const { message, line = '', column, track } = fault;
    const query = new URLSearchParams({ message: message.slice(0, 1000), line: `${line}`, column: `${column}` });
    const located = await fetchJson<Notice>(`${track.path}/locate?${query}`);
    if (fault !== this.player.fault) return;
    this.runError = located ?? { message };
    this.refresh();
  }
}
