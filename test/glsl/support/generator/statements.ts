/** Random statements. Each maker gives text, and declares in `variables` what it has given a value. */
import { Expressions, FLOATS, rowsOf } from './expressions.ts';

export class Statements extends Expressions {
  count = 0;
  /** The function being made: `{ returns, isPure }`. */
  owner;
  isInLoop = false;

  fresh() {
    return `v${this.count++}`;
  }

  declare(type, traits = {}) {
    const name = this.fresh();
    this.variables.push({ name, type, ...traits });
    return name;
  }

  scoped(make) {
    const { length } = this.variables;
    const made = make();
    this.variables.length = length;
    return made;
  }

  /** Something that may be assigned to. A pure function leaves the globals alone. */
  target(type) {
    const isOpen = ({ isFixed, isConst, isGlobal }) => !isFixed && !isConst && !(isGlobal && this.owner.isPure);
    const wider = this.pick(FLOATS.slice(Math.max(1, rowsOf(type) - 1)));
    const object = this.random.chance(0.25) && this.variable(wider, isOpen);
    return object ? `${object}.${this.lanes(rowsOf(type), rowsOf(wider), true)}` : this.variable(type, isOpen);
  }

  store(type = this.anyType()) {
    const target = this.target(type);
    if (target && this.random.chance(0.1)) return this.pick([`${target}++`, `--${target}`, `${target} += 1.0`]);
    return target && `${target} ${this.pick(['=', '=', '+=', '-=', '*='])} ${this.of(type, 2)}`;
  }

  declaration() {
    const type = this.anyType();
    const precision = this.random.chance(0.05) ? 'mediump ' : '';
    const declared = (prefix, value, traits) =>
      `${prefix}${precision}${type} ${this.declare(type, traits)} = ${value};`;
    const value = this.of(type, 2);
    return this.oneOf(
      () => declared('', value),
      () => declared('', value),
      () => declared('', this.leaf(type)),
      () => declared('const ', this.constant(type), { isConst: true }),
      () => ((name) => `${type} ${name}; ${this.isModern ? '' : ';'} ${name} = ${value};`)(this.declare(type)),
      // WebGL starts it at zero.
      () => this.random.chance(0.3) && `${type} ${this.declare(type)};`,
      () =>
        ((other, test, name) =>
          `${type} ${name}; if (${test}) ${name} = ${this.conditionally(() => this.constant(type))}; else ${name} = ${other};`)(
          this.leaf(type),
          this.test(1),
          this.declare(type),
        ),
    );
  }

  /** A call or an assignment with effects, as the one such thing in its statement. */
  effect() {
    const callee = this.pick(this.functions.filter(({ isPure }) => isPure || !this.owner.isPure));
    const used = new Set();
    const args = callee?.parameters.map(({ type, direction, usual }) => {
      const arg = direction.endsWith('out') ? this.target(type) : (usual ?? this.of(type, 1));
      const root = direction.endsWith('out') && arg?.split('.')[0];
      return root && used.has(root) ? undefined : (used.add(root), arg);
    });
    const type = this.anyType();
    const made =
      args && !args.includes(undefined)
        ? [callee.returns, `${callee.name}(${args.join(', ')})`]
        : [type, this.store(type)];
    if (!made[1] || made[0] === 'void' || this.random.chance(0.2)) return made[1] && `${made[1]};`;
    const value = this.random.chance(0.3)
      ? `${this.test(0)} ? (${made[1]}) : ${this.constant(made[0])}`
      : `(${made[1]}) * ${this.number()}`;
    return `${made[0]} ${this.declare(made[0])} = ${value};`;
  }

  exit() {
    const { returns, isPure } = this.owner;
    this.isUniformFlow = false;
    this.hasExit = true;
    return this.oneOf(
      () => this.isInLoop && this.pick(['break;', 'continue;']),
      () => (returns === 'void' ? !this.owner.isMain && 'return;' : `return ${this.of(returns, 1)};`),
      () => this.owner.isMain && `{ ${this.owner.output} = ${this.of('vec4', 1)}; return; }`,
      () => !isPure && this.owner.mayDiscard && this.random.chance(0.1) && 'discard;',
    );
  }

  /** Code that only some pixels run. */
  branch(make) {
    const { isUniformFlow } = this;
    this.isUniformFlow = false;
    const made = this.scoped(make);
    this.isUniformFlow = isUniformFlow && !this.hasExit;
    return made;
  }

  body(depth) {
    return this.branch(
      () =>
        `{ ${this.some(1 + this.random.below(3), depth - 1)} ${this.random.chance(0.15) && !this.owner.isMain ? this.exit() : ''} }`,
    );
  }

