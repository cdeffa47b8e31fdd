import type { AnyNode, CallExpression, Class, Identifier, NewExpression } from 'acorn';
import type { Constants } from './constants.ts';
import { isHintCall } from './hint-calls.ts';
import { keyOf, type Syntax } from './syntax.ts';

const PRIMITIVE_GLOBALS = new Set(['undefined', 'NaN', 'Infinity']);
const MATH_CONSTANTS = new Set('E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2'.split(' '));
/** Not `random`: each call changes what the next one gives. */
const MATH_FUNCTIONS = new Set(
  `abs acos acosh asin asinh atan atan2 atanh cbrt ceil clz32 cos cosh exp expm1 floor fround hypot imul log log10 log1p
  log2 max min pow round sign sin sinh sqrt tan tanh trunc`.split(/\s+/),
);
const COLLECTIONS = new Set(['Map', 'Set', 'WeakMap', 'WeakSet']);
const ARRAYS = new Set(
  ['', 'Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64'].map(
    (kind) => `${kind}Array`,
  ),
);
/** An array this long can always be made. */
const SAFE_LENGTH = 2 ** 24;

/**
 * Proves that evaluating a top-level expression runs none of the program's code, changes nothing and cannot throw.
 * It knows a few forms, and says no to all others.
 */
export class Inertness {
  /** Remembered, since a chain of constants that each use the last twice would take exponential time. */
  private readonly primitives = new Map<AnyNode, boolean>();

  constructor(
    private readonly syntax: Syntax,
    private readonly constants: Constants,
  ) {}

  isInert(node: AnyNode): boolean {
    switch (node.type) {
      case 'Literal':
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return true;
      case 'Identifier':
        return this.isInitialised(node) || this.isPrimitive(node);
      case 'ArrayExpression':
        return node.elements.every((element) => !element || this.isInert(element));
      case 'ObjectExpression':
        return node.properties.every(
          (each) => each.type === 'Property' && this.hasInertKey(each) && this.isInert(each.value),
        );
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.isInertClass(node);
      case 'NewExpression':
        return this.isEmptyContainer(node);
      case 'CallExpression':
        return this.freezesLiteral(node) || this.isPrimitive(node);
      default:
        return this.isPrimitive(node);
    }
  }

  /** Inert, and gives what operators convert without calling anything: no object, symbol or BigInt. */
  private isPrimitive(node: AnyNode): boolean {
    const all = (parts: readonly AnyNode[]): boolean => parts.every((part) => this.isPrimitive(part));
    switch (node.type) {
      case 'Literal':
        return !node.regex && node.bigint === undefined;
      case 'TemplateLiteral':
        return all(node.expressions);
      case 'Identifier': {
        if (!this.syntax.variableOf(node)) return PRIMITIVE_GLOBALS.has(node.name);
        const definition = this.isInitialised(node) && this.constants.definitionOf(node);
        return Boolean(definition && this.isKnownPrimitive(definition));
      }
      case 'UnaryExpression':
        return node.operator !== 'delete' && all([node.argument]);
      case 'BinaryExpression':
        return node.operator !== 'in' && node.operator !== 'instanceof' && all([node.left, node.right]);
      case 'LogicalExpression':
        return all([node.left, node.right]);
      case 'ConditionalExpression':
        return all([node.test, node.consequent, node.alternate]);
      case 'MemberExpression':
        if (MATH_CONSTANTS.has(this.memberOfBuiltIn(node, 'Math'))) return true;
        return this.isInert(node.object) && this.constants.valueOf(node) !== undefined;
      case 'CallExpression':
        return (
          (MATH_FUNCTIONS.has(this.memberOfBuiltIn(node.callee, 'Math')) || isHintCall(node, this.syntax)) &&
          all(node.arguments)
        );
      default:
        return false;
    }
  }

  private isKnownPrimitive(definition: AnyNode): boolean {
    if (!this.primitives.has(definition)) this.primitives.set(definition, this.isPrimitive(definition));
    return this.primitives.get(definition)!;
  }

  private isInitialised(name: Identifier): boolean {
    const [definition] = this.syntax.variableOf(name)?.defs ?? [];
    return definition !== undefined && (definition.type === 'FunctionName' || definition.node.end <= name.start);
  }

  private hasInertKey({ computed, key }: { computed: boolean; key: AnyNode }): boolean {
    return !computed || this.isPrimitive(key);
  }

  private isInertClass({ superClass, body }: Class): boolean {
    if (
      superClass &&
      !(superClass.type === 'Identifier' && this.isInitialised(superClass) && this.syntax.classOf(superClass))
    )
      return false;
    return body.body.every((member) => {
      if (member.type === 'StaticBlock' || !this.hasInertKey(member) || (member.static && member.computed))
        return false;
      return !member.static || !member.value || this.isInert(member.value);
    });
  }

  private isEmptyContainer({ callee, arguments: given }: NewExpression): boolean {
    if (callee.type !== 'Identifier' || !this.syntax.isUntouchedGlobal(callee)) return false;
    if (given.length === 0) return COLLECTIONS.has(callee.name) || ARRAYS.has(callee.name);
    const length = given.length === 1 && this.isPrimitive(given[0]) && this.constants.valueOf(given[0]);
    return ARRAYS.has(callee.name) && Number.isInteger(length) && Number(length) >= 0 && Number(length) <= SAFE_LENGTH;
  }

  /** Which is also how rollup writes the object of an `import * as`. */
  private freezesLiteral({ callee, arguments: given }: CallExpression): boolean {
    const isLiteral = given.length === 1 && ['ObjectExpression', 'ArrayExpression'].includes(given[0].type);
    return isLiteral && this.memberOfBuiltIn(callee, 'Object') === 'freeze' && this.isInert(given[0]);
  }

  /** The key of `owner.key`, or nothing if the node is something else or the program may have changed it. */
  private memberOfBuiltIn(node: AnyNode, owner: string): string {
    if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier' || node.object.name !== owner) return '';
    const key = keyOf(node) ?? '';
    return this.syntax.isUntouchedGlobal(node.object, key) ? key : '';
  }
}
