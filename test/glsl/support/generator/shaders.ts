/** Random pairs of shaders, in either version of GLSL ES. */
import { FLOATS, rowsOf } from './expressions.ts';
import { Statements } from './statements.ts';

const PRELUDE = `
#define saturate(value) clamp(value, 0.0, 1.0)
#if defined(saturate) && __VERSION__ >= 100
precision highp float;
#else
#error
#endif
uniform float time;
uniform vec3 light;
struct Hit { float far; vec3 tint; };
struct Pair { vec4 a; float b; };
Hit nearer(Hit one, Hit other) { if (one.far < other.far) return one; return other; }
float total = 0.0;
`;

class Shaders extends Statements {
  /** A number that changes with every variable in scope, so that a wrong one shows. A driver would cancel `a - b + b`. */
  summary(type) {
    const terms = this.variables
      .filter((each) => FLOATS.includes(each.type) && !each.isGlobal && this.random.chance(0.5))
      .map(({ name, type: own }) =>
        own === type || own === 'float'
          ? name
          : `dot(${name}, ${own}(${['.3', '.5', '.7', '1.1'].slice(0, rowsOf(own))}))`,
      );
    return [this.of(type, 1), ...terms.map((term) => `${term} * 0.9`)].join(' + ');
  }

  global() {
    const type = this.anyType();
    const [value, isConst] = [this.constant(type), this.random.chance(0.6)];
    return `${isConst ? 'const ' : ''}${type} ${this.declare(type, { isConst, isGlobal: true })} = ${value};`;
  }

  helper(mayDiscard) {
    const isPure = this.random.chance(0.6);
    const returns = isPure || this.random.chance(0.5) ? this.anyType() : 'void';
    Object.assign(this, { owner: { returns, isPure, mayDiscard }, isUniformFlow: false });
    const parameters = Array.from({ length: this.random.below(4) }, () => {
      const type = this.anyType();
      const direction = this.pick(isPure ? ['', 'in'] : ['', 'out', 'inout']);
      return { type, direction, usual: this.random.chance(0.15) ? `${type}(time)` : undefined };
    });
    const signature = parameters.map(({ type }) => type).join();
    const isNew = (name) => !this.functions.some((other) => other.name === name && other.signature === signature);
    const name = [this.pick(this.functions)?.name, this.fresh()].find((each) => each && isNew(each));
    const text = this.scoped(() => {
      const values = parameters.map(({ type }) => this.of(type, 1));
      const names = parameters.map(({ type }) => this.declare(type));
      const list = parameters.map(({ type, direction }, at) => `${direction} ${type} ${names[at]}`);
      const starts = parameters.map(({ direction }, at) =>
        direction === 'out' ? `${names[at]} = ${values[at]};` : '',
      );
      const body = this.some(this.random.below(4), 1);
      const result = returns === 'void' ? '' : this.summary(returns);
      const search =
        result && this.random.chance(0.2)
          ? `for (int i = 0; i < 3; i++) if (${this.test(1)}) return ${this.pick([result, `${returns}(i)`])};`
          : '';
      return `${returns} ${name}(${list}) {\n${starts.join('')}\n${body}\n${search}${result && `return ${result};`}\n}`;
    });
    this.functions.push({ name, signature, returns, parameters, isPure });
    return text;
  }

  /** `place` differs from pixel to pixel, and `output` gets the result. */
  shader(head, start, output, isFragment) {
    const given = { isFixed: true, isGlobal: true };
    this.functions = [];
    this.variables = [
      { name: 'time', type: 'float', ...given },
      { name: 'light', type: 'vec3', ...given },
      { name: 'total', type: 'float', isGlobal: true },
      { name: 'place', type: 'vec4', ...given },
    ];
    const globals = Array.from({ length: this.random.below(4) }, () => this.global());
    const helpers = Array.from({ length: this.random.below(isFragment ? 4 : 2) }, () => this.helper(isFragment));
    const isUniformFlow = isFragment && !helpers.join().includes('discard');
    Object.assign(this, {
      owner: { returns: 'void', isMain: true, output, mayDiscard: isFragment },
      isUniformFlow,
      hasExit: false,
    });
    const body = this.some(isFragment ? 4 + this.random.below(5) : 1, 2);
    const sum = `${this.summary('vec4')} + total + place * 0.7`;
    const result = isFragment && this.random.chance(0.2) ? `saturate(sin(${sum}))` : `fract(${sum})`;
    return `${this.isModern ? '#version 300 es' : ''}${PRELUDE}${head}\n${[...globals, ...helpers].join('\n')}
void main() {\n${start}\n${body}\n${output} = ${result};\n}`;
  }
}

export function generateShaders(random) {
  const isModern = random.chance(0.5);
  const shaders = new Shaders(random, isModern);
  const [attribute, sent, received] = isModern ? ['in', 'out', 'in'] : ['attribute', 'varying', 'varying'];
  const head = `${received} vec4 place; uniform sampler2D picture; ${isModern ? 'out vec4 colour;' : ''}`;
  const fragment = shaders.shader(head, '', isModern ? 'colour' : 'gl_FragColor', true);
  const vertexHead = `${attribute} vec2 corner; ${sent} vec4 place;`;
  const start = 'gl_Position = vec4(corner, 0.0, 1.0); place = corner.xyyx * vec4(1.7, 2.3, -0.9, 1.1);';
  const vertex = random.chance(0.2)
    ? shaders.shader(vertexHead, start, 'place.zwxy', false)
    : `${isModern ? '#version 300 es\n' : ''}${vertexHead} void main() { ${start} }`;
  return { vertex, fragment };
}
