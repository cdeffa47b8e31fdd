import type {
  Directive,
  Expression,
  ForStatement,
  IfStatement,
  ModuleDeclaration,
  Node,
  Statement,
  VariableDeclaration,
  WhileStatement,
} from 'estree';
import { ifExpression } from '../tree/build.ts';
import { type Item, itemsOf } from './items.ts';
import type { Printer } from './printer.ts';

export type Listed = Statement | Directive | ModuleDeclaration;
/** What a list of statements comes to once its needless structure is gone. */
export type Entry = Item | Statement;

export const isItem = (entry: Entry): entry is Item => entry.type === 'Item';

/** Whether a statement declares something for the block that it is in. */
export function isLexical(entry: Entry): boolean {
  if (entry.type === 'LabeledStatement') return isLexical(entry.body);
  if (entry.type === 'VariableDeclaration') return entry.kind !== 'var';
  return entry.type === 'FunctionDeclaration' || entry.type === 'ClassDeclaration';
}

/** The entries of a branch or of a loop's body. */
export const bodyEntries = (printer: Printer, body: Statement): Entry[] =>
  entriesOf(printer, body.type === 'BlockStatement' ? body.body : [body]);

/** Opens blocks that scope nothing, joins declarations, and turns whatever can be an expression into items. */
export function entriesOf(printer: Printer, statements: readonly Listed[]): Entry[] {
  const entries: Entry[] = [];
  const add = (node: Statement): void => {
    const value = node.type === 'IfStatement' ? ifAsExpression(printer, node) : undefined;
    if (value) entries.push(...itemsOf(printer, value, node));
    else if (node.type === 'ExpressionStatement' && !('directive' in node && node.directive !== undefined)) {
      for (const item of itemsOf(printer, node.expression, node)) entries.push(item);
    } else if (node.type === 'BlockStatement' && !node.body.some(isLexical)) node.body.forEach(add);
    else if (node.type === 'ForStatement' && node.init && node.init.type !== 'VariableDeclaration') {
      // The loop takes back as many of these as pack best.
      for (const item of itemsOf(printer, node.init, node)) entries.push(item);
      entries.push(printer.derive({ ...node, init: null }, node));
    } else if (node.type !== 'EmptyStatement') {
      const next = node.type === 'WhileStatement' ? whileAsFor(printer, node) : node;
      const joined = joinDeclarations(printer, entries.at(-1), next);
      if (joined) entries.pop();
      entries.push(joined ?? next);
    }
  };
  for (const node of statements) add(node as Statement);
  return entries;
}

const whileAsFor = (printer: Printer, node: WhileStatement): ForStatement =>
  printer.derive({ type: 'ForStatement', test: node.test, body: node.body }, node);

function joinDeclarations(printer: Printer, first: Entry | undefined, second: Statement): Statement | undefined {
  if (first?.type !== 'VariableDeclaration') return undefined;
  const extend = (other: Node | null | undefined): VariableDeclaration | undefined => {
    if (!other) return first;
    if (other.type !== 'VariableDeclaration' || other.kind !== first.kind) return undefined;
    return { ...first, declarations: [...first.declarations, ...other.declarations] };
  };
  if (second.type !== 'ForStatement') return extend(second);
  const init = first.kind === 'var' ? extend(second.init) : undefined;
  return init && printer.derive({ ...second, init }, second);
}

/** `if(a)b` → `a&&b`, `if(!a)b` → `a||b`, `if(a)b;else c` → `a?b:c` */
function ifAsExpression(printer: Printer, node: IfStatement): Expression | undefined {
  const consequent = asExpressions(printer, node.consequent);
  const alternate = consequent && (node.alternate ? asExpressions(printer, node.alternate) : []);
  if (!consequent || !alternate) return undefined;
  let { test } = node;
  let branches = [consequent, alternate];
  if (test.type === 'UnaryExpression' && test.operator === '!')
    [test, branches] = [test.argument, [alternate, consequent]];
  const [yes, no] = branches.map((expressions): Expression | undefined =>
    expressions.length > 1 ? { type: 'SequenceExpression', expressions } : expressions[0],
  );
  return yes || no ? printer.derive(ifExpression(test, yes, no), node) : test;
}

function asExpressions(printer: Printer, node: Statement): Expression[] | undefined {
  if (node.type === 'ExpressionStatement') return [node.expression];
  if (node.type === 'EmptyStatement') return [];
  if (node.type === 'IfStatement') {
    const value = ifAsExpression(printer, node);
    return value && [value];
  }
  if (node.type !== 'BlockStatement') return undefined;
  const expressions: Expression[] = [];
  for (const inner of node.body) {
    const more = asExpressions(printer, inner);
    if (!more) return undefined;
    expressions.push(...more);
  }
  return expressions;
}
