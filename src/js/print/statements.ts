import type { Expression, ForStatement, Node, Statement, VariableDeclaration } from 'estree';
import { KIND } from '../../text/choices.ts';
import type { Piece } from '../../text/pieces.ts';
import { ASSIGNMENT, COMMA, HEAD_START, LEFT_SIDE, NO_IN, UNUSED } from './context.ts';
import { classDefinition, functionDefinition } from './definitions.ts';
import { bodyEntries, isItem, isLexical } from './entries.ts';
import { expression } from './expressions.ts';
import { commaList, type Item, itemsOf } from './items.ts';
import { block, body, canGoBare, statementList } from './lists.ts';
import type { Part, Printer } from './printer.ts';
import { forEachChild } from './survey.ts';

// A statement is printed in two halves. Its opening can take in the expressions before it, and its ending depends on
// what follows.

/** Before `}` or the end of the script, where no semicolon is needed. */
export const LAST = 1;
/** Before an `else`, which an `if` without one would capture. */
export const BEFORE_ELSE = 2;

export const terminator = (place: number): string => (place & LAST ? '' : ';');

/** Whether a statement begins by evaluating an expression, once and in the scope around it. */
export function absorbs(node: Statement): boolean {
  if (node.type === 'ForStatement') return node.init?.type !== 'VariableDeclaration';
  if (node.type === 'ReturnStatement') return Boolean(node.argument);
  if (node.type === 'ForInStatement') {
    return node.left.type !== 'VariableDeclaration' || (node.left.kind === 'var' && !node.left.declarations[0].init);
  }
  return /^(If|Switch|With|Throw)Statement/.test(node.type);
}

export function opening(printer: Printer, node: Statement, absorbed: readonly Item[]): Piece {
  const start = (keyword: Part, first: Expression | null | undefined, context = COMMA): Piece =>
    printer.join(
      keyword,
      commaList(printer, first ? [...absorbed, ...itemsOf(printer, first, node)] : absorbed, context),
    );
  switch (node.type) {
    case 'IfStatement':
      return start('if(', node.test);
    case 'SwitchStatement':
      return start('switch(', node.discriminant);
    case 'WithStatement':
      return start('with(', node.object);
    case 'ReturnStatement':
      return start('return', node.argument);
    case 'ThrowStatement':
      return start('throw', node.argument);
    case 'ForInStatement':
      return start(printer.join('for(', loopTarget(printer, node.left), 'in'), node.right);
    case 'ForStatement':
      if (node.init?.type === 'VariableDeclaration')
        return printer.join('for(', declaration(printer, node.init, NO_IN));
      return start('for(', undefined, NO_IN | HEAD_START | UNUSED);
    default:
      return printer.join();
  }
}

export const ending = (printer: Printer, node: Statement, place: number): Piece =>
  printer.once(node, ~place, () => buildEnding(printer, node, place));

function buildEnding(printer: Printer, node: Statement, place: number): Piece {
  const inner = (child: Statement, childPlace = place): Piece =>
    body(printer, child, bodyEntries(printer, child), childPlace);
  switch (node.type) {
    case 'ExpressionStatement': {
      // Only a directive is still a statement by now. Its escapes are part of its meaning.
      const { directive } = node as { directive?: string };
      const quote = /(^|[^\\])(\\\\)*"/.test(directive!) ? "'" : '"';
      return printer.join(quote + directive + quote, terminator(place));
    }
    case 'VariableDeclaration':
      return printer.join(declaration(printer, node, 0), terminator(place));
    case 'FunctionDeclaration':
      return functionDefinition(printer, node);
    case 'ClassDeclaration':
      return classDefinition(printer, node);
    case 'BlockStatement':
      return block(printer, node);
    case 'ReturnStatement':
    case 'ThrowStatement':
      return printer.join(terminator(place));
    case 'BreakStatement':
    case 'ContinueStatement':
      return printer.join(
        node.type === 'BreakStatement' ? 'break' : 'continue',
        node.label ? printer.name(node.label) : '',
        terminator(place),
      );
    case 'DebuggerStatement':
      return printer.join('debugger', terminator(place));
    case 'LabeledStatement': {
      const labelled = isLexical(node)
        ? ending(printer, node.body, place)
        : body(printer, node.body, bodyEntries(printer, node.body), place, true);
      return printer.join(printer.name(node.label), ':', labelled);
    }
    case 'IfStatement':
      if (!node.alternate) return printer.join(')', inner(node.consequent));
      return printer.join(')', inner(node.consequent, BEFORE_ELSE), 'else', inner(node.alternate));
    case 'WithStatement':
    case 'ForInStatement':
      return printer.join(')', inner(node.body));
    case 'ForStatement':
      return loopEnding(printer, node, place);
    case 'ForOfStatement': {
      const source = expression(printer, node.right, ASSIGNMENT);
      return printer.join(
        node.await ? 'for await(' : 'for(',
        loopTarget(printer, node.left),
        'of',
        source,
        ')',
        inner(node.body),
      );
    }
    case 'WhileStatement':
      return printer.join('while(', expression(printer, node.test, COMMA), ')', inner(node.body));
    case 'DoWhileStatement':
      return printer.join('do', inner(node.body, 0), 'while(', expression(printer, node.test, COMMA), ')');
    case 'SwitchStatement': {
      const cases = node.cases.map(({ test, consequent }, index) =>
        printer.join(
          test ? printer.join('case', expression(printer, test, COMMA)) : 'default',
          ':',
          statementList(printer, consequent, index === node.cases.length - 1),
        ),
      );
      return printer.join('){', printer.joinAll(cases), '}');
    }
    case 'TryStatement': {
      const { handler, finalizer } = node;
      const caught = handler?.param ? printer.join('(', expression(printer, handler.param, LEFT_SIDE), ')') : '';
      return printer.join(
        'try',
        block(printer, node.block),
        handler ? printer.join('catch', caught, block(printer, handler.body)) : '',
        finalizer ? printer.join('finally', block(printer, finalizer)) : '',
      );
    }
    default:
      throw new Error(`Internal error: cannot print a ${node.type}.`);
  }
}

