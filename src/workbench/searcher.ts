import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { extname } from 'node:path';
import type { SearchJob, SearchMessage } from './search-process.ts';

const PROGRAM = new URL(`search-process${extname(import.meta.url)}`, import.meta.url);

/** A save kills a long search. Quick ones have their own process, which so lives on: warm, it is twice as fast. */
type Lane = 'quick' | 'long';

/** Runs one search at a time in another process, so that the server stays quick and a search can be cut short. */
export class Searcher {
  private readonly processes = new Map<Lane, ChildProcess>();
  private running?: { lane: Lane; onMessage: (message: SearchMessage) => void };

  /** Ends the search under way, if any, and begins this one. */
  start(job: SearchJob, onMessage: (message: SearchMessage) => void): void {
    this.stop();
    const lane = job.effort === 'quick' ? 'quick' : 'long';
    this.running = { lane, onMessage };
    (this.processes.get(lane) ?? this.startProcess(lane)).send(job, () => {});
  }

  stop(): void {
    if (!this.running) return;
    this.processes.get(this.running.lane)?.kill('SIGKILL');
    this.processes.delete(this.running.lane);
    this.running = undefined;
  }

  close(): void {
    this.stop();
    for (const child of this.processes.values()) child.kill('SIGKILL');
  }

  private startProcess(lane: Lane): ChildProcess {
    const child = fork(PROGRAM, { serialization: 'advanced' });
    // The demo and the next save matter more than a search that runs while the author thinks.
    if (lane === 'long' && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
    const isCurrent = (): boolean => this.processes.get(lane) === child;
    const deliver = (message: SearchMessage): void => {
      if (this.running?.lane !== lane) return;
      const { onMessage } = this.running;
      if (message.type !== 'progress') this.running = undefined;
      onMessage(message);
    };
    child.on('message', (message: SearchMessage) => isCurrent() && deliver(message));
    child.on('exit', (code, signal) => {
      if (!isCurrent()) return;
      this.processes.delete(lane);
      deliver({ type: 'failed', error: { message: `The search ended unexpectedly (${signal ?? `exit ${code}`}).` } });
    });
    this.processes.set(lane, child);
    return child;
  }
}
