/** Makes random programs that end, seldom throw, and draw what they compute. */
import { Hazards } from './hazards.ts';

class Generator extends Hazards {
  classes() {
    this.isInClass = true;
    const inMethod = () =>
      this.scoped(
        [
          { name: 'by', type: 'number' },
          { name: 'this.size', type: 'number' },
        ],
        () => this.body('number'),
        { returns: 'number', loops: [] },
      );
    const classes = `class Base {
        static made = 0;
        static count(by) { return Base.made += by; }
        ${this.pick(['', '#spin = 1; spin() { return this.#spin++; }'])}
        set area(area) { this.size = area / 2; }
        turns = 1; constructor(size) { this.size = size; } get area() { return this.size * this.turns; } grow(by) ${inMethod()} }
      class Derived extends Base { ${this.pick(['', 'constructor(size) { super(size + 1); this.turns = 2; }'])} ${this.pick(['', `grow(by) ${inMethod()}`, 'grow(by) { return super.grow(by) + 1; }'])} }`;
    this.isInClass = false;
    this.hasClasses = true;
    this.variables.push({ name: 'Base.made', type: 'number' });
    this.functions.push({ name: 'Base.count', returns: 'number', types: ['number'] });
    return classes;
  }

  /** A module that exports all it declares. The next one reuses the names that it keeps to itself. */
  library(imports) {
    const [variables, functions] = [this.variables.length, this.functions.length];
    const code = this.statements(2 + this.random.below(3));
    const names = [...this.variables.slice(variables), ...this.functions.slice(functions)].map(({ name }) => name);
    for (const variable of this.variables) variable.isFixed = true;
    const own = `let own = ${this.expression('number')}; setTimeout(() => c.fillRect(own++));`;
    return { names, text: `${imports}\n${code}\n${own}\nexport { ${[...new Set(names)]} };` };
  }

  modules() {
    const files = {};
    let imports = '';
    for (const file of ['first.js', 'second.js']) {
      const { names, text } = this.library(imports);
      files[file] = text;
      imports += `import { ${[...new Set(names)]} } from './${file}';\n`;
    }
    return { ...files, 'main.js': imports + this.program() };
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
    else if (this.random.chance(0.25)) parts.push(`addEventListener("keydown", () => ${this.block()});`);
    const shown = { number: '', point: '.x', pair: '[1]', list: '.length', thunk: '()', shape: '.size' };
    for (const { name, type } of this.variables)
      if (type in shown && this.random.chance(0.5)) parts.push(`c.fillRect(${name}${shown[type]});`);
    for (const { returns } of this.functions)
      parts.push(`${returns in shown ? 'c.fillRect' : ''}(${this.call(returns)()}${shown[returns] ?? ''});`);
    return parts.join('\n');
  }
}

export const generateProgram = (random, kind) => new Generator(random, kind).program();

/** The files of a program whose entry is `main.js`. */
export const generateModules = (random) => new Generator(random, 'module').modules();
