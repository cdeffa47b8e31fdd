import type { InputEvent, Size } from '../../pipeline/check.ts';
import type { Fault } from '../../verify/page/faults.ts';
import { Frame, type FrameReply } from './frame.ts';

/** A script to put on the stage. */
export interface Track {
  readonly label: string;
  /** The script's path on the server. */
  readonly path: string;
  readonly seed: number;
  readonly isMuted: boolean;
}

export interface TrackFault extends Fault {
  readonly track: Track;
}

export interface Pace {
  readonly label: string;
  startUpMs: number;
  /** A running average of the time that a callback takes. */
  frameMs?: number;
}

/** Enough for an entry's first timer or animation frame to have run. */
const OPENING_FRAMES = 2;
const SMOOTHING = 0.1;

/** One or more scripts side by side, played in step and given the same input. */
export class Playback {
  readonly element = Object.assign(document.createElement('div'), { className: 'show' });
  readonly paces: Pace[];
  frameNumber = 0;
  /** The first exception, or a hang. */
  fault?: TrackFault;
  /** Set when the entry calls `top.reload()`, which cannot reach across sites. */
  wantsRestart = false;
  isOver = false;
  private readonly frames: Frame[];
  private readonly fitter: ResizeObserver;
  private input: InputEvent[] = [];

  /** Each script gets a window of `size`, which is scaled to fit its share of the element. */
  constructor(
    private readonly tracks: readonly Track[],
    readonly size: Size,
  ) {
    this.paces = tracks.map(({ label }) => ({ label, startUpMs: 0 }));
    this.frames = tracks.map(
      ({ path, seed, isMuted, label }) => new Frame(`${path}/stage?seed=${seed}&muted=${isMuted}`, label),
    );
    for (const { element } of this.frames) {
      Object.assign(element, size);
      const slot = document.createElement('figure');
      slot.dataset.label = element.title;
      slot.append(element);
      this.element.append(slot);
    }
    this.fitter = new ResizeObserver(([{ contentRect: box }]) => {
      const scale = Math.min(box.width / tracks.length / size.width, box.height / size.height);
      this.element.style.setProperty('--scale', `${scale}`);
    });
    this.fitter.observe(this.element);
    if (tracks.length > 1) this.shareInput();
  }

  /** Resolves once there should be something to see. */
  async open(): Promise<void> {
    this.take(await Promise.all(this.frames.map((frame) => frame.started)));
    while (this.frameNumber < OPENING_FRAMES && !this.isOver) await this.step();
  }

  async step(): Promise<void> {
    if (this.isOver) return;
    const { input } = this;
    this.input = [];
    this.frameNumber++;
    this.take(await Promise.all(this.frames.map((frame) => frame.step(input))));
  }

  remove(): void {
    this.isOver = true;
    this.fitter.disconnect();
    for (const frame of this.frames) frame.remove();
    this.element.remove();
  }

  private take(replies: readonly FrameReply[]): void {
    for (const [index, { ms, callbacks, thrown, hasHung }] of replies.entries()) {
      const pace = this.paces[index];
      if (this.frameNumber <= 1) pace.startUpMs += ms;
      else if (callbacks)
        pace.frameMs = SMOOTHING * (ms / callbacks) + (1 - SMOOTHING) * (pace.frameMs ?? ms / callbacks);

      if (thrown && /SecurityError|Permission denied/.test(thrown.message) && thrown.message.includes('reload')) {
        this.wantsRestart = true;
      } else if (thrown && (!this.fault || hasHung)) {
        this.fault = { ...thrown, track: this.tracks[index] };
      }
      if (hasHung) this.remove();
    }
  }

  /** Real input would reach only one frame, so the page takes it and sends it to all. */
  private shareInput(): void {
    const { element, size } = this;
    element.classList.add('shared');
    element.tabIndex = 0;
    for (const type of ['keydown', 'keyup'] as const) {
      element.addEventListener(type, (event) => {
        if (event.key === 'Tab' || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.input.push({ frame: this.frameNumber, type, key: event.key });
      });
    }
    for (const type of ['move', 'down', 'up'] as const) {
      element.addEventListener(`pointer${type}`, ({ target, clientX, clientY }) => {
        const box = (target as Element).querySelector('iframe')!.getBoundingClientRect();
        const x = Math.round(((clientX - box.left) * size.width) / box.width);
        const y = Math.round(((clientY - box.top) * size.height) / box.height);
        this.input.push({ frame: this.frameNumber, type, x, y });
      });
    }
  }
}
