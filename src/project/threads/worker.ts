import { parentPort } from 'node:worker_threads';
import { GolfError } from '../../base/errors.ts';
import { runChain } from '../../search/chain.ts';
import type { Answer, Question } from './pool.ts';

parentPort!.on('message', async ({ task, stopFlag }: Question) => {
  let answer: Answer;
  try {
    answer = { outcome: await runChain(task, () => Atomics.load(stopFlag, 0) !== 0) };
  } catch (error) {
    answer = { error: error as Error, offset: error instanceof GolfError ? error.offset : undefined };
  }
  parentPort!.postMessage(answer);
});
