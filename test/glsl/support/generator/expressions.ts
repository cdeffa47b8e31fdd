/** Random expressions of a given type. They stay inside each function's domain, and read only what has a value. */
export const FLOATS = ['float', 'vec2', 'vec3', 'vec4'];
export const rowsOf = (type) => FLOATS.indexOf(type) + 1;

const NUMBERS = ['0.0', '1.0', '2.0', '0.5', '.25', '4.', '0.3', '1.7', '3.14159265', '1e-1', '12.0', '0.001'];

export class Expressions {
  /** Each is `{ name, type, isFixed, isConst }`. */
  variables = [];
  /** Each is `{ name, returns, parameters, isPure }`. */
  functions = [];
  /** Whether all pixels come this way together, as a texture read needs. */
  isUniformFlow = false;

  constructor(random, isModern) {
    this.random = random;
    this.isModern = isModern;
  }

  pick(items) {
    return items[this.random.below(items.length)];
  }

  /** Runs one of the makers that has something to give. */
  oneOf(...makers) {
    for (;;) {
      const made = this.pick(makers)();
      if (made) return made;
    }
  }

  anyType() {
    return this.pick(['float', 'float', 'float', 'vec2', 'vec3', 'vec3', 'vec4']);
  }

  /** The later ones are likelier. */
  variable(type, test = () => true) {
    const found = this.variables.filter((each) => each.type === type && test(each));
    return (this.random.chance(0.5) ? found.at(-1) : this.pick(found))?.name;
  }

  lanes(count, from, isDistinct = false) {
    const letters = [...this.pick(['xyzw', 'rgba', 'stpq']).slice(0, from)];
    if (count <= from && this.random.chance(0.4)) return letters.slice(0, count).join('');
    return Array.from(
      { length: count },
      () => letters.splice(this.random.below(letters.length), Number(isDistinct))[0] ?? this.pick(letters),
    ).join('');
  }

  number() {
    return this.random.chance(0.08) ? '2.0 /*or 3. .5*/' : this.pick(NUMBERS);
  }

  constant(type) {
    const lanes = () =>
      Array.from({ length: rowsOf(type) }, () => this.pick([this.number(), '1', '-2', '0'])).join(', ');
    return this.oneOf(
      () => (type === 'float' ? this.number() : `${type}(${lanes()})`),
      () => `${type}(${this.pick([this.number(), '3'])})`,
      () => this.variable(type, ({ isConst }) => isConst),
      () =>
        this.random.chance(0.5) && `(${this.constant(type)} ${this.pick(['+', '-', '*'])} ${this.constant('float')})`,
    );
  }

  leaf(type) {
    const from = this.pick(FLOATS.slice(1));
    const object = this.variable(from);
    return this.oneOf(
      () => this.variable(type),
      () => this.variable(type),
      () => object && `${object}.${this.lanes(rowsOf(type), rowsOf(from))}`,
      () => `place.${this.lanes(rowsOf(type), 4)}`,
      () => this.random.chance(0.5) && this.constant(type),
    );
  }

  /** Makes an operand that may be skipped. */
  conditionally(make) {
    const { isUniformFlow } = this;
    this.isUniformFlow = false;
    const made = make();
    this.isUniformFlow = isUniformFlow;
    return made;
  }

  /** True for a few pixels, so that most run on past an exit. */
  rareTest() {
    return `fract(${this.of('float', 1)} + place.y) < 0.2`;
  }

  test(depth) {
    const later = () => this.conditionally(() => this.test(depth - 1));
    return this.oneOf(
      () => `${this.of('float', depth - 1)} ${this.pick(['<', '>', '<=', '>='])} ${this.of('float', depth - 1)}`,
      () => `fract(${this.of('float', depth - 1)} + place.x) < 0.5`,
      () => `${this.integer(1)} ${this.pick(['<', '==', '!=', '>='])} ${this.integer(1)}`,
      () => depth > 0 && `(${this.test(depth - 1)} ${this.pick(['&&', '||', '^^'])} ${later()})`,
      () => depth > 0 && `!(${this.test(depth - 1)})`,
      () => this.random.chance(0.3) && this.pick(['true', 'false']),
    );
  }

