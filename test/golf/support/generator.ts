/** Makes random programs that end, seldom throw, and draw what they compute. */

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
const TYPES = [
  'number',
  'number',
  'number',
  'number',
  'flag',
  'tag',
  'point',
  'point',
  'pair',
  'list',
  'maybe',
  'thunk',
  'shape',
];

class Generator {
  variables = [];
  functions = [];
  count = 0;
  depth = 0;
  /** What `return` must give here, and the labels of the loops around. */
  context = { returns: undefined, loops: [] };
  hasClasses = false;

  constructor(random, kind) {
    this.random = random;
    this.kind = kind;
  }

  pick(items) {
    return items[this.random.below(items.length)];
  }

  oneOf(...makers) {
    return this.pick(makers.filter(Boolean))();
  }

  name(prefix) {
    return `${prefix}${this.count++}`;
  }

  variable(type, mustBeWritable = false) {
    const found = this.variables.filter((variable) => variable.type === type && !(mustBeWritable && variable.isFixed));
    return found.length > 0 ? this.pick(found.slice(this.random.chance(0.5) ? -2 : 0)).name : undefined;
  }

  scoped(added, make, context = this.context) {
    const saved = { variables: this.variables, functions: this.functions, context: this.context };
    Object.assign(this, { variables: [...this.variables, ...added], functions: [...this.functions], context });
    const made = make();
    Object.assign(this, saved);
    return made;
  }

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
          () => `(${number()} + 1 - 3)`,
          () => `hint(2,3,5) * 2`,
        ),
      () => `Math.${this.pick(['floor', 'abs', 'sqrt', 'trunc', 'sin'])}(${number()})`,
      () =>
        this.oneOf(
          () => 'Math.random()',
          () => 'Math.floor(Math.random() * 9)',
          () => `Math.max(0, ${number()})`,
          () => 'a.width',
          () => 'Math.PI',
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

  draw() {
    const pair = this.variable('pair');
    const number = () => this.expression('number');
    return this.oneOf(
      () => `c.fillRect(${number()}, ${number()})`,
      () => `c.fillRect(${number()})`,
      () =>
        this.oneOf(
          () => `c.fillText(\`n\${${number()}},\${2}\`)`,
          () => `c.fillText("n" + ${number()} + "," + 1)`,
          () => `c.fillText(${this.expression(this.pick(['flag', 'tag', 'list', 'pair']))})`,
        ),
      pair && (() => `c.lineTo(${pair}[0], ${pair}[1])`),
    );
  }

  effect() {
    const type = this.pick(TYPES);
    const [target, number, list] = [this.variable(type, true), this.variable('number', true), this.variable('list')];
    const part = this.pick([
      ['point', '.x'],
      ['point', '.y'],
      ['pair', '[0]'],
      ['shape', '.size'],
    ]);
    const holder = this.variable(part[0]);
    return this.oneOf(
      () => this.draw(),
      () => this.draw(),
      target && (() => `${target} = ${this.expression(type)}`),
      number &&
        (() =>
          this.oneOf(
            () => `${number} ${this.pick(['+=', '-=', '*=', '||='])} ${this.expression('number')}`,
            () => `${number} = ${number} + ${this.expression('number')}`,
            () => `${number}++`,
          )),
      holder &&
        this.random.chance(0.5) &&
        (() => `${holder}${part[1]} ${this.pick(['=', '+='])} ${this.expression('number')}`),
      list &&
        this.random.chance(0.3) &&
        (() =>
          this.oneOf(
            () => `${list}.length < 6 && ${list}.push(${this.expression('number')})`,
            () => `${list}.pop()`,
            () => `${list}[1] = ${this.expression('number')}`,
          )),
      this.call(undefined),
      this.call(type),
    );
  }

  declare(type, value) {
    const isFixed = this.random.chance(0.4);
    const name = this.name('v');
    const keyword =
      this.kind === 'script' && this.random.chance(0.6) ? this.pick(['var', '']) : isFixed ? 'const' : 'let';
    this.variables.push({ name, type, isFixed });
    return value === 'undefined' && keyword === 'let' ? `let ${name};` : `${keyword} ${name} = ${value};`;
  }

  declareFunction() {
    const made = {
      name: this.name('f'),
      returns: this.pick([undefined, undefined, ...TYPES]),
      types: Array.from({ length: this.random.below(4) }, () => this.pick(TYPES)),
    };
    made.hasDefault = made.types.at(-1) === 'number' && this.random.chance(0.4);
    const parameters = [];
    const add = (type) => parameters[parameters.push({ name: this.name('p'), type }) - 1].name;
    const head = made.types.map((type, position) => {
      if (type === 'pair' && this.random.chance(0.4)) return `[${add('number')}, ${add('number')}]`;
      if (type === 'point' && this.random.chance(0.3)) return `{ x: ${add('number')}, y: ${add('number')} }`;
      return made.hasDefault && position === made.types.length - 1 ? `${add(type)} = 2` : add(type);
    });
    const recurses = this.random.chance(0.2);
    const fuel = this.name('fuel');
    const body = this.scoped(
      parameters,
      () => {
        const start = recurses ? `if (${fuel}-- < 0) return ${made.returns ? this.leaf(made.returns) : ''};` : '';
        if (recurses) this.functions.push(made, made, made);
        return `{ ${start} ${this.body(made.returns)} }`;
      },
      { returns: made.returns ?? 'nothing', loops: [] },
    );
    this.functions.push(made);
    const definition = this.oneOf(
      () => `const ${made.name} = (${head}) => ${body};`,
      () => `function ${made.name}(${head}) ${body}`,
    );
    return `${recurses ? `let ${fuel} = 3;` : ''} ${definition}`;
  }

  block(added = [], context = this.context) {
    return this.scoped(added, () => `{ ${this.statements(1 + this.random.below(3))} }`, context);
  }

  loop() {
    const [counter, label] = [this.name('i'), this.name('outer')];
    const list = this.variable('list');
    const body = (...names) =>
      this.block(
        names.map((name) => ({ name, type: 'number', isFixed: true })),
        { ...this.context, loops: [...this.context.loops, label] },
      );
    return this.oneOf(
      () => `${label}: for (let ${counter} = 0; ${counter} < ${this.pick('234')}; ${counter}++) ${body(counter)}`,
      () =>
        `${label}: for (let ${counter} = 0; ${counter} < 3; ${counter}++) ${this.random.chance(0.5) ? body() : `{ if (${this.test()}) break; ${body(counter)} }`}`,
      () => `${label}: for (const ${counter} of ${this.expression('list')}) ${body(counter)}`,
      list &&
        (() =>
          `${label}: for (let ${counter} = 0; ${counter} < ${list}.length; ${counter}++) { c.fillRect(${list}[${counter}]); ${body(counter)} }`),
      () =>
        `${label}: for (const [${counter}, ${counter}e] of ${this.expression('list')}.entries()) ${body(counter, `${counter}e`)}`,
      () =>
        `let ${counter} = 2; ${label}: ${this.random.chance(0.5) ? `while (${counter}-- > 0) ${body(counter)}` : `do ${body(counter)} while (--${counter} > 0);`}`,
      () =>
        `${this.expression('list')}.forEach(${this.callback(['number', 'number'].slice(this.random.below(2)), 'number')});`,
    );
  }

  jump() {
    const { returns, loops } = this.context;
    const jump = this.oneOf(
      returns && (() => `return ${returns === 'nothing' ? '' : this.expression(returns)};`),
      loops.length > 0 &&
        (() => `${this.pick(['break', 'continue'])} ${this.random.chance(0.3) ? this.pick(loops) : ''};`),
      () => `${this.effect()};`,
    );
    return `if (${this.test()}) ${jump}`;
  }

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
        `const ${made} = [], ${other} = []; ${other}.push(${number()}); ${made}[a.width & 1] = ${other}; c.fillText(${made});`,
      () =>
        `const ${made} = { ticks: 0, tick() { c.fillRect(this.ticks++); } }; ${made}.tick(); ${this.effect()}; ${made}.tick();`,
      () =>
        `const ${made} = (p, q) => p[0] * q[1], ${other} = (p) => ${made}(p, p) + ${made}([1, 2], p); c.fillRect(${other}([${number()}, 3]), ${other}([4, ${number()}]));`,
      () => `c.fillStyle = ${this.test()} ? "#ff0000" : "rgba(0, 0, 0, 0.5)";`,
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

  statement() {
    this.depth++;
    const type = this.pick(TYPES);
    const nests = this.depth < 4;
    const declaration = () => this.declare(type, this.expression(type));
    const made = this.oneOf(
      declaration,
      declaration,
      declaration,
      () => `${this.effect()};`,
      () => `${this.effect()};`,
      () => this.jump(),
      nests && (() => `if (${this.test()}) ${this.block()} ${this.random.chance(0.5) ? `else ${this.block()}` : ''}`),
      nests && (() => this.loop()),
      nests && (() => this.idiom()),
      this.depth < 3 && (() => this.declareFunction()),
      this.depth < 2 && (() => this.declareFunction()),
    );
    this.depth--;
    return made;
  }

  statements(count) {
    return Array.from({ length: count }, () => this.statement()).join('\n');
  }

  classes() {
    const inMethod = () =>
      this.scoped(
        [
          { name: 'by', type: 'number' },
          { name: 'this.size', type: 'number' },
        ],
        () => this.body('number'),
        { returns: 'number', loops: [] },
      );
    const classes = `class Base { turns = 1; constructor(size) { this.size = size; } get area() { return this.size * this.turns; } grow(by) ${inMethod()} }
      class Derived extends Base { ${this.pick(['', 'constructor(size) { super(size + 1); this.turns = 2; }'])} ${this.pick(['', `grow(by) ${inMethod()}`, 'grow(by) { return super.grow(by) + 1; }'])} }`;
    this.hasClasses = true;
    return classes;
  }

  program() {
    const parts = [
      this.statements(1),
      this.random.chance(0.3) ? this.classes() : '',
      this.statements(2 + this.random.below(6)),
    ];
    if (this.random.chance(0.5))
      parts.push(`setInterval(() => ${this.block([], { returns: 'nothing', loops: [] })}, 16);`);
    if (this.random.chance(0.2)) parts.push(`onkeydown = (event) => { if (event.key === " ") ${this.block()} };`);
    const shown = { number: '', point: '.x', pair: '[1]', list: '.length', thunk: '()', shape: '.size' };
    for (const { name, type } of this.variables)
      if (type in shown && this.random.chance(0.5)) parts.push(`c.fillRect(${name}${shown[type]});`);
    for (const { returns } of this.functions)
      parts.push(`${returns in shown ? 'c.fillRect' : ''}(${this.call(returns)()}${shown[returns] ?? ''});`);
    return parts.join('\n');
  }
}

export const generateProgram = (random, kind) => new Generator(random, kind).program();
