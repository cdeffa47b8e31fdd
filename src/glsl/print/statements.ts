import type { Piece } from '../../text/pieces.ts';
import { type Group, groupsOf, orderOf } from '../lower/groups.ts';
import { expressionsIn } from '../rewrites/support/statements.ts';
import type { Block, Case, Evaluation, Statement } from '../tree/nodes.ts';
import { isPlain } from '../tree/types.ts';
import { COMMA, UNUSED } from './context.ts';
import { declarations, functionHead } from './declarations.ts';
import { expression } from './expressions.ts';
import { KIND, type Printer } from './printer.ts';

export function statementList(printer: Printer, block: Block): Piece {
  const print = (group: Group): Piece =>
    group[0].kind === 'declare' ? printer.join(declarations(printer, group), ';') : statement(printer, group[0], false);
  return printer.joinAll(printer.inAnyOrder(block, 's', groupsOf(block, printer.unit), print));
}

const braced = (printer: Printer, block: Block): Piece => printer.join('{', statementList(printer, block), '}');

function withCommas(printer: Printer, owner: Block, steps: readonly Statement[]): Piece {
  const print = (step: Statement): Piece => expression(printer, (step as Evaluation).expression, COMMA | UNUSED);
  return printer.joinAll(printer.inAnyOrder(owner, 'c', orderOf(steps, printer.unit), print), ',');
}

/** The block as one statement, if it is expressions and perhaps a `return`. */
function asOneStatement(printer: Printer, block: Block): (() => Piece) | undefined {
  const { body } = block;
  const last = body.at(-1)!;
  if (expressionsIn(body)) return () => printer.join(withCommas(printer, block, body), ';');
  const [rest, value] = [body.slice(0, -1), last.kind === 'jump' ? last.value : undefined];
  if (!value || !isPlain(value.type) || !expressionsIn(rest)) return undefined;
  return () => printer.join('return', withCommas(printer, block, rest), ',', expression(printer, value, COMMA), ';');
}

/** @param isBeforeElse An `if` at the end would take that `else` for its own. */
function bodyOf(printer: Printer, block: Block, isBeforeElse: boolean): Piece {
  const { body } = block;
  if (body.length === 0) return printer.piece(';');
  if (body.length === 1 && body[0].kind !== 'declare') return statement(printer, body[0], isBeforeElse);
  const short = asOneStatement(printer, block);
  return short
    ? printer.choose(block, KIND.braces, 2, (option) => (option === 0 ? short() : braced(printer, block)))
    : braced(printer, block);
}

function clause(printer: Printer, block: Block): Piece {
  return block.body[0]?.kind === 'declare' ? declarations(printer, block.body) : withCommas(printer, block, block.body);
}

/** A switch must not end with a label. */
function switchCase(printer: Printer, { test, body }: Case, isLast: boolean): Piece {
  const label = test ? printer.join('case', expression(printer, test, COMMA)) : 'default';
  if (body.body.length === 0) return printer.join(label, ':', isLast ? 'break;' : '');
  return printer.join(
    label,
    ':',
    body.body.some(({ kind }) => kind === 'declare') ? braced(printer, body) : statementList(printer, body),
  );
}

function bare(printer: Printer, node: Statement, isBeforeElse: boolean): Piece {
  const test = 'test' in node && node.test ? expression(printer, node.test, COMMA) : '';
  switch (node.kind) {
    case 'block':
      return braced(printer, node);
    case 'declare':
      return printer.join(declarations(printer, [node]), ';');
    case 'evaluate':
      return printer.join(expression(printer, node.expression, COMMA | UNUSED), ';');
    case 'if': {
      const hasElse = node.alternate.body.length > 0;
      const start = printer.join('if(', test, ')', bodyOf(printer, node.consequent, hasElse));
      if (hasElse) return printer.join(start, 'else', bodyOf(printer, node.alternate, isBeforeElse));
      return isBeforeElse ? printer.join('{', start, '}') : start;
    }
    case 'loop':
      return printer.join(
        'for(',
        clause(printer, node.start),
        ';',
        test,
        ';',
        clause(printer, node.update),
        ')',
        bodyOf(printer, node.body, isBeforeElse),
      );
    case 'do':
      return printer.join('do', bodyOf(printer, node.body, false), 'while(', test, ');');
    case 'switch':
      return printer.join(
        'switch(',
        test,
        '){',
        ...node.cases.map((each) => switchCase(printer, each, each === node.cases.at(-1))),
        '}',
      );
    case 'jump':
      return printer.join(node.word, node.value ? expression(printer, node.value, COMMA) : '', ';');
    case 'function':
      return printer.join(functionHead(printer, node), braced(printer, node.body));
  }
}

const statement = (printer: Printer, node: Statement, isBeforeElse: boolean): Piece =>
  printer.once(node, Number(isBeforeElse), () => bare(printer, node, isBeforeElse));