  integer(depth) {
    const inner = () => this.integer(depth - 1);
    return this.oneOf(
      () => this.pick(['0', '1', '2', '7', '010', '0x10']),
      () => this.variable('int'),
      () => depth > 0 && `(${inner()} ${this.pick(['+', '-', '*'])} ${inner()})`,
      () => depth > 0 && `int(fract(${this.of('float', 0)}) * 4.0)`,
      () => depth > 0 && this.isModern && `int(uint(${inner()} & 255) ${this.pick(['>> 1u', '% 3u', '^ 5u', '<< 2'])})`,
    );
  }

  construction(type, depth) {
    const args = [];
    for (let left = rowsOf(type); left > 0;) {
      const rows = this.random.chance(0.6) ? 1 : 1 + this.random.below(left);
      args.push(rows === 1 && this.random.chance(0.15) ? this.integer(0) : this.of(FLOATS[rows - 1], depth));
      left -= rows;
    }
    return `${type}(${args.join(', ')})`;
  }

  /** The same operation written out for each lane. */
  unrolled(type) {
    const [object, factor] = [this.variable('vec4'), this.of('float', 0)];
    const form = this.pick([
      (lane) => `sin(${lane}) * ${factor}`,
      (lane) => `${factor} - ${lane}`,
      (lane) => (this.random.chance(0.5) ? lane : `${lane} / 4.0`),
    ]);
    return (
      object && `${type}(${[...'xyzw'.slice(0, rowsOf(type))].map((lane) => form(`${object}.${lane}`)).join(', ')})`
    );
  }

  /** With no effects, so that the order of operands does not matter. */
  of(type, depth) {
    if (depth <= 0 || this.random.chance(0.1)) return this.leaf(type);
    const same = () => this.of(type, depth - 1);
    const scalar = () => this.of('float', depth - 1);
    const either = () => this.pick([same, scalar, () => `${type}(${scalar()})`])();
    const other = this.pick(FLOATS.slice(1));
    const callee = this.pick(this.functions.filter(({ returns, isPure }) => returns === type && isPure));
    const call = () =>
      callee &&
      `${callee.name}(${callee.parameters.map((each) => each.usual ?? this.of(each.type, depth - 1)).join(', ')})`;
    return this.oneOf(
      () => `(${same()} ${this.pick(['+', '-', '*'])} ${either()})`,
      () => `(${either()} ${this.pick(['+', '-', '*'])} ${same()})`,
      () => `${same()} * ${this.number()}`,
      () => `(${same()} / ${this.pick(['2.0', '0.25', `(abs(${either()}) + 1.0)`])})`,
      () => `(-(${same()}))`,
      () => `${this.pick(['sin', 'cos', 'abs', 'fract', 'floor'])}(${same()})`,
      () => `${this.pick(['min', 'max'])}(${same()}, ${either()})`,
      () =>
        this.pick([
          () => `mix(${same()}, ${same()}, ${either()})`,
          () => `saturate(${same()})`,
          () => `sqrt(abs(${same()}))`,
        ])(),
      () => `(${this.test(depth - 1)} ? ${this.conditionally(same)} : ${this.conditionally(same)})`,
      () =>
        this.random.chance(0.3) &&
        ((shared) => `(${this.test(0)} ? ${shared} + ${this.leaf(type)} : ${shared} + ${this.leaf(type)})`)(
          this.leaf(type),
        ),
      () => this.construction(type, depth - 1),
      () => type !== 'float' && this.random.chance(0.5) && this.unrolled(type),
      () => `(${this.of(other, depth - 1)}).${this.lanes(rowsOf(type), rowsOf(other))}`,
      () =>
        type === 'float' &&
        this.pick([`${this.pick(['dot', 'distance'])}(#, #)`, 'length(# - #)', '(#)[1]']).replace(/#/g, () =>
          this.of(other, depth - 1),
        ),
      () =>
        type === 'vec2' &&
        this.pick(['(# * mat2(@))', '(mat2(@) * #)'])
          .replace('#', same)
          .replace('@', () => this.of('vec4', depth - 1)),
      () =>
        type === 'vec4' &&
        this.isUniformFlow &&
        `${this.isModern ? 'texture' : 'texture2D'}(picture, ${this.of('vec2', depth - 1)})`,
      call,
      call,
    );
  }
}
