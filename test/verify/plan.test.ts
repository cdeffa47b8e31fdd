import { expect, test } from 'vitest';
import { DEFAULT_SIZE, defaultInput, planProblem } from '../../src/verify/plan.ts';

test('the default input is a valid plan that follows the seed', () => {
  expect(planProblem({ input: defaultInput(1, DEFAULT_SIZE), seeds: [0], frames: [0, 9], width: 1 })).toBeUndefined();
  expect(defaultInput(1, DEFAULT_SIZE)).toEqual(defaultInput(1, DEFAULT_SIZE));
  expect(defaultInput(1, DEFAULT_SIZE)).not.toEqual(defaultInput(2, DEFAULT_SIZE));
});

test.each([
  [[], 'must be an object'],
  [{ seed: 1 }, '"seed" is not one of seeds'],
  [{ seeds: [] }, '"seeds" must be'],
  [{ frames: [1.5] }, '"frames" must be'],
  [{ width: 1e6 }, '"width" must be'],
  [
    {
      input: [
        { frame: 1, type: 'press', key: 'a' },
        { frame: 1, type: 'click' },
      ],
    },
    'event 2 is not one',
  ],
  [{ input: [{ frame: 0, type: 'press', key: 'a' }] }, '"input" must be'],
])('%j is refused', (plan, problem) => expect(planProblem(plan)).toContain(problem));
