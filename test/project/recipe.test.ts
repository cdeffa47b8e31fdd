import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRecipe, recipeText } from '../../src/project/recipe-file.ts';
import { makeProject } from '../support/project.ts';

const FIRST = JSON.parse(
  readFileSync(new URL('../fixtures/recipes/version-0.1.0.recipe.json', import.meta.url), 'utf8'),
);
const { checksum: _, ...RECIPE } = FIRST;
const PRESENT = JSON.parse(recipeText(RECIPE));

const reordered = (order) => (json) =>
  JSON.parse(JSON.stringify(json), (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(order(Object.entries(value))) : value,
  );
const ORDERS = {
  'as written': structuredClone,
  sorted: reordered((fields) => fields.sort(([one], [other]) => one.localeCompare(other))),
  reversed: reordered((fields) => fields.reverse()),
};

const read = (json) => readRecipe(makeProject({ 'demo.recipe.json': JSON.stringify(json, null, 2) }).path('demo.ts'));

describe.each(Object.keys(ORDERS))('with its keys %s', (name) => {
  const order = ORDERS[name];

  test('a recipe of this version or of 0.1.0 reads the same', async () => {
    expect([await read(order(PRESENT)), await read(order(FIRST))]).toEqual([RECIPE, RECIPE]);
  });

  test.each([
    ['a changed name', ({ spelling }) => (spelling.names.ttqg = 'z')],
    ['a lost step', ({ structure }) => structure.pop()],
    ['swapped rules', ({ spelling }) => spelling.rules.reverse()],
  ])('%s is noticed', async (_what, damage) => {
    const json = order(PRESENT);
    damage(json.decisions);
    await expect(read(json)).rejects.toThrow('do not match their checksum');
  });

  test('a torn recipe of 0.1.0 is noticed', async () => {
    const json = order(FIRST);
    json.decisions.spelling.rules.pop();
    await expect(read(json)).rejects.toThrow('do not match their checksum');
  });
});

test('a changed name in a recipe of 0.1.0 is noticed', async () => {
  const json = structuredClone(FIRST);
  json.decisions.spelling.names.ttqg = 'z';
  await expect(read(json)).rejects.toThrow('do not match their checksum');
});
