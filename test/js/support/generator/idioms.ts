import { Statements } from './statements.ts';

export class Idioms extends Statements {
  /** Shapes that ordinary demos have, and that chance would seldom make. */
  idiom() {
    const [made, other] = [this.name('w'), this.name('w')];
    const number = () => this.expression('number');
    return this.oneOf(
      () =>
        `const ${made} = []; for (let ${other} = 0; ${other} < 2; ${other}++) ${this.scoped([{ name: other, type: 'number', isFixed: true }], () => `{ ${this.statements(1)} ${made}.push(${this.thunk()}); }`, { returns: undefined, loops: [] })} for (const ${other} of ${made}) c.fillRect(${other}());`,
      () =>
        `const ${made} = { x: 0, y: 1 }; ${made}.x += ${number()}; const ${other} = [${made}]; ${this.effect()}; c.fillRect(${made}.y, ${other}[a.width & 1].x);`,
      () => `const ${made} = {}; ${made}.x = ${number()}; ${made}.y = ${number()}; ${this.declare('point', made)}`,
      () =>
        `const ${made} = () => ({ x: ${number()}, y: 1 }); let ${other} = ${made}(); c.fillRect(${other}.x); ${other} = ${made}(); ${this.declare('point', other)}`,
      () =>
        `const ${made} = () => [Math.random(), 2].sort(); let ${other}; for (const turn of [0, 1]) { if (turn) ${other} = ${made}(); else ${other} = ${made}(); c.fillText(${other}); c.fillText(${other}); }`,
      () =>
        `const ${made} = [], ${other} = []; ${other}.push(${number()}); ${made}[a.width & 1] = ${other}; c.fillText(${made});`,
      () =>
        `const ${made} = { ticks: 0, tick() { c.fillRect(this.ticks++); } }; ${made}.tick(); ${this.effect()}; ${made}.tick();`,
      () =>
        `const ${made} = (p, q) => p[0] * q[1], ${other} = (p) => ${made}(p, p) + ${made}([1, 2], p); c.fillRect(${other}([${number()}, 3]), ${other}([4, ${number()}]));`,
      () => `c.fillStyle = ${this.test()} ? "#ff0000" : "rgba(0, 0, 0, 0.5)";`,
      () => `const ${made} = () => { ${this.apart()} }; setTimeout(() => { ${made}(); }); ${made}();`,
      () => `const ${made} = () => { ${this.apart()} }; setTimeout(() => setTimeout(${made}));`,
      () =>
        `const ${made} = [${number()}, ${number()}].map((n) => n + 1); c.fillText(${made}); ${this.effect()}; c.lineTo(${made}[0], ${made}[1]); c.fillText([${made}[0] * 2, ${made}[1] * 2]);`,
      () => `let ${made} = 0; setInterval(() => { c.fillRect(${made}, ${number()}); ${made}++; });`,
      () => `if (${this.test()}) c.fillRect(1, ${number()}); else c.fillRect(1, ${number()});`,
      () =>
        `switch (${this.expression('tag')}) { case "idle": ${this.effect()}; ${this.pick(['break;', 'break;', ''])} case "run": case "": ${this.block()} break; default: ${this.effect()}; }`,
      () =>
        `const [${made}, ${other}] = ${this.expression('pair')}; c.fillRect(${other}, ${made} / 2 + 1, ${made} / 2 + 1);`,
      this.random.chance(0.3) &&
        (() =>
          `try { ${this.effect()}; if (${this.test()}) throw 1; ${this.effect()}; } catch { ${this.effect()}; } ${this.pick(['', `finally { ${this.draw()}; }`])}`),
    );
  }

  /** Code that runs by itself, later or elsewhere, with these numbers in scope. */
  apart(...names) {
    const added = names.map((name) => ({ name, type: 'number', isFixed: true }));
    return this.scoped(added, () => this.statements(1), { returns: undefined, loops: [] });
  }

