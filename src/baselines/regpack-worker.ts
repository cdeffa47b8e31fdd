import { parentPort, workerData } from 'node:worker_threads';
import { packWithRegPack, type RegPackOptions, stockRegPack } from './regpack.ts';

export interface RegPackJob extends RegPackOptions {
  readonly text: string;
  /** Whether RegPack may rename variables, as it does for its own users. */
  readonly isStock: boolean;
}

const job: RegPackJob = workerData;
parentPort!.postMessage(job.isStock ? stockRegPack(job.text, job) : packWithRegPack(job.text, job));
