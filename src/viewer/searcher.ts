import { type ChildProcess, fork } from 'node:child_process';
import { extname } from 'node:path';
import type { SearchJob, SearchMessage } from './search-process.ts';

const PROGRAM = new URL(`search-process${extname(import.meta.url)}`, import.meta.url);

/** Runs one search at a time in a process of its own, so that the server stays quick and a search can be cut short. */
export class Searcher {
  /** Kept ready, since loading the toolchain takes as long as a quick search. */
  private readonly idle = new Set([this.startProcess()]);
  private running?: { child: ChildProcess; onMessage: (message: SearchMessage) => void };

  /** Ends the search under way, if any, and begins this one. */
  start(job: SearchJob, onMessage: (message: SearchMessage) => void): void {
    this.stop();
    const [child = this.startProcess()] = this.idle;
    this.idle.delete(child);
    this.running = { child, onMessage };
    child.send(job, () => {});
    // The next save will kill a long search. A quick one should not share the processor with a start-up.
    if (job.effort !== 'quick' && this.idle.size === 0) this.idle.add(this.startProcess());
  }

  stop(): void {
    this.running?.child.kill('SIGKILL');
    this.running = undefined;
  }

  close(): void {
    this.stop();
    for (const child of this.idle) child.kill('SIGKILL');
  }

  private startProcess(): ChildProcess {
    const child = fork(PROGRAM, { serialization: 'advanced' });
    const receive = (message: SearchMessage): void => {
      if (this.running?.child !== child) return;
      const { onMessage } = this.running;
      if (message.type !== 'progress') {
        this.running = undefined;
        if (child.connected) this.idle.add(child);
      }
      onMessage(message);
    };
    child.on('message', receive);
    child.on('exit', (code, signal) => {
      receive({ type: 'failed', error: { message: `The search ended unexpectedly (${signal ?? `exit ${code}`}).` } });
      this.idle.delete(child);
    });
    return child;
  }
}
