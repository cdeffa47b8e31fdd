import type { AnyNode, Identifier, MemberExpression } from 'acorn';
import { foldNumbers } from '../../js/analysis/arithmetic.ts';
import { keyOf, type Syntax } from './syntax.ts';

export type Constant = number | string | boolean;

/** Engines agree on this many digits of a power. */
const SURE_DIGITS = 14;

export function constantText(value: Constant): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return Object.is(value, -0) ? '-0' : String(value);
}

/** Works out the expressions of a bundle that have one value, known before it runs. */
export class Constants {
  private readonly known = new Map<AnyNode, Constant | undefined>();

  /** @param mayRound Whether a power may be rounded, as in a hint, whose value the reference takes too. */
  constructor(
    private readonly syntax: Syntax,
    private readonly mayRound = false,
  ) {}

  /** Records what another analysis has proved. */
  learn(node: AnyNode, value: Constant): void {
    this.known.set(node, value);
  }

  valueOf(node: AnyNode): Constant | undefined {
    if (!this.known.has(node)) {
      // A constant that is defined by itself has no value.
      this.known.set(node, undefined);
      const value = this.evaluate(node);
      if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) this.known.delete(node);
      else this.known.set(node, value);
    }
    return this.known.get(node);
  }

  private evaluate(node: AnyNode): Constant | undefined {
    switch (node.type) {
      case 'Literal':
        return ['number', 'string', 'boolean'].includes(typeof node.value) ? (node.value as Constant) : undefined;
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? node.quasis[0].value.cooked! : undefined;
      case 'UnaryExpression': {
        const operand = this.valueOf(node.argument);
        if (node.operator === '!' && operand !== undefined) return !operand;
        if (typeof operand !== 'number') return undefined;
        return node.operator === '-' ? -operand : node.operator === '+' ? operand : undefined;
      }
      case 'BinaryExpression': {
        const [left, right] = [this.valueOf(node.left), this.valueOf(node.right)];
        if (left === undefined || right === undefined) return undefined;
        if (node.operator === '===' || node.operator === '!==') return (left === right) === (node.operator === '===');
        if (typeof left === 'number' && typeof right === 'number') return this.arithmetic(node.operator, left, right);
        const joinsText = node.operator === '+' && (typeof left === 'string' || typeof right === 'string');
        return joinsText ? `${left}${right}` : undefined;
      }
      case 'ConditionalExpression': {
        const test = this.valueOf(node.test);
        return test === undefined ? undefined : this.valueOf(test ? node.consequent : node.alternate);
      }
      case 'LogicalExpression': {
        const left = this.valueOf(node.left);
        return left !== undefined && node.operator === (left ? '&&' : '||') ? this.valueOf(node.right) : left;
      }
      case 'Identifier': {
        const definition = this.definitionOf(node);
        return definition && this.valueOf(definition);
      }
      case 'MemberExpression':
        return this.member(node);
      default:
        return undefined;
    }
  }

  private arithmetic(operator: string, left: number, right: number): Constant | undefined {
    const isRounded = this.mayRound && operator === '**';
    const rounded = isRounded ? Number((left ** right).toPrecision(SURE_DIGITS)) : undefined;
    return ['in', 'instanceof', '==', '!='].includes(operator)
      ? undefined
      : (foldNumbers(operator, left, right) ?? rounded);
  }

  /** The expression that a `const` is set to. */
  definitionOf(name: Identifier): AnyNode | undefined {
    const [definition] = this.syntax.variableOf(name)?.defs ?? [];
    if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return undefined;
    return definition.node.id.type === 'Identifier'
      ? ((definition.node.init as AnyNode | null) ?? undefined)
      : undefined;
  }

  /** `Math.PI`, or a field of a record that nothing can change. */
  private member(node: MemberExpression): Constant | undefined {
    const { object } = node;
    const key = keyOf(node);
    if (object.type !== 'Identifier' || key === undefined) return undefined;
    if (object.name === 'Math' && !this.syntax.variableOf(object)) {
      const value: unknown = Reflect.get(Math, key);
      return typeof value === 'number' ? value : undefined;
    }
    const record = this.definitionOf(object);
    if (record?.type !== 'ObjectExpression') return undefined;
    if (!this.syntax.usesOf(object).every((use) => this.syntax.plainRead(use))) return undefined;
    const fields = new Map<string, AnyNode>();
    for (const field of record.properties) {
      if (field.type !== 'Property' || field.computed || field.kind !== 'init') return undefined;
      // That key sets the prototype, and an inherited getter could change the record.
      if (field.key.type === 'Identifier' ? field.key.name === '__proto__' : this.valueOf(field.key) === '__proto__')
        return undefined;
      fields.set(field.key.type === 'Identifier' ? field.key.name : String(this.valueOf(field.key)), field.value);
    }
    const field = fields.get(key);
    return field && this.valueOf(field);
  }
}
