import { Browsers } from '../verify/browsers.ts';

/** Lends the headless browsers to one job at a time, and takes them away from a job whose source has changed. */
export class Inspector {
  private browsers = new Browsers();
  private queue: Promise<unknown> = Promise.resolve();
  private closing?: Promise<void>;

  run<Result>(signal: AbortSignal, job: (browsers: Browsers) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      signal.throwIfAborted();
      // Closing is the only way to stop an entry that loops for ever.
      const interrupt = (): void => void this.close();
      signal.addEventListener('abort', interrupt);
      try {
        return await job(this.browsers);
      } finally {
        signal.removeEventListener('abort', interrupt);
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** Ends the browsers. A later job starts new ones. */
  close(): Promise<void> {
    const closed = Promise.all([this.closing, this.browsers.close()]).then(() => {});
    this.browsers = new Browsers();
    return (this.closing = closed);
  }
}
