import type { Size } from '../../pipeline/check.ts';
import { Playback, type Track, type TrackFault } from './playback.ts';

const FRAME_MS = 1000 / 60;
/** A display's frames do not come exactly on time. */
const JITTER_MS = 2;
const REPORT_MS = 250;
const RESIZE_MS = 300;

/** Plays one show at a time. A new one takes over only once it has drawn, so the picture never goes blank. */
export class Player {
  readonly element = Object.assign(document.createElement('div'), { className: 'screen' });
  current?: Playback;
  /** Why the latest script is not the one showing. */
  refusal?: TrackFault;
  isPaused = false;
  private opening?: Playback;
  private tracks: readonly Track[] = [];
  private stepsOwed = 0;

  constructor(private readonly onChange: () => void) {
    void this.run();
    // An entry measures its window once, so it starts again in a new one.
    let timer: number;
    new ResizeObserver(() => {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        const size = (this.opening ?? this.current)?.size;
        if (size && (size.width !== this.size.width || size.height !== this.size.height)) void this.play();
      }, RESIZE_MS);
    }).observe(this.element);
  }

  private get size(): Size {
    return { width: this.element.clientWidth || 1, height: this.element.clientHeight || 1 };
  }

  get isStarting(): boolean {
    return this.opening !== undefined;
  }

  get fault(): TrackFault | undefined {
    return this.refusal ?? this.current?.fault;
  }

  async play(tracks: readonly Track[] = this.tracks): Promise<void> {
    this.tracks = tracks;
    this.opening?.remove();
    const playback = new Playback(tracks, this.size);
    this.opening = playback;
    this.refusal = undefined;
    playback.element.classList.add('opening');
    this.element.append(playback.element);
    this.onChange();
    await playback.open();
    if (playback !== this.opening) return;

    this.opening = undefined;
    if (playback.fault && this.current && !this.current.fault) {
      this.refusal = playback.fault;
      playback.remove();
    } else {
      this.current?.remove();
      this.current = playback;
      playback.element.classList.remove('opening');
    }
    this.onChange();
  }

  clear(): void {
    this.opening?.remove();
    this.current?.remove();
    this.opening = this.current = this.refusal = undefined;
  }

  /** Pauses, and plays one more frame. */
  step(): void {
    this.isPaused = true;
    this.stepsOwed++;
  }

  private async run(): Promise<never> {
    let due = 0;
    let reported = 0;
    for (;;) {
      const now = await new Promise<number>(requestAnimationFrame);
      const playback = this.current;
      // The old show rests while a new one starts, which may need all the processor it can get.
      if (!playback || playback.isOver || this.opening || now < due - JITTER_MS || (this.isPaused && !this.stepsOwed))
        continue;
      due = Math.max(due + FRAME_MS, now);
      this.stepsOwed = Math.max(this.stepsOwed - 1, 0);
      await playback.step();
      if (playback.wantsRestart) {
        playback.wantsRestart = false;
        void this.play();
      } else if (this.isPaused || playback.isOver || now > reported + REPORT_MS) {
        reported = now;
        this.onChange();
      }
    }
  }
}
