import { type ChildProcess, fork } from 'node:child_process';
import { extname } from 'node:path';
import type { SearchJob, SearchMessage } from './search-process.ts';

const PROGRAM = new URL(`search-process${extname(import.meta.url)}`, import.meta.url);

/** Runs one search at a time in a process of its own, so that the server stays quick and a search can be cut short. */
export class Searcher {
  /** Started ahead of need, since loading the toolchain takes as long as a quick search. */
  private spare = this.startProcess();
  private running?: ChildProcess;

  /** Ends the search under way, if any, and begins this one. */
  start(job: SearchJob, onMessage: (message: SearchMessage) => void): void {
    this.stop();
    const child = this.spare.connected ? this.spare : this.startProcess();
    this.running = child;
    this.spare = this.startProcess();
    const receive = (message: SearchMessage): void => {
      if (child !== this.running) return;
      if (message.type !== 'progress') this.stop();
      onMessage(message);
    };
    child.on('message', receive);
    child.on('exit', (code, signal) => {
      receive({ type: 'failed', error: { message: `The search ended unexpectedly (${signal ?? `exit ${code}`}).` } });
    });
    child.send(job, () => {});
  }

  stop(): void {
    this.running?.kill('SIGKILL');
    this.running = undefined;
  }

  close(): void {
    this.stop();
    this.spare.kill('SIGKILL');
  }

  private startProcess(): ChildProcess {
    return fork(PROGRAM, { serialization: 'advanced' });
  }
}
