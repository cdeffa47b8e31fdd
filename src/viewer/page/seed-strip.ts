import { Show } from './show.ts';

const SEEDS_SHOWN = 6;
const FRAMES_PLAYED = 20;
const SIZE = { width: 640, height: 400 };

/** Stills of one script under several seeds, made one after another so that the stage keeps its pace. */
export class SeedStrip {
  readonly element = Object.assign(document.createElement('div'), { className: 'seeds' });
  private shows: Show[] = [];

  constructor(private readonly onPick: (seed: number) => void) {}

  async fill(path: string, firstSeed: number): Promise<void> {
    this.clear();
    const { shows } = this;
    const buttons = Array.from({ length: SEEDS_SHOWN }, (_, index) => {
      const seed = firstSeed + index;
      const button = Object.assign(document.createElement('button'), { ariaLabel: `Seed ${seed}` });
      button.dataset.seed = `${seed}`;
      button.onclick = () => this.onPick(seed);
      return button;
    });
    this.element.append(...buttons);

    for (const [index, button] of buttons.entries()) {
      const seed = firstSeed + index;
      const show = new Show([{ label: `seed ${seed}`, path, seed, isMuted: true }], SIZE);
      shows.push(show);
      show.element.inert = true;
      button.append(show.element);
      await show.open();
      while (show.frameNumber < FRAMES_PLAYED && !show.isOver) await show.step();
      if (shows !== this.shows || (show.fault && show.isOver)) return;
    }
  }

  clear(): void {
    for (const show of this.shows) show.remove();
    this.shows = [];
    this.element.replaceChildren();
  }
}
