/** What a program in the making may name, and the source of its random choices. */
export class Scopes {
  variables = [];
  functions = [];
  count = 0;
  depth = 0;
  /** What `return` must give here, and the labels of the loops around. */
  context = { returns: undefined, loops: [] };
  hasClasses = false;
  isInClass = false;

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
}
