import { transform } from 'sucrase';
import { beforeAll, expect, test } from 'vitest';
import { formatAddress, parseAddress } from '../../src/gallery/address.ts';
import { Flight } from '../../src/gallery/explorer/flight.ts';
import { loadEditedShader } from '../../src/gallery/generation/edited-shader.ts';
import { readSceneSources } from '../../src/gallery/tooling/scene-sources.ts';
import { fillSampler, heightAt, makeMap, SCENES } from '../../src/terrain/index.ts';
import { notebook } from '../terrain/notebook.ts';

beforeAll(() => fillSampler(notebook.generators));

test.each(readSceneSources())('the source shown for $name runs as that scene', ({ name, identifier, ...shown }) => {
  const { code } = transform(shown.source, { transforms: ['typescript'] });
  const shader = loadEditedShader({ script: code, identifier });
  for (const point of notebook.points) expect(shader(point)).toEqual(SCENES[name](point));
  expect(shown.sentence).toMatch(/^[A-Z].*\.$/);
});

test.each(['', 'a&b=c #?', '100%', '山 é 🌲'])('the seed "%s" survives the URL', (seed) => {
  expect(parseAddress(formatAddress({ seed, scene: 'lake' }))).toEqual({ seed, scene: 'lake', problems: [] });
});

test.each([
  ['?scene=constructor', /No scene is called “constructor”/],
  ['?seed=%F0%9F', /damaged/],
  [`?seed=${'x'.repeat(201)}`, /over 200 characters/],
])('an unusable URL falls back and says why (%#)', (query, message) => {
  expect(parseAddress(query)).toEqual({ ...parseAddress(''), problems: [expect.stringMatching(message)] });
});

test('a pilot who dives at full speed into towers stays above them', () => {
  const map = makeMap(SCENES['square-towers'], { centre: [0, 0], extent: 256, resolution: 256 });
  const flight = new Flight(0, 0);
  const clearances = Array.from({ length: 3000 }, (_, step) => {
    flight.advance(map, { forward: step % 500 < 400 ? 4 : -2, turn: Math.sin(step / 40), climb: -1 }, 0.1);
    return flight.camera.altitude - heightAt(map, [flight.camera.x, flight.camera.y]);
  });
  expect(Math.min(...clearances)).toBeCloseTo(4);
});
