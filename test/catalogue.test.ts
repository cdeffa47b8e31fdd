import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalogue, CATALOGUE_FILE } from '../scripts/catalogue.ts';

test('the catalogue says what the rewrites say', () => {
  expect(readFileSync(CATALOGUE_FILE, 'utf8'), 'Run `npm run catalogue`.').toBe(catalogue());
});
