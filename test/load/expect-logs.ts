import { expect } from 'vitest';
import { logsOf, makeProject } from '../support/project.ts';

/** Holds both the optimiser's input and the reference to what `demo.ts` should pass to `log`. */
export async function expectLogs(files: Record<string, string>, logs: unknown[]) {
  const program = await makeProject(files).load();
  expect(logsOf(program.code)).toEqual(logs);
  expect(logsOf(program.reference())).toEqual(logs);
  return program;
}
