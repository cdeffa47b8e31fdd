/** Works out strings that are made of constants, and where in the source each of their characters stands. */
import type * as ES from 'estree';
import { joinTexts, sliceText, textAt, type TracedText, traceLiteral, trimText } from '../../base/traced-text.ts';
import { isBuiltin, isPure, valueOf } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { constantOf, isOnly, STRINGS } from '../analysis/value.ts';
import {
  type Constant,
  isFunction,
  keyOf,
  methodOf,
  type Node,
  numberOf,
  plainItems,
  receiverOf,
  statementsOf,
  stringOf,
  variableOf,
} from '../tree/nodes.ts';
import { definitionOf } from '../tree/position.ts';

declare module 'estree' {
  interface SimpleLiteral {
    /** Set on a string that was worked out from others. */
    traced?: TracedText;
  }
}

function definedAs(node: Node): Node {
  return definitionOf(variableOf(node))?.right ?? node;
}

/** How a tag reads its template, if it only hands the text back, as one does that is there for an editor's sake. */
function plainTagReading({ tag, quasi }: ES.TaggedTemplateExpression): 'raw' | 'cooked' | undefined {
  const made = definedAs(tag);
  if (made.type === 'MemberExpression')
    return keyOf(made) === 'raw' && isBuiltin(made.object, 'String') ? 'raw' : undefined;
  if (!isFunction(made) || made.async || made.generator || made.params.length !== 1) return undefined;
  const [only, ...others] = statementsOf(made.body);
  const result = only?.type === 'ReturnStatement' && others.length === 0 ? only.argument : undefined;
  if (!result || quasi.expressions.length > 0) return undefined;
  const isJoined = methodOf(result) === 'join' && (result as ES.CallExpression).arguments.every(isPure);
  const isFirst = result.type === 'MemberExpression' && keyOf(result) === '0';
  const list = isJoined ? receiverOf(result as ES.CallExpression) : isFirst ? result.object : undefined;
  const isRaw = list?.type === 'MemberExpression' && keyOf(list) === 'raw';
  const strings = variableOf(isRaw ? list.object : list);
  return strings && strings === variableOf(made.params[0]) ? (isRaw ? 'raw' : 'cooked') : undefined;
}

/** Needs fresh facts. */
export class ConstantStrings {
  constructor(
    private readonly unit: Unit,
    private readonly code: string,
  ) {}

  /** The string that the expression always gives, if evaluating it does nothing else. */
  of(node: Node): TracedText | undefined {
    if (node.type === 'Literal') {
      if (typeof node.value !== 'string') return undefined;
      return (node as ES.SimpleLiteral).traced ?? this.written(node.value, node.range, 1, node.origin!);
    }
    if (node.type === 'CallExpression' && methodOf(node)) return this.ofMethod(node);
    const parts = this.partsOf(node);
    if (parts) return parts.every((part) => 'origins' in part) ? joinTexts(parts) : undefined;
    const [source] = valueOf(node).allocations;
    return typeof this.constant(node)?.constant === 'string' ? this.of(source.node!) : undefined;
  }

  /** What a template or a sum of strings is made of, with each constant part as text. */
  partsOf(node: Node): (TracedText | Node)[] | undefined {
    const flatten = (part: Node): (TracedText | Node)[] => this.partsOf(part) ?? [this.asText(part) ?? part];
    const isString = (operand: Node): boolean => isOnly(valueOf(operand), STRINGS) || this.of(operand) !== undefined;
    if (node.type === 'BinaryExpression') {
      const operands = [node.left, node.right];
      return node.operator === '+' && operands.some(isString) ? operands.flatMap(flatten) : undefined;
    }
    const isTagged = node.type === 'TaggedTemplateExpression';
    const template = isTagged ? node.quasi : node;
    const reading = isTagged ? plainTagReading(node) : 'cooked';
    if (template.type !== 'TemplateLiteral' || !reading) return undefined;
    return template.quasis.flatMap(({ value, range }, position) => [
      this.written(value[reading] ?? '', range, 0, template.origin!),
      ...template.expressions.slice(position, position + 1).flatMap(flatten),
    ]);
  }

  private constant(node: Node): { constant: Constant } | undefined {
    return isPure(node) ? constantOf(valueOf(node)) : undefined;
  }

  private asText(node: Node): TracedText | undefined {
    const found = this.constant(node);
    return this.of(node) ?? (found && textAt(String(found.constant), node.origin!));
  }

  /** `margin` is the length of the quote at each end of the range. */
  private written(text: string, range: Node['range'], margin: number, origin: number): TracedText {
    if (!range) return textAt(text, origin);
    return traceLiteral(text, this.code.slice(range[0] + margin, range[1] - margin), range[0] + margin);
  }

  private ofMethod(call: ES.CallExpression): TracedText | undefined {
    const [method, receiver, given] = [methodOf(call)!, receiverOf(call), plainItems(call.arguments)];
    if (!given || this.unit.facts.foreignKeys.has(method)) return undefined;
    if (method === 'join' && receiver.type === 'ArrayExpression' && given.length === 1) {
      const [separator, lines] = [this.of(given[0]), plainItems(receiver.elements)?.map((line) => this.of(line))];
      if (!separator || !lines?.every((line) => line !== undefined)) return undefined;
      return joinTexts(lines.flatMap((line) => [separator, line]).slice(1));
    }
    if (method === 'toFixed' && given.length === 1) {
      const [number, digits = -1] = [this.constant(receiver)?.constant, numberOf(given[0])];
      const isValid = typeof number === 'number' && digits >= 0 && digits <= 100;
      return isValid ? textAt(number.toFixed(digits), call.origin!) : undefined;
    }
    const whole = ['trim', 'replace', 'replaceAll'].includes(method) ? this.of(receiver) : undefined;
    if (!whole) return undefined;
    if (method === 'trim') return given.length === 0 ? trimText(whole) : undefined;
    const [pattern, replacement] = given.length === 2 ? [stringOf(given[0]), this.asText(given[1])] : [];
    if (!pattern || !replacement || replacement.text.includes('$')) return undefined;
    const parts: TracedText[] = [];
    let done = 0;
    for (let at; (at = whole.text.indexOf(pattern, done)) >= 0 && (done === 0 || method === 'replaceAll');) {
      parts.push(sliceText(whole, done, at), replacement);
      done = at + pattern.length;
    }
    return joinTexts([...parts, sliceText(whole, done)]);
  }
}
