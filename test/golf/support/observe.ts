import { createContext, runInContext } from 'node:vm';

/** A stand-in for the page that records every drawing call, then runs a few rounds of timers and keys. */
const PAGE = `(() => {
  const trace = [];
  const show = (value) => (Object.is(value, -0) ? '-0' : typeof value + ' ' + String(value));
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const timers = [];
  const context = {};
  for (const method of ['fillText', 'fillRect', 'lineTo', 'moveTo', 'beginPath', 'arc', 'fill', 'stroke']) {
    context[method] = (...values) => void trace.push(method + ' ' + values.map(show).join(', '));
  }
  Object.defineProperty(context, 'fillStyle', { set: (value) => trace.push('fillStyle ' + value) });
  const schedule = (callback) => timers.push(typeof callback == 'string' ? () => (0, eval)(callback) : callback);
  Object.assign(globalThis, { a: { width: 32, height: 20 }, b: {}, c: context, d: {}, onkeydown: null, window: globalThis });
  Object.assign(globalThis, { document: d, setInterval: schedule, setTimeout: schedule });
  return (code) => {
    const attempt = (run) => { try { run(); } catch (error) { trace.push('threw ' + (error?.name ?? error)); } };
    attempt(() => (0, eval)(code));
    for (const key of ['ArrowUp', ' ', 'x']) {
      for (const timer of timers.slice(0, 4)) attempt(() => timer());
      attempt(() => onkeydown?.({ key, keyCode: key.length }));
    }
    return trace.join('\\n');
  };
})()`;

/** All that the code lets the page see. */
export function observe(code, timeout = 20_000) {
  const context = createContext({ code });
  return runInContext(`{ const code = globalThis.code; delete globalThis.code; ${PAGE}(code) }`, context, { timeout });
}

export const observeSource = (code, kind, timeout) =>
  observe(kind === 'module' ? `(() => { 'use strict';\n${code}\n})()` : code, timeout);
