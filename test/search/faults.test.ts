import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { dictionary } from '../../src/compress/dictionary/dictionary.ts';
import { Climber } from '../../src/search/structure/climber.ts';
import { mergeFaults } from '../../src/search/structure/faults.ts';
import { jobFor, stateOf } from '../js/support/rewriting.ts';

test('a rewrite that throws is skipped and counted', () => {
  const change = () => {
    throw new TypeError('planted');
  };
  const broken = { name: 'broken', stage: 'shape', on: ['CallExpression'], at: () => change };
  const start = stateOf(jobFor('c.fillRect(1); c.fillRect(2);'), [broken]);
  const climber = new Climber(dictionary, new Random(1), () => false);
  climber.budget = 1000;
  expect(climber.climb(start, [broken], false)).toBe(start);
  expect(mergeFaults(climber.faults)).toEqual([{ rewrite: 'broken', message: 'TypeError: planted', count: 3 }]);
});
