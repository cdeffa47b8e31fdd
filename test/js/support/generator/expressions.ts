import { Scopes } from './scopes.ts';

const NUMBERS = [
  '0',
  '1',
  '2',
  '3',
  '4',
  '7',
  '-1',
  '-2',
  '0.5',
  '0.25',
  '1.5',
  '8',
  '10',
  '0',
  '1',
  '2',
  '-0',
  'NaN',
  'Infinity',
];
const TAGS = ['"idle"', '"run"', '"over"', '""'];

/** Expressions of a wanted type. Each type has a method of its name. */
export class Expressions extends Scopes {
  /** An arrow with these parameter types. */
  callback(types, returns) {
    const parameters = types.map((type) => ({ name: this.name('p'), type }));
    const body = this.scoped(
      parameters,
      () => (this.depth < 3 && this.random.chance(0.3) ? this.body(returns) : `(${this.expression(returns)})`),
      { returns, loops: [] },
    );
    return `(${parameters.map(({ name }) => name)}) => ${body}`;
  }

  body(returns) {
    return `{ ${this.statements(this.random.below(3) + (returns ? 0 : 1))} ${returns ? `return ${this.expression(returns)};` : ''} }`;
  }

  call(returns) {
    const found = this.functions.filter((made) => made.returns === returns);
    if (found.length === 0) return undefined;
    const { name, types, hasDefault } = this.pick(found);
    return () =>
      `${name}(${types.slice(0, hasDefault && this.random.chance(0.5) ? -1 : undefined).map((type) => this.expression(type))})`;
  }

  expression(type) {
    const variable = this.variable(type);
    if (this.depth > 5 || this.random.chance(0.12 * this.depth))
      return variable && this.random.chance(0.75) ? variable : this.leaf(type);
    this.depth++;
    const target = this.variable(type, true);
    const made = this.random.chance(0.6)
      ? this[type]()
      : this.oneOf(
          variable && (() => variable),
          variable && (() => variable),
          this.call(type),
          this.call(type),
          () => `(${this.test()} ? ${this.expression(type)} : ${this.expression(type)})`,
          target && this.random.chance(0.3) && (() => `(${target} = ${this.expression(type)})`),
          this.random.chance(0.2) && (() => `(${this.effect()}, ${this.expression(type)})`),
          this.random.chance(0.2) && (() => `(${this.callback(['number'], type)})(${this.expression('number')})`),
        );
    this.depth--;
    return made;
  }

  leaf(type) {
    const number = () => this.variable('number') ?? this.pick(NUMBERS);
    if (type === 'shape' && this.hasClasses) return `new ${this.pick(['Base', 'Derived'])}(${number()})`;
    return {
      number: () => `(${this.pick(NUMBERS.slice(0, this.random.chance(0.8) ? -3 : undefined))})`,
      flag: () => this.pick(['true', 'false']),
      tag: () => this.pick(TAGS),
      point: () => `({ x: ${number()}, y: 2 })`,
      pair: () => `[1, ${number()}]`,
      list: () => `[3, ${number()}, 5]`,
      maybe: () => this.pick(['null', 'undefined']),
      thunk: () => `(() => ${number()})`,
      shape: () => `({ size: ${number()}, area: 1, grow(by) { return this.size += by; } })`,
    }[type]();
  }

  test() {
    return this.expression(this.pick(['flag', 'flag', 'flag', 'number', 'maybe']));
  }