function declaration(printer: Printer, node: VariableDeclaration, context: number): Piece {
  const declarators = node.declarations.map(({ id, init }) =>
    printer.join(
      expression(printer, id, LEFT_SIDE),
      init ? printer.join('=', expression(printer, init, ASSIGNMENT | context)) : '',
    ),
  );
  return printer.join(node.kind, printer.joinAll(declarators, ','));
}

const loopTarget = (printer: Printer, left: Extract<Statement, { type: 'ForInStatement' }>['left']): Piece =>
  left.type === 'VariableDeclaration'
    ? declaration(printer, left, NO_IN)
    : expression(printer, left, LEFT_SIDE | HEAD_START);

/** The rest of a `for`. The body's last items and the update run in turn, so `)` may fall anywhere among them. */
function loopEnding(printer: Printer, node: ForStatement, place: number): Piece {
  const entries = bodyEntries(printer, node.body);
  const updates = node.update ? itemsOf(printer, node.update, node) : [];
  const row = [...entries, ...updates];
  const earliest = entries.findLastIndex((entry) => !isItem(entry)) + 1;
  // A `let` in the head is copied between the body and the update, which a closure could notice.
  const copiesBindings = node.init?.type === 'VariableDeclaration' && isLexical(node.init);
  const isFixed = entries.some(isLexical) || continues(node.body, false) || (copiesBindings && mayCapture(node));

  let usual = entries.length;
  if (earliest > 0 && (updates.length === 0 || canGoBare(row.slice(0, earliest), place))) usual = earliest;
  else if (updates.length === 0 && entries.length > 1) usual--;
  const others = [entries.length, earliest, earliest + 1, ...[0, 1, 2, 3].map((count) => row.length - count)];
  const cuts = isFixed
    ? [entries.length]
    : [...new Set([usual, ...others])].filter((cut) => cut >= earliest && cut <= row.length);
  const rest = printer.choose(node, KIND.loopCut, cuts.length, (option) =>
    printer.join(
      commaList(printer, row.slice(cuts[option]).filter(isItem), UNUSED),
      ')',
      body(printer, node.body, row.slice(0, cuts[option]), place),
    ),
  );
  const { test } = node;
  return printer.join(
    ';',
    !test || (test.type === 'Literal' && test.value) ? '' : expression(printer, test, COMMA),
    ';',
    rest,
  );
}

function someChild(node: Node, holds: (child: Node) => boolean): boolean {
  let found = false;
  forEachChild(node, (child) => (found ||= holds(child)));
  return found;
}

/** Whether a `continue` might lead to the update of the loop around this node. */
function continues(node: Node, inInnerLoop: boolean): boolean {
  if (node.type === 'ContinueStatement') return !inInnerLoop || Boolean(node.label);
  if (node.type.endsWith('Expression')) return false;
  const isLoop = /^(For|While|DoWhile)/.test(node.type);
  return someChild(node, (child) => continues(child, inInnerLoop || isLoop));
}

/** The options of a choice share subtrees, which `seen` keeps from being searched again and again. */
function mayCapture(node: Node, seen = new Set<Node>()): boolean {
  if (node.type === 'Identifier') return node.name === 'eval';
  if (seen.has(node)) return false;
  seen.add(node);
  return /Function|Class/.test(node.type) || someChild(node, (child) => mayCapture(child, seen));
}