  loop(depth) {
    const { isInLoop } = this;
    const made = this.scoped(() => {
      const type = this.pick(['int', 'int', 'float']);
      const index = this.declare(type, { isFixed: true });
      const [dot, bound] = [type === 'float' ? '.0' : '', 2 + this.random.below(2)];
      this.isInLoop = true;
      const counts = this.random.chance(0.3) ? `total += float(${index});` : '';
      const body = this.owner.isPure || !counts ? this.body(depth) : `{ ${counts} ${this.body(depth)} }`;
      const start = `${type} ${index} = 0${dot}`;
      const test = `${index} < ${bound}${dot}`;
      return this.oneOf(
        () => `for (${start}; ${test}; ${this.pick([`${index}++`, `++${index}`, `${index} += 1${dot}`])}) ${body}`,
        () =>
          this.isModern &&
          this.pick([
            `{ ${start}; while (${index}++ < 2${dot}) ${body} }`,
            `{ ${start}; do ${body} while (++${test}); }`,
          ]),
      );
    });
    this.isInLoop = isInLoop;
    return made;
  }

  aggregate() {
    const [name, type] = [this.fresh(), this.anyType()];
    const known = (...parts) =>
      this.variables.push(...parts.map(([part, partType]) => ({ name: name + part, type: partType })));
    const [first, second, third] = [this.of('float', 1), this.of('vec3', 1), this.of(type, 1)];
    return this.oneOf(
      () =>
        known(['.far', 'float'], ['.tint', 'vec3']) &&
        `Hit ${name} = nearer(Hit(${first}, ${second}), Hit(0.5, vec3(place.xy, 1)));`,
      () => known(['.a', 'vec4'], ['.b', 'float']) && `Pair ${name} = Pair(vec4(${second}, 1), ${first});`,
      () =>
        known(['[0]', type], ['[1]', type]) &&
        `${type} ${name}[2]; for (int i = 0; i < 2; i++) ${name}[i] = ${third} + float(i);`,
      () =>
        this.isModern &&
        known(['[2]', 'float'], ['[int(place.x) & 1]', 'float']) &&
        `float ${name}[] = float[](${first}, 2.0, place.y);`,
    );
  }

  /** A variable that is read twice and then no more, which leaves it free for another. */
  shortLived() {
    const [type, brief] = [this.pick(['float', 'vec3']), this.fresh()];
    const [value, between] = [this.of(type, 2), this.random.chance(0.5) ? this.statement(0) : ''];
    const result = this.target(type) ?? `${type} ${this.declare(type)}`;
    return `${type} ${brief} = ${value}; ${between} ${result} = ${brief} * sin(${brief});`;
  }

  /** A vector that gets its value in parts. */
  inParts() {
    const [name, first] = [this.fresh(), this.of('float', 1)];
    const between = this.random.chance(0.5) ? this.statement(0) : '';
    const rest = this.of('vec2', 1);
    this.variables.push({ name, type: 'vec3' });
    return `vec3 ${name}; ${name}.z = ${first}; ${between} ${name}.xy = ${rest};`;
  }

  statement(depth) {
    const simple = () => this.branch(() => ((store) => store && `${store};`)(this.store()) || ';');
    const twice = (value) => ((type) => `${type} ${this.declare(type)} = ${value} * sin(${value});`)('vec3');
    return this.oneOf(
      () => this.declaration(),
      () => this.declaration(),
      () => ((store) => store && `${store};`)(this.store()),
      () => ((one, other) => one && other && `${one}${this.pick([',', ';'])} ${other};`)(this.store(), this.store()),
      () => this.effect(),
      () => this.random.chance(0.4) && this.inParts(),
      () => this.shortLived(),
      () => this.shortLived(),
      () => this.random.chance(0.4) && this.aggregate(),
      () => this.random.chance(0.3) && twice(this.of('vec3', 1)),
      () => `if (${this.test(1)}) ${simple()} ${this.random.chance(0.4) ? `else ${simple()}` : ''}`,
      () => this.random.chance(0.5) && `if (${this.rareTest()}) ${this.branch(() => this.exit())}`,
      () =>
        depth > 0 &&
        `if (${this.test(1)}) ${this.body(depth)} ${this.random.chance(0.5) ? `else ${this.body(depth)}` : ''}`,
      () => depth > 0 && this.loop(depth),
      () =>
        depth > 0 &&
        this.isModern &&
        this.random.chance(0.3) &&
        `switch (${this.integer(1)}) { case 0: ${this.body(depth)} case 1: ${simple()} break; default: ${this.body(depth)} break; }`,
    );
  }

  some(count, depth) {
    return Array.from({ length: count }, () => this.statement(depth)).join('\n');
  }
}
