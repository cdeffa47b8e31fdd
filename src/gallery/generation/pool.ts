import type { MapRows } from '../../terrain/index.ts';
import type { Band, MapRequest, Reply, ShaderProblem } from './protocol.ts';

export interface MapListener {
  onRows(rows: MapRows, first: number): void;
  onProblem(problem: ShaderProblem): void;
  /** Aborting drops the rows not yet made, and silences the listener. */
  signal: AbortSignal;
}

interface Task {
  band: Band;
  listener: MapListener;
}

const ROWS_PER_BAND = 32;
/** Each worker holds a sampler of its own, so more of them cost memory. */
const MAX_WORKERS = 4;
/** A band takes some milliseconds. An edited shader that needs this long is taken to be in an endless loop. */
const PATIENCE_SECONDS = 3;

/** One worker, which is replaced if it hangs or fails to load. */
class Lane {
  #worker: Worker | undefined;
  #task: Task | undefined;
  #watchdog: number | undefined;
  readonly #nextTask: () => Task | undefined;

  constructor(nextTask: () => Task | undefined) {
    this.#nextTask = nextTask;
  }

  wake(): void {
    if (this.#task) return;
    this.#task = this.#nextTask();
    if (this.#task) (this.#worker ??= this.#spawn()).postMessage(this.#task.band, []);
  }

  #spawn(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => this.#receive(data));
    worker.addEventListener('error', ({ message }) => this.#abandon(message ?? 'The terrain worker did not load.'));
    return worker;
  }

  #receive(reply: Reply): void {
    if (!this.#task) return;
    const { band, listener } = this.#task;
    clearTimeout(this.#watchdog);
    if (reply.kind === 'started') {
      if (!band.request.edited) return;
      const message = `The shader was stopped after ${PATIENCE_SECONDS} seconds. Does it loop for ever?`;
      this.#watchdog = window.setTimeout(() => this.#abandon(message), PATIENCE_SECONDS * 1000);
      return;
    }
    if (!listener.signal.aborted) {
      if (reply.kind === 'rows') listener.onRows(reply.rows, band.first);
      else listener.onProblem(reply.problem);
    }
    this.#task = undefined;
    this.wake();
  }

  #abandon(message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#receive({ kind: 'failed', problem: { message } });
  }
}

let queue: Task[] = [];

function takeTask(): Task | undefined {
  queue = queue.filter(({ listener }) => !listener.signal.aborted);
  return queue.shift();
}

const lanes = Array.from({ length: Math.min(MAX_WORKERS, navigator.hardwareConcurrency) }, () => new Lane(takeTask));

/** Shares a map's rows out among the workers, behind any maps already asked for. */
export function generate(request: MapRequest, listener: MapListener): void {
  const { resolution } = request.area;
  for (let first = 0; first < resolution; first += ROWS_PER_BAND) {
    queue.push({ band: { request, first, count: Math.min(ROWS_PER_BAND, resolution - first) }, listener });
  }
  for (const lane of lanes) lane.wake();
}
