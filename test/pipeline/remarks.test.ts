import { afterAll, expect, test } from 'vitest';
import { Browsers, build, pack } from '../../src/index.ts';
import { BRIEF_CHECK, makeProject } from '../support/project.ts';

const browsers = new Browsers();
afterAll(() => browsers.close());

const UNCHECKED = { effort: 'quick', verify: false };

test('says where the optimiser holds back', async () => {
  const { report } = await pack('size = 9;\nc.fillRect(0, 0, eval("size"), 9);', UNCHECKED);
  expect(report.warnings).toMatchObject([{ message: expect.stringMatching(/held back.*eval/), place: { line: 2 } }]);
});

test('refuses a script in which nothing runs', async () => {
  await expect(pack('function run(){c.fillRect(9,9,99,99)}', UNCHECKED)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/nothing here runs.*onclick/),
  });
});

test('keeps the behaviour of a source that throws by accident on every frame', async () => {
  const project = makeProject({
    'demo.ts': `const ships = [{ x: 5 }];
      let frame = 0;
      setInterval(() => {
        c.fillRect(frame, 10, 20, 20);
        const { x } = ships[ships.length];
        frame += 10;
        c.fillRect(x, 50, 5, 5);
      }, 16);`,
  });
  const options = { cwd: project.cwd, effort: 'quick', check: BRIEF_CHECK };
  const [report] = await build(['demo.ts'], options, { browsers });
  expect(report).toMatchObject({ pixels: 'same', thrownOut: [] });
  expect(report.warnings).toMatchObject([
    { place: { line: 5 } },
    { message: 'The source throws on every frame, and so does the entry.' },
  ]);
});
