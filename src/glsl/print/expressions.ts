import { choiceKey, KIND as SHARED_KIND } from '../../text/choices.ts';
import type { Piece } from '../../text/pieces.ts';
import { formsOf } from '../lower/forms.ts';
import { lengthOf } from '../rewrites/support/length.ts';
import { type Binary, type Expression, isNegation, type Update } from '../tree/nodes.ts';
import { literalForms } from '../tree/numbers.ts';
import { elementOf, SWIZZLE_SETS, UINT } from '../tree/types.ts';
import {
  ASSIGNMENT,
  COMMA,
  CONDITIONAL,
  CONVERTED,
  likelyPrecedenceOf,
  POSTFIX,
  PRECEDENCE,
  precedenceOf,
  UNARY,
  UNUSED,
} from './context.ts';
import { KIND, type Part, type Printer } from './printer.ts';

/** Short circuits and commas give the same result however they are grouped. */
function rightPrecedenceOf(node: Binary): number {
  return precedenceOf(node) + Number(!['&&', '||', ','].includes(node.operator));
}

/** About how long a form is, so that the shortest comes first. */
function costOf(form: Expression, context: number): number {
  const brackets = (node: Expression, least: number): number => (likelyPrecedenceOf(node) < least ? 2 : 0);
  const inner = (node: Expression): number => {
    if (node.kind === 'builtin' && node.args.length === 1) return inner(node.args[0]);
    if (node.kind !== 'binary') return 0;
    return brackets(node.left, precedenceOf(node)) + brackets(node.right, rightPrecedenceOf(node));
  };
  return lengthOf(form) + brackets(form, context & PRECEDENCE) + inner(form);
}

function call(printer: Printer, head: Part, args: readonly Expression[], flags: number = 0): Piece {
  const printed = args.map((arg) => expression(printer, arg, ASSIGNMENT | flags));
  return printer.join(head, '(', printer.joinAll(printed, ','), ')');
}

function update(printer: Printer, node: Update, context: number): Piece {
  const target = expression(printer, node.target, POSTFIX);
  const spell = (isPrefix: boolean): Piece =>
    isPrefix ? printer.join(node.operator, target) : printer.join(target, node.operator);
  return context & UNUSED
    ? printer.choose(node, KIND.update, 2, (option) => spell(option === 1))
    : spell(node.isPrefix);
}

function bare(printer: Printer, node: Expression, context: number): Part {
  const inner = (operand: Expression, innerContext: number): Piece => expression(printer, operand, innerContext);
  const isConverted = (context & CONVERTED) !== 0;
  switch (node.kind) {
    case 'literal': {
      const forms = literalForms(node.type, node.value, isConverted);
      return printer.choose(node, KIND.number, forms.length, (option) => forms[option]);
    }
    case 'hint': {
      const { key, type, options } = node;
      return printer.chooseByKey(
        choiceKey(key),
        SHARED_KIND.expression,
        options.length,
        (option) => literalForms(type, options[option], isConverted)[0],
      );
    }
    case 'name':
      return printer.name(node.variable);
    case 'unary':
      return printer.join(
        node.operator,
        inner(node.operand, UNARY | (isNegation(node) && node.type !== UINT ? context & CONVERTED : 0)),
      );
    case 'binary': {
      const { left, operator, right } = node;
      const isComma = operator === ',';
      const flags = isComma ? context & UNUSED : operator === '<<' || operator === '>>' ? CONVERTED : 0;
      return printer.join(
        inner(left, precedenceOf(node) | (isComma ? UNUSED : 0)),
        operator,
        inner(right, rightPrecedenceOf(node) | flags),
      );
    }
    case 'update':
      return update(printer, node, context);
    case 'assign':
      return printer.join(inner(node.target, POSTFIX), node.operator, inner(node.value, ASSIGNMENT));
    case 'conditional': {
      const unused = context & UNUSED;
      return printer.join(
        inner(node.test, CONDITIONAL + 1),
        '?',
        inner(node.consequent, COMMA | unused),
        ':',
        inner(node.alternate, ASSIGNMENT | unused),
      );
    }
    case 'construct': {
      const { type, args } = node;
      return call(
        printer,
        printer.join(printer.name(elementOf(type)), type.element ? '[]' : ''),
        args,
        type.base ? CONVERTED : 0,
      );
    }
    case 'builtin':
      return call(printer, node.name, node.args);
    case 'call':
      return call(printer, printer.name(node.callee), node.args);
    case 'swizzle': {
      // One set of letters for the whole program.
      const letters = printer.chooseByKey(KIND.swizzle, KIND.swizzle, SWIZZLE_SETS.length, (set) =>
        node.lanes.map((lane) => SWIZZLE_SETS[set][lane]).join(''),
      );
      return printer.join(inner(node.object, POSTFIX), '.', letters);
    }
    case 'field':
      return printer.join(inner(node.object, POSTFIX), '.', printer.name(node.field));
    case 'index':
      return printer.join(inner(node.object, POSTFIX), '[', inner(node.index, COMMA), ']');
  }
}

export function expression(printer: Printer, node: Expression, context: number): Piece {
  return printer.once(node, context, () => {
    const all = formsOf(node, printer.unit);
    all.forEach((form, position) => printer.derive(form, node, position));
    const costs = new Map(all.length > 1 ? all.map((form) => [form, costOf(form, context)]) : []);
    const forms = all.toSorted((one, other) => costs.get(one)! - costs.get(other)!);
    return printer.choose(node, KIND.form, forms.length, (option) => {
      const text = bare(printer, forms[option], context);
      return precedenceOf(forms[option]) < (context & PRECEDENCE) ? printer.join('(', text, ')') : text;
    });
  });
}
