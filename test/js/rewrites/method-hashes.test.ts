import { expect, test } from 'vitest';
import { WEBGL_2_CONSTANTS, WEBGL_CONSTANTS } from '../../../src/js/analysis/webgl/constants.ts';
import { WEBGL_METHODS } from '../../../src/js/analysis/webgl/methods.ts';
import { KEYS_ADDED_IN_WEBGL_2, KEYS_OF_2D, KEYS_OF_WEBGL } from '../../../src/js/rewrites/support/context-keys.ts';
import { bestHashing, hashOf } from '../../../src/js/rewrites/support/method-hashes.ts';
import { findBrowser, launchBrowser } from '../../../src/verify/browser.ts';

const USUAL = (
  'createProgram createShader shaderSource compileShader attachShader linkProgram useProgram bindBuffer createBuffer ' +
  'bufferData enableVertexAttribArray vertexAttribPointer getUniformLocation uniform3f drawArrays'
).split(' ');
const WEBGL_KEYS = [...KEYS_OF_WEBGL, ...WEBGL_2_CONSTANTS.keys()];
const CONTEXTS = {
  WebGLRenderingContext: [USUAL, WEBGL_KEYS],
  WebGL2RenderingContext: [USUAL, [...WEBGL_KEYS, ...KEYS_ADDED_IN_WEBGL_2]],
  CanvasRenderingContext2D: [['beginPath', 'fillRect', 'quadraticCurveTo', 'createLinearGradient'], KEYS_OF_2D],
};

/** Each key of a prototype, with its number if it is a constant, or the arguments that it needs if it is a method. */
const readPrototypes = (names) =>
  names.map((name) =>
    Object.entries(Object.getOwnPropertyDescriptors(window[name].prototype))
      .filter(([, { enumerable }]) => enumerable)
      .map(([key, { value }]) => [key, typeof value === 'function' ? value.length : value]),
  );

test.for(['chromium', 'firefox'])(
  'the tables are true of %s, and short names do not collide there',
  async (name, { skip }) => {
    if (!(await findBrowser(name))) skip();
    const browser = await launchBrowser(name);
    const read = async () => (await browser.newPage()).evaluate(readPrototypes, Object.keys(CONTEXTS));
    const prototypes = (await read().finally(() => browser.close())).map((entries) => new Map(entries));

    [WEBGL_CONSTANTS, WEBGL_2_CONSTANTS].forEach((constants, index) => {
      const needed = [...WEBGL_METHODS].filter(([, { version }]) => version <= index + 1);
      const table = [...constants, ...needed.map(([key, { params }]) => [key, params.length])];
      expect(table.filter(([key, number]) => prototypes[index].get(key) !== number)).toEqual([]);
    });
    Object.values(CONTEXTS).forEach(([methods, keys], index) => {
      const { hash, shortNames } = bestHashing(methods, keys);
      expect(shortNames.size).toBeGreaterThan(methods.length / 2);
      for (const [method, short] of shortNames)
        expect([...prototypes[index].keys()].filter((key) => hashOf(hash, key) === short)).toEqual([method]);
    });
  },
);

test('no short name is a keyword, since inside a with it stands alone', () => {
  const method = 'ifAnyNameWereThisLongItWouldPay';
  expect(bestHashing([method], [method]).shortNames.get(method)).toMatch(/^(?!if$)\w\w$/);
});
