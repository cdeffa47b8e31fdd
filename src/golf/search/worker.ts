import { parentPort } from 'node:worker_threads';
import { GolfError } from '../types.ts';
import { runChain } from './chain.ts';
import type { Answer, Question } from './pool.ts';

parentPort!.on('message', ({ task, stopFlag }: Question) => {
  let answer: Answer;
  try {
    answer = { outcome: runChain(task, () => Atomics.load(stopFlag, 0) !== 0) };
  } catch (error) {
    answer = { error: error as Error, offset: error instanceof GolfError ? error.offset : undefined };
  }
  parentPort!.postMessage(answer);
});
