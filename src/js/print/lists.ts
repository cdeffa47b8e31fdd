import type { BlockStatement, Expression, Node, Statement, StaticBlock } from 'estree';
import { KIND } from '../../text/choices.ts';
import type { Piece } from '../../text/pieces.ts';
import { COMMA, STATEMENT, UNUSED } from './context.ts';
import { entriesOf, type Entry, isItem, isLexical, type Listed } from './entries.ts';
import { expression } from './expressions.ts';
import { commaList, type Item, itemPiece } from './items.ts';
import { type Part, type Printer, withOrigin } from './printer.ts';
import { absorbs, BEFORE_ELSE, ending, LAST, opening, terminator } from './statements.ts';

export const block = (printer: Printer, node: BlockStatement | StaticBlock): Piece =>
  printer.once(node, 0, () => braced(printer, node, entriesOf(printer, node.body)));

export const statementList = (printer: Printer, statements: readonly Listed[], isLast: boolean): Piece =>
  entryList(printer, entriesOf(printer, statements), isLast ? LAST : 0);

/** Whether entries can be written as one statement: items and at most one statement that takes them in. */
export function canGoBare(entries: readonly Entry[], place: number): boolean {
  const last = entries.at(-1);
  if (!last || !entries.every((entry) => entry === last || isItem(entry))) return !last;
  if (isItem(last)) return true;
  if (isLexical(last) || (place & BEFORE_ELSE && last.type === 'IfStatement' && !last.alternate)) return false;
  return entries.length === 1 || absorbs(last);
}

/** A branch or a loop's body, without braces where it can do without. */
export function body(printer: Printer, owner: Node, entries: readonly Entry[], place: number, labelled = false): Piece {
  if (entries.length === 0) return printer.piece(';');
  if (!canGoBare(entries, place)) return braced(printer, owner, entries);
  // Braces would part a loop from the label that `continue` names.
  return printer.choose(owner, KIND.braces, entries.length > 1 && !labelled ? 2 : 1, (option) => {
    if (option === 1) return braced(printer, owner, entries);
    const items = entries.filter(isItem);
    const last = entries.at(-1)!;
    if (!isItem(last))
      return withOrigin(printer.join(opening(printer, last, items), ending(printer, last, place)), last);
    const alone = items.length === 1 && !(place & BEFORE_ELSE);
    return printer.join(alone ? itemStatement(printer, last) : commaList(printer, items, STATEMENT), terminator(place));
  });
}

/** A last semicolon is needless, but can complete a rule. */
function braced(printer: Printer, owner: Node, entries: readonly Entry[]): Piece {
  const spare = printer.choose(owner, KIND.spareSemicolon, entries.length > 0 ? 2 : 1, (option) => (option ? ';' : ''));
  return printer.join('{', entryList(printer, entries, LAST), spare, '}');
}

function entryList(printer: Printer, entries: readonly Entry[], lastPlace: number): Piece {
  const parts: Part[] = [];
  let items: Item[] = [];
  entries.forEach((entry, index) => {
    if (isItem(entry)) return void items.push(entry);
    parts.push(itemsThen(printer, items, entry, index === entries.length - 1 ? lastPlace : 0));
    items = [];
  });
  return printer.joinAll([...parts, itemRow(printer, items, lastPlace)]);
}

/** A statement, with any number of the items before it moved inside: `a;for(;;)` → `for(a;;)`. */
function itemsThen(printer: Printer, items: readonly Item[], node: Statement, place: number): Piece {
  const most = absorbs(node) ? items.length : 0;
  const savesByte = node.type === 'ForStatement' && !node.init;
  const counts = [...new Set([savesByte ? most : 0, 0, 1, 2, 3, 4, most])].filter((count) => count <= most);
  const usual = (): Piece => {
    const start = printer.choose(node, KIND.absorbed, counts.length, (option) => {
      const kept = items.length - counts[option];
      return printer.join(
        itemRow(printer, items.slice(0, kept), 0),
        withOrigin(opening(printer, node, items.slice(kept)), node),
      );
    });
    return printer.join(start, ending(printer, node, place));
  };
  if (node.type !== 'ForStatement' || node.init || node.update || !node.test) return usual();
  const loop = printer.derive({ type: 'WhileStatement', test: node.test, body: node.body }, node);
  return printer.choose(node, KIND.whileLoop, 2, (option) =>
    option === 0 ? usual() : printer.join(itemRow(printer, items, 0), ending(printer, loop, place)),
  );
}

/** Items with `,` or `;` between each pair. */
function itemRow(printer: Printer, items: readonly Item[], place: number): Part {
  if (items.length === 0) return '';
  const bySeparator = (index: number, afterComma: () => Part, afterSemicolon: () => Part): Part =>
    index === 0 || index === items.length
      ? afterSemicolon()
      : printer.choose(items[index].key, KIND.separator, 2, (option) => (option ? afterSemicolon() : afterComma()));
  let mayBeIf = false;
  let isPlain = true;
  const parts = items.flatMap((item, index) => {
    if (item.nodes !== items[index - 1]?.nodes) {
      mayBeIf = item.nodes.some(suitsIf);
      isPlain = !mayBeIf && !item.nodes.some(mayStartBadly);
    }
    const inRow = (context: number): Piece => itemPiece(printer, item, (node) => expression(printer, node, context));
    const joined = (): Part => inRow(STATEMENT);
    const starting = mayBeIf ? (): Part => bySeparator(index + 1, joined, () => itemStatement(printer, item)) : joined;
    return [
      index === 0
        ? ''
        : bySeparator(
            index,
            () => ',',
            () => ';',
          ),
      isPlain ? inRow(STATEMENT) : bySeparator(index, () => inRow(UNUSED), starting),
    ];
  });
  return printer.joinAll([...parts, terminator(place)]);
}

/** An item that is a whole statement, so that `a&&(b=c)` may also be `if(a)b=c`. */
function itemStatement(printer: Printer, item: Item): Piece {
  return itemPiece(printer, item, (node) =>
    printer.choose(node, KIND.ifStatement, suitsIf(node) ? 2 : 1, (option) =>
      option === 1 && node.type === 'LogicalExpression'
        ? printer.join('if(', expression(printer, node.left, COMMA), ')', expression(printer, node.right, STATEMENT))
        : expression(printer, node, STATEMENT),
    ),
  );
}

function suitsIf(node: Expression): boolean {
  const needsParentheses = (operand: Expression): boolean =>
    operand.type === 'LogicalExpression'
      ? operand.operator !== '&&'
      : /^(Assign|Sequence|Conditional|Choice)/.test(operand.type);
  return node.type === 'LogicalExpression' && node.operator === '&&' && [node.left, node.right].some(needsParentheses);
}

/** Whether an expression is longer at the start of a statement. A miss costs two bytes, and is never wrong. */
function mayStartBadly(node: Node): boolean {
  switch (node.type) {
    case 'CallExpression':
      return mayStartBadly(node.callee);
    case 'MemberExpression':
      return mayStartBadly(node.object);
    case 'AssignmentExpression':
    case 'LogicalExpression':
      return mayStartBadly(node.left);
    default:
      return /^(Function|Object|Class)/.test(node.type);
  }
}
