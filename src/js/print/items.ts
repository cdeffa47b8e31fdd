import type { Expression, Node } from 'estree';
import { KIND } from '../../text/choices.ts';
import type { Piece } from '../../text/pieces.ts';
import { ASSIGNMENT, NO_IN, STARTS, UNUSED } from './context.ts';
import { expression } from './expressions.ts';
import type { Part, Printer } from './printer.ts';

/** One place in a row of expressions that run in turn. */
export interface Item {
  readonly type: 'Item';
  readonly key: string;
  /** The expressions that can stand here: one, unless the row may be reordered. */
  readonly nodes: readonly Expression[];
  /** Picks among `nodes`. */
  readonly choice: number | undefined;
}

/** The places of an expression, with commas flattened. `owner` keys an expression that has no id of its own. */
export function itemsOf(printer: Printer, node: Expression, owner: Node = node): Item[] {
  if (node.type !== 'SequenceExpression') {
    return [
      {
        type: 'Item',
        key: printer.idOf(node.type === 'Identifier' ? owner : node),
        nodes: [node],
        choice: undefined,
      },
    ];
  }
  const { after, expressions: nodes } = node;
  if (!after || nodes.length < 2) return nodes.flatMap((inner) => itemsOf(printer, inner, node));
  const key = printer.idOf(node) + KIND.order;
  const { places } = printer.choices.order(key, after);
  return places.map((choice, place) => ({ type: 'Item', key: key + place, nodes, choice }));
}

export const itemPiece = (printer: Printer, { nodes, choice }: Item, print: (node: Expression) => Part): Piece =>
  choice === undefined ? printer.piece(print(nodes[0])) : printer.chooseBy(choice, (index) => print(nodes[index]));

/** Items with commas between. Only the last has a value, and only if the context asks for one. */
export function commaList(printer: Printer, items: readonly Item[], context: number): Piece {
  const parts = items.map((item, index) => {
    const flags =
      (context & NO_IN) | (index === 0 ? context & STARTS : 0) | (index < items.length - 1 ? UNUSED : context & UNUSED);
    return itemPiece(printer, item, (node) =>
      expression(printer, node, flags | (node.type === 'SequenceExpression' ? 0 : ASSIGNMENT)),
    );
  });
  return printer.joinAll(parts, ',');
}
