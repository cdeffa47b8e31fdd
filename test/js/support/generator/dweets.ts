/** Makes random dweets: some set-up, and a frame that uses the canvas as dweets do. */
import { FRAME_HOOK } from '../../../../src/js/tree/frame.ts';
import { Hazards } from './hazards.ts';

class Dweets extends Hazards {
  kept = [];
  helpers = [];
  numbers = ['3', '1080', '0.5', 'c.width', 'c.height'];

  small() {
    const [one, other] = [this.pick(this.numbers), this.pick(this.numbers)];
    return this.pick([
      one,
      one,
      `${one} * 9`,
      `Math.sin(${one}) * 99`,
      `Math.cos(${one}) / ${other}`,
      `(${one} - ${other})`,
    ]);
  }

  colour() {
    const whole = () => this.pick(['0', '140', `Math.floor(${this.small()})`, `(${this.small()}) | 0`, this.small()]);
    return this.oneOf(
      () => this.pick(['"#000"', '"black"', '"#ff8000"', '"rgba(0, 0, 0, 0.1)"', '"nothing"', '"hsl(9, 80%, 40%)"']),
      () => `\`rgb(\${${whole()}}, \${${whole()}}, 0)\``,
      () => `"rgba(" + (${whole()}) + ",9,9," + (${this.small()}) + ")"`,
      () => `\`hsl(\${${whole()}}, 80%, 40%)\``,
    );
  }

  style() {
    return this.oneOf(
      () => `x.fillStyle = ${this.colour()};`,
      () => `x.${this.pick(['fillStyle', 'strokeStyle', 'strokeStyle', 'shadowColor'])} = ${this.colour()};`,
      () => `x.lineWidth = ${this.pick(['1', '6', this.small()])};`,
      () => `x.font = "9px serif";`,
    );
  }

  clearing() {
    const clear = 'x.clearRect(0, 0, c.width, c.height);';
    return this.pick([
      clear,
      clear,
      clear,
      'c.width = 1920;',
      'c.width = 1920;',
      'c.height = 1080;',
      'c.width = 99;',
      'c.width |= 0;',
    ]);
  }

  loop(depth) {
    const name = this.name('i');
    const heads = ['= 3; @ > 0; @--', '= 2; @ >= 0; @--', '= 1; @ <= 3; @++', '= 0; @ < 3; @++', '= 8; @ < 10; @++'];
    this.numbers.push(name, name);
    const body = this.marks(1 + this.random.below(2), depth + 1);
    this.numbers.length -= 2;
    const exit = this.random.chance(0.15) ? `if (${name} == 1) ${this.pick(['continue', 'break'])};` : '';
    return `for (let ${name} ${this.pick(heads).replaceAll('@', name)}) { ${exit} ${body} }`;
  }

  mark(depth) {
    const point = () => `${this.small()}, ${this.small()}`;
    const begin = this.pick(['x.beginPath();', 'x.beginPath();', '']);
    return this.oneOf(
      () => this.style(),
      () => this.style(),
      () => `x.fillRect(${point()}, ${point()});`,
      () => `x.fillRect(${this.pick(['0', '0', this.small()])}, 0, 1920, 1080);`,
      () => `${begin} x.arc(${point()}, 9, 0, Math.PI * 2); x.${this.pick(['fill', 'stroke'])}();`,
      () => `x.fillText(${this.pick(['["🐟", "🐠", "é"]', '["a", "b"]'])}[(${this.small()}) & 3], ${point()});`,
      this.random.chance(0.2) &&
        (() => `x.save(); x.rotate(${this.small()}); x.strokeRect(${point()}, 9, 9); x.restore();`),
      this.random.chance(0.2) && (() => this.clearing()),
      this.kept.length > 0 &&
        (() => `${this.pick(this.kept)}${this.pick(['++', ' += 2', ' *= 3', ` = ${this.small()}`])};`),
      this.kept.length > 0 &&
        (() => this.pick(['@ += 2; x.fillText(@);', '@--; x.fillText(@, @);']).replaceAll('@', this.pick(this.kept))),
      this.random.chance(0.3) &&
        (() =>
          `{ const dot = { at: ${this.small()} }; x.fillText(Object.keys(dot)); dot.at += 2; x.fillText(dot.at); }`),
      this.helpers.length > 0 && (() => `${this.pick(this.helpers)}(${this.small()});`),
      depth < 2 && (() => this.loop(depth)),
      depth < 2 && (() => `if (${this.small()} > 1) { ${this.mark(depth + 1)} }`),
    );
  }

  marks(count, depth = 0) {
    return Array.from({ length: count }, () => this.mark(depth)).join('\n');
  }

  keep(declaration, place) {
    this.kept.push(place);
    this.numbers.push(place);
    return declaration;
  }

  setUpStep() {
    const name = this.name('s');
    return this.oneOf(
      () => this.keep(`let ${name} = ${this.pick(['0', '0', '5', 'Math.random()', this.small()])};`, name),
      () => this.keep(`const ${name} = { at: ${this.small()} }; x.fillText(Object.keys(${name}));`, `${name}.at`),
      () => {
        const table = `const ${name} = [${this.small()}, 2, 3];`;
        this.numbers.push(`${name}[innerWidth & 1]`);
        return this.random.chance(0.3) ? this.keep(table, `${name}[0]`) : table;
      },
      () => {
        this.numbers.push('given');
        const helper = `function ${name}(given) { ${this.marks(2, 1)} }`;
        this.numbers.pop();
        this.helpers.push(name);
        return helper;
      },
      () => this.style(),
      () => this.mark(1),
    );
  }

  /** Any code at all, as the other generators make it, with the context under a dweet's name. */
  anything(make) {
    return make()
      .replace(/\bc\./g, 'x.')
      .replace(/\ba\.width\b/g, 'innerWidth')
      .replaceAll('hint(', '(');
  }

  frame(isGeneral) {
    this.numbers.push('t', 't');
    const time = [{ name: 't', type: 'number' }];
    const general = isGeneral ? this.anything(() => this.block(time, { returns: 'nothing', loops: [] })) : '';
    const start = this.random.chance(0.7) ? this.clearing() : '';
    return `${this.random.chance(0.2) ? this.mark(1) : ''} ${start} ${this.marks(1 + this.random.below(4))} ${general}`;
  }
}

export function generateDweet(random, kind) {
  const generator = new Dweets(random, kind);
  const isGeneral = random.chance(0.35);
  if (kind === 'script') {
    const start = random.chance(0.5) ? generator.keep('k = t ? k : 2;', 'k') : generator.keep('T = t * 2;', 'T');
    return start + generator.frame(isGeneral);
  }
  const setUp = Array.from({ length: random.below(4) }, () => generator.setUpStep()).join('\n');
  const general = isGeneral ? generator.anything(() => generator.statements(3)) : '';
  return `${setUp}\n${general}\n${FRAME_HOOK}((t) => { ${generator.frame(isGeneral)} });`;
}