  /** The rest of the language, and the browser's names. */
  rareIdiom() {
    const [made, other] = [this.name('w'), this.name('w')];
    const number = () => this.expression('number');
    const pair = () => this.expression('pair');
    const [first, second] = [this.variable('number', true), this.variable('number', true)];
    return this.oneOf(
      () =>
        `(async () => { const ${made} = ${number()}; ${this.apart()} await ${this.pick(['0', 'new Promise((done) => setTimeout(done))'])}; ${this.apart(made)} c.fillRect(${made}); })().catch(() => {});`,
      () =>
        `const ${made} = (function* () { const ${other} = ${number()}; yield ${number()}; ${this.apart(other)} yield ${other}; })(); c.fillRect(${made}.next().value); ${this.effect()}; c.fillRect(...${made});`,
      () =>
        `const ${made} = new Map(); ${made}.set(${this.expression('tag')}, ${this.expression('point')}); ${this.effect()}; c.fillRect(${made}.get("run")?.x, ${made}.size);`,
      () =>
        `const ${made} = new Set([${this.expression('point')}]); ${made}.add(${this.expression('point')}).forEach(${this.callback(['point'], 'number')}); c.fillRect(${made}.size);`,
      () =>
        `const ${made} = new ${this.pick(['Uint8Array', 'Float32Array'])}(2), ${other} = ${made}[1]; ${made}[${number()} & 1] = ${number()}; c.fillRect(${other}, ${made}[0], ${made}[1]);`,
      () =>
        `const ${made} = { idle: 1 }; ${made}[${this.expression('tag')}] = ${number()}; for (const ${other} in ${made}) c.fillRect(${other}, ${made}[${other}]); c.fillRect(${made}.run);`,
      () =>
        `const ${made} = (first, ...rest) => c.fillRect(...rest, first); ${made}(${number()}, 1); ${made}(2, ${this.pick([number(), `...${pair()}`])});`,
      () =>
        `const { x: ${made}, z: ${other} = ${number()} } = ${this.expression('point')}; c.fillRect(${made}, ${other});`,
      () =>
        `let ${made}; try { ${this.apart()} throw ${number()}; } catch (${other}) { ${made} = ${other}; } c.fillRect(${made});`,
      () =>
        `const ${made} = { n: 1, get next() { ${this.apart()} return this.n++; } }; ${made}.next; c.fillRect(${number()}, ${made}.next);`,
      () =>
        `const ${made} = { n: 1, add(by) { return this.n += by; } }; c.fillRect(${made}.add.${this.pick([`call({ n: 5 }, 1)`, `bind(${made})(2)`])}, ${made}.n);`,
      () => `c.fillText\`a\${${number()}}\`;`,
      () =>
        `for (const ${made} of ${pair()}) c.fillRect(${this.expression('list')}.find((${other}) => ${other} > ${made}));`,
      () => `const ${made} = (hue) => "hsla(" + hue + ", 50%, 50%, 1)"; c.fillStyle = ${made}(${number()});`,
      () => `c.beginPath(); c.moveTo(1, 2); c.lineTo(3, ${number()}); c.fillRect(document.body === b);`,
      first && (() => `[${first}, ${second}] = [${second} + 1, ${first}];`),
      this.kind === 'script' && !this.isInClass && (() => this.sloppyIdiom(made)),
    );
  }

  sloppyIdiom(made) {
    const number = () => this.expression('number');
    return this.oneOf(
      () => `with (${this.pick(['Math', 'c', '{ x: 1 }'])}) { ${this.effect()}; }`,
      () => `(function (${made}) { arguments[0] = ${number()}; c.fillRect(${made}); })(1);`,
      () => `${made} = ${number()}; setTimeout("c.fillRect(${made}++)");`,
      () => `${made} = 1; window.${made} += ${number()}; c.fillRect(${made});`,
    );
  }
}
