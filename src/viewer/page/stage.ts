import type { Size } from '../../verify/types.ts';
import { type Act, type ActFault, Show } from './show.ts';

const FRAME_MS = 1000 / 60;
/** A display's frames do not come exactly on time. */
const JITTER_MS = 2;
const REPORT_MS = 250;
const RESIZE_MS = 300;

/** Plays one show at a time. A new one takes over only once it has drawn, so the picture never goes blank. */
export class Stage {
  readonly element = Object.assign(document.createElement('div'), { className: 'screen' });
  current?: Show;
  /** Why the latest script is not the one showing. */
  refusal?: ActFault;
  isPaused = false;
  private opening?: Show;
  private acts: readonly Act[] = [];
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

  get fault(): ActFault | undefined {
    return this.refusal ?? this.current?.fault;
  }

  async play(acts: readonly Act[] = this.acts): Promise<void> {
    this.acts = acts;
    this.opening?.remove();
    const show = new Show(acts, this.size);
    this.opening = show;
    this.refusal = undefined;
    show.element.classList.add('opening');
    this.element.append(show.element);
    this.onChange();
    await show.open();
    if (show !== this.opening) return;

    this.opening = undefined;
    if (show.fault && this.current && !this.current.fault) {
      this.refusal = show.fault;
      show.remove();
    } else {
      this.current?.remove();
      this.current = show;
      show.element.classList.remove('opening');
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
      const show = this.current;
      // The old show rests while a new one starts, which may need all the processor it can get.
      if (!show || show.isOver || this.opening || now < due - JITTER_MS || (this.isPaused && !this.stepsOwed)) continue;
      due = Math.max(due + FRAME_MS, now);
      this.stepsOwed = Math.max(this.stepsOwed - 1, 0);
      await show.step();
      if (show.wantsRestart) {
        show.wantsRestart = false;
        void this.play();
      } else if (this.isPaused || show.isOver || now > reported + REPORT_MS) {
        reported = now;
        this.onChange();
      }
    }
  }
}
