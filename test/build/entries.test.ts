import { describe, expect, test } from 'vitest';
import { findEntries } from '../../src/index.ts';
import { makeProject } from './project.ts';

describe('finding entries', () => {
  const files = {
    'entries/one.ts': '',
    'entries/two/main.ts': '',
    'entries/two/part.ts': '',
    'entries/shim.d.ts': '',
    'loose.js': '',
  };
  const namesOf = async (specs: string[], more = {}) =>
    (await findEntries(specs, { cwd: makeProject({ ...files, ...more }).cwd })).map(({ name }) => name);

  test('takes all of entries/, or those given by name or path', async () => {
    expect(await namesOf([])).toEqual(['one', 'two']);
    expect(await namesOf(['two', 'loose.js', 'entries/two/main.ts'])).toEqual(['two', 'loose']);
  });

  test('says what is missing or ambiguous', async () => {
    await expect(namesOf(['three'])).rejects.toThrow('three: no such file or entry. The entries are one, two.');
    await expect(namesOf([], { 'entries/One/main.ts': '' })).rejects.toThrow("the same name, 'one'");
    await expect(findEntries([], { cwd: makeProject({}).cwd })).rejects.toThrow('kilogolf init');
  });
});

describe('settings', () => {
  const projectWith = (kilogolf: unknown) =>
    makeProject({
      'entries/one.ts': '',
      'entries/two.ts': '',
      'package.json': `\ufeff${JSON.stringify({ kilogolf }, null, 2)}`,
    });

  test("an option beats the entry's setting, which beats the common one", async () => {
    const project = projectWith({
      budget: 900,
      out: 'built',
      check: { seeds: [5], frames: [1] },
      entries: { two: { budget: 500, contest: 'js1024', check: { frames: [9] } } },
    });
    const [one, two] = await findEntries([], { cwd: project.cwd, contest: 'js1k-webgl', budget: undefined });
    expect(one.settings).toMatchObject({ budget: 900, effort: 'normal', speedGuard: true, out: project.path('built') });
    expect(two.settings).toMatchObject({ budget: 500, contest: 'js1k-webgl', check: { seeds: [5], frames: [9] } });
  });

  test.each([
    [{ budget: 1, budjet: 2 }, /package\.json:4:5: the setting kilogolf\.budjet is unknown/],
    [
      { entries: { one: { budget: '1k' } } },
      /package\.json:5:9: the setting kilogolf\.entries\.one\.budget must be a whole/,
    ],
    [{ entries: { 'one.ts': {} } }, /package\.json:4:7: .* must be an entry's name/],
    [{ contest: 'js2k' }, /package\.json:3:5: .* must be one of js1k, /],
    [{ check: { frames: [] } }, /package\.json:3:5: .*"frames" must be a list/],
    [[], /package\.json:2:3: the setting kilogolf must be an object/],
  ])('refuses %j', async (settings, message) => {
    await expect(findEntries([], { cwd: projectWith(settings).cwd })).rejects.toThrow(message);
  });

  test('refuses a broken package.json and a bad option', async () => {
    const { cwd } = makeProject({ 'entries/one.ts': '', 'package.json': '{\n  "a": 1,\n}' });
    await expect(findEntries([], { cwd })).rejects.toThrow(/package\.json:3:1: not valid JSON/);
    await expect(findEntries([], { cwd, budget: 0 })).rejects.toThrow('the option budget must be');
  });
});