  number() {
    const of = (type) => this.expression(type);
    const number = () => of('number');
    const target = this.variable('number', true);
    const arithmetic = () =>
      `(${number()} ${this.pick(['+', '+', '-', '-', '*', '*', '/', '%', '&', '|', '>>'])} ${number()})`;
    return this.oneOf(
      arithmetic,
      arithmetic,
      arithmetic,
      () => this.leaf('number'),
      () =>
        this.oneOf(
          () => `(- ${number()})`,
          () => `(+ ${of('flag')})`,
          () => `((${of('flag')} ? 1 : 0) * ${number()})`,
          () => `(${of('flag')} * 1)`,
          () => `(${number()} ${this.pick(['** 2', '>>> 1', '<< 2', '^ 5', '* 0.25', '% 4'])})`,
          () => `${of('tag')}.length`,
          () => `(${number()} ${this.pick(['||', '&&'])} ${number()})`,
          () => `(${number()} + 1 - 3)`,
          () => `hint(2,3,5) * 2`,
        ),
      () => `Math.${this.pick(['floor', 'abs', 'sqrt', 'trunc', 'sin', 'ceil', 'round'])}(${number()})`,
      () =>
        this.oneOf(
          () => 'Math.random()',
          () => 'Math.floor(Math.random() * 9)',
          () => `Math.max(0, ${number()})`,
          () => 'a.width',
          () => 'Math.PI',
          () => 'innerWidth',
        ),
      () => `${of('point')}.${this.pick('xy')}`,
      () => `${of('point')}.${this.pick('xy')}`,
      () => `${of('pair')}[${this.pick('01')}]`,
      () =>
        this.oneOf(
          () => `${of('list')}.length`,
          () => `(${of('list')}[${number()} & 1] ?? 0)`,
          () => `${of('list')}.reduce(${this.callback(['number', 'number'], 'number')}, 0)`,
        ),
      () =>
        this.oneOf(
          () => `(${of('maybe')}?.x ?? ${number()})`,
          () => `(${of('maybe')} || ${of('point')}).y`,
          () => `${of('thunk')}()`,
        ),
      () =>
        this.oneOf(
          () => `${of('shape')}.size`,
          () => `${of('shape')}.area`,
          () => `${of('shape')}.grow(${number()})`,
        ),
      target && (() => this.pick([`(${target}++)`, `(--${target})`, `(${target} += 2)`])),
    );
  }

  flag() {
    const of = (type) => this.expression(type);
    return this.oneOf(
      () => `(${of('number')} ${this.pick(['<', '>', '<=', '>=', '===', '!=='])} ${of('number')})`,
      () => `(${of('number')} ${this.pick(['>', '>=', '===', '!==', '<'])} ${this.pick('001')})`,
      () => `(${of('flag')} ${this.pick(['&&', '||'])} ${of('flag')})`,
      () => `!${this.test()}`,
      () =>
        this.oneOf(
          () => `!!(${this.test()} && ${this.test()})`,
          () => `!(!${this.test()} || !${this.test()})`,
          () => `(${of('flag')} ? ${of('flag')} : false)`,
          () => `${of('list')}.includes(${of('number')})`,
        ),
      () => `(${of('tag')} ${this.pick(['===', '!=='])} ${of('tag')})`,
      () =>
        this.oneOf(
          () => `(${of('maybe')} ${this.pick(['===', '!==', '=='])} ${this.pick(['null', 'undefined'])})`,
          () => `(${of('point')} === ${of('point')})`,
        ),
      () =>
        this.oneOf(
          () => `${of('list')}.some(${this.callback(['number'], 'flag')})`,
          () => this.leaf('flag'),
        ),
    );
  }

  tag() {
    return this.leaf('tag');
  }

  point() {
    const number = () => this.expression('number');
    const plain = () => `({ x: ${number()}, y: ${number()} })`;
    return this.oneOf(
      plain,
      plain,
      plain,
      () => `({ y: ${number()}, x: ${number()}, z: 1 })`,
      this.random.chance(0.3) && (() => `({ ...${this.expression('point')}, y: ${number()} })`),
    );
  }

  pair() {
    const [first, second] = [this.variable('pair'), this.variable('pair')];
    return this.oneOf(
      () => `[${this.expression('number')}, ${this.expression('number')}]`,
      first && (() => `[${first}[0] + ${second}[0], ${first}[1] + ${second}[1]]`),
    );
  }

  list() {
    const list = () => this.expression('list');
    return this.oneOf(
      () => this.pick(['[]', '[1, 2, 4]', '[1, , 2]']),
      () => `${list()}.map(${this.callback(['number', 'number'].slice(this.random.below(2)), 'number')})`,
      () => `Array.from({ length: ${this.pick('023')} }, ${this.callback(['maybe', 'number'], 'number')})`,
      () =>
        this.oneOf(
          () => `${list()}.filter(${this.callback(['number'], 'flag')})`,
          () => `${list()}.slice()`,
          () => `${list()}.concat(${this.expression(this.pick(['pair', 'number']))})`,
          () => `${list()}.${this.pick(['sort((p, q) => p - q)', 'reverse()', 'fill(2)'])}`,
          () => `${list()}.flatMap(${this.callback(['number'], 'pair')})`,
          () => `[...new Set(${list()})]`,
          () => `Object.values(${this.expression('point')})`,
          () => `[...${this.expression('pair')}, 1]`,
        ),
    );
  }

  maybe() {
    return this.random.chance(0.6) ? this.expression('point') : this.leaf('maybe');
  }

  thunk() {
    return `(${this.callback([], 'number')})`;
  }

  shape() {
    return this.leaf('shape');
  }
}
