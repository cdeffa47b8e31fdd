import { emptyMap, placeRows, type TerrainMap } from '../terrain/index.ts';
import { part, watchVisibility } from './dom.ts';
import { generate } from './generation/pool.ts';
import type { MapRequest, ShaderProblem } from './generation/protocol.ts';
import { heightPicture, savePng } from './save.ts';

export interface PageOptions {
  width: number;
  height: number;
  /** The map has new rows, and wants drawing. */
  onRows(): void;
  /** Generation has failed or, with no problem, has begun again. */
  onProblem(problem: ShaderProblem | undefined): void;
}

type Status = 'idle' | 'generating' | 'ready' | 'failed';

/**
 * A canvas and the map that it shows, with a progress bar and buttons to save both.
 * The map and the pixels exist only while the canvas is on screen.
 */
export class Viewport {
  readonly canvas: HTMLCanvasElement;
  map: TerrainMap | undefined;
  #image: ImageData | undefined;
  #request: MapRequest | undefined;
  #job = new AbortController();
  #isVisible = false;
  readonly #root: HTMLElement;
  readonly #options: PageOptions;

  constructor(root: HTMLElement, options: PageOptions) {
    this.#root = root;
    this.#options = options;
    this.canvas = part(root, 'canvas');
    this.#release();
    watchVisibility(this.canvas, (isVisible) => {
      this.#isVisible = isVisible;
      if (isVisible) this.#generate();
      else this.#release();
    });
    part(root, 'save-view').addEventListener('click', () => savePng(this.canvas, this.#request!.scene));
    part(root, 'save-heights').addEventListener('click', () =>
      savePng(heightPicture(this.map!), `${this.#request!.scene}-heights`),
    );
  }

  get isGenerating(): boolean {
    return !this.#job.signal.aborted;
  }

  /** Asks for a map. New rows replace the old ones as they arrive, so the picture never blinks. */
  show(request: MapRequest): void {
    if (JSON.stringify(request) === JSON.stringify(this.#request)) return;
    this.#request = request;
    if (this.#isVisible) this.#generate();
  }

  paint(draw: (frame: ImageData, map: TerrainMap) => void): void {
    if (!this.map || !this.#image) return;
    draw(this.#image, this.map);
    this.canvas.getContext('2d')!.putImageData(this.#image, 0, 0);
  }

  #generate(): void {
    const request = this.#request!;
    const map = (this.map ??= emptyMap(request.area));
    const { width, height, onRows, onProblem } = this.#options;
    if (!this.#image) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const progress = part<HTMLProgressElement>(this.#root, 'progress');
    let cellsMade = 0;
    progress.value = 0;
    this.#settle('generating');
    onProblem(undefined);
    this.#job = new AbortController();
    generate(request, {
      signal: this.#job.signal,
      onRows: (rows, first) => {
        placeRows(map, rows, first);
        cellsMade += rows.heights.length;
        progress.value = cellsMade / map.heights.length;
        if (cellsMade === map.heights.length) this.#settle('ready');
        onRows();
      },
      onProblem: (problem) => {
        this.#settle('failed');
        onProblem(problem);
      },
    });
  }

  #release(): void {
    this.#settle('idle');
    this.map = undefined;
    this.#image = undefined;
    Object.assign(this.canvas, { width: 0, height: 0 });
  }

  /** Ends any generation that is under way, and shows the new status. */
  #settle(status: Status): void {
    // The default reason is an error, whose stack trace would keep the map alive.
    this.#job.abort(status);
    this.#root.dataset.status = status;
    for (const name of ['save-view', 'save-heights']) {
      part<HTMLButtonElement>(this.#root, name).disabled = status !== 'ready';
    }
  }
}

export function showProblem(element: HTMLElement, problem: ShaderProblem | undefined): void {
  element.textContent = problem?.line ? `Line ${problem.line}: ${problem.message}` : (problem?.message ?? '');
}
