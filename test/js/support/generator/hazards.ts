import { Idioms } from './idioms.ts';

/** Forms that analysis must not follow too boldly: exceptions, kept declarations and functions that get away. */
export class Hazards extends Idioms {
  hazard() {
    return this.oneOf(
      () => this.guarded(),
      () => this.guarded(),
      () => this.keptFunction(),
      () => this.keptFunction(),
      () => this.lostFunction(),
      () => this.interruption(),
      () => this.switchWithEffects(),
    );
  }

  /** Any part may jump or throw. */
  guarded() {
    const part = () =>
      this.scoped([], () => `{ ${this.statements(1)} ${this.pick([this.jump(), this.jump(), ''])} ${this.effect()}; }`);
    const start = `try { ${this.effect()}; ${this.jump()} if (${this.test()}) throw 1; ${this.effect()}; }`;
    const last = `finally { ${this.draw()}; ${this.random.chance(0.3) ? part() : ''} }`;
    return this.oneOf(
      () => `${start} catch ${part()}`,
      () => `${start} catch ${part()} ${last}`,
      () => `try ${part()} ${last}`,
    );
  }

  /** A declaration whose name has to stay, and whose calls overlap. */
  keptFunction() {
    const [made, depth, side] = [this.name('k'), this.name('p'), this.name('i')];
    const local = this.pick(['var', 'let']);
    const loop = (inner) =>
      `for (${local} ${side} = 0; ${side} < 2; ${side}++) { ${inner} c.fillRect(${depth}, ${side}); }`;
    return this.oneOf(
      () =>
        `function ${made}(${depth}) { ${this.apart(depth)} ${loop(`if (${depth}) ${made}(${depth} - 1);`)} }
        window.${made} = ${made}; ${this.pick(['', 'window.'])}${made}(1);`,
      () => `async function ${made}(${depth}) { ${loop('await 0;')} } ${made}(1); ${made}(2);`,
      () =>
        `function ${made}(${depth}) { ${local} ${side} = ${this.expression('number')}; return () => ${side} += ${depth}; }
        b.${made} = ${made}; c.fillRect(...[b.${made}(1), ${made}(2)].map((next) => next() + next()));`,
    );
  }

  lostFunction() {
    const [made, other] = [this.name('w'), this.name('w')];
    const target = this.variable('number', true);
    return this.oneOf(
      () =>
        `const ${made} = [[${this.thunk()}], [${this.thunk()}]].flat(); ${this.effect()}; c.fillRect(${made}[1](), ${made}[0]());`,
      () =>
        `a.${made} = ${this.callback(['number'], 'number')}; ${this.effect()}; c.fillRect(a.${made}(2), a.${made}.length);`,
      () =>
        `const ${made} = { reset() { this.a${other} = this.x = this.y = this.z = 50; } }; setTimeout(${made}.reset);`,
      target && (() => `Promise.resolve(${this.thunk()}).then((${made}) => c.fillRect(${target} = ${made}()));`),
      this.random.chance(0.2) && (() => `const ${made} = ${this.thunk()}; c.fillText([[${made}]].flat()[0].name);`),
    );
  }

  /** A frame that an exception cuts short, until a key is pressed or for good. */
  interruption() {
    const [made, other] = [this.name('w'), this.name('w')];
    const frame = (middle) =>
      `let ${other} = 0; setInterval(() => { c.fillRect(${other}); ${other}++; ${this.apart()} ${middle}; ${this.effect()}; ${other} = 5; });`;
    const onKey = (action) => `a.addEventListener("keydown", () => { ${action}; });`;
    return this.oneOf(
      () => `const ${made} = () => { if (${this.test()}) throw 1; }; ${frame(`${made}()`)}`,
      () => `let ${made}; ${onKey(`${made} = { x: 1 }`)} ${frame(`c.fillRect(${made}.x)`)}`,
      this.kind === 'script' && !this.isInClass && (() => `${onKey(`${made} = 1`)} ${frame(`c.fillRect(${made})`)}`),
    );
  }

  switchWithEffects() {
    const made = this.name('w');
    return `let ${made} = 0; switch (true) { case ${this.expression('flag')}: case (${made} = ${this.expression('number')}) > 1:
      c.fillRect(${made}); ${this.pick(['break;', ''])} default: ${this.effect()}; }`;
  }
}
