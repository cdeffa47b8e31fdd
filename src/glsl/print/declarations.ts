import type { Piece } from '../../text/pieces.ts';
import { needsConst } from '../analysis/const-keyword.ts';
import { type Group, orderOf } from '../lower/groups.ts';
import type { Declaration, FunctionNode } from '../tree/nodes.ts';
import { isLoopHead } from '../tree/position.ts';
import { elementOf, type Field, type Precision, PRECISION_WORDS, precisionKeyOf, type Type } from '../tree/types.ts';
import { isResult } from '../tree/variable.ts';
import { ASSIGNMENT } from './context.ts';
import { expression } from './expressions.ts';
import { KIND, type Printer } from './printer.ts';

/** Without an array's length, and with the precision where that is not the default. */
function typeName(printer: Printer, type: Type, precision: Precision): Piece {
  const key = precisionKeyOf(type);
  const isUsual = !key || printer.unit.traits.defaults.get(key) === precision;
  return printer.join(isUsual ? '' : PRECISION_WORDS[precision], printer.name(elementOf(type)));
}

const brackets = ({ length }: Type): string => (length ? `[${length}]` : '');

function declarator(printer: Printer, { variable, value, origin }: Declaration): Piece {
  const name = printer.name(variable);
  if (!value) return printer.from(origin, name, brackets(variable.type));
  return printer.from(origin, name, variable.type.element ? '[]' : '', '=', expression(printer, value, ASSIGNMENT));
}

/** Declarations of one type, with no semicolon after the last. */
export function declarations(printer: Printer, group: Group): Piece {
  const { unit } = printer;
  const all = group as readonly Declaration[];
  const [{ variable, origin, parent }] = all;
  const isConst = all.some((each) => needsConst(each.variable, unit));
  const head = printer.from(
    origin,
    ...variable.qualifiers,
    isConst ? 'const' : '',
    typeName(printer, variable.type, variable.precision),
  );
  const places = printer.inAnyOrder(all[0], 'd', orderOf(group, unit), (each) =>
    declarator(printer, each as Declaration),
  );
  const separator = (position: number): Piece =>
    printer.choose(all[position], KIND.list, isLoopHead(parent!) ? 1 : 2, (option) =>
      option === 0 ? ',' : printer.join(';', head),
    );
  return printer.joinAll(places.flatMap((place, position) => [position === 0 ? head : separator(position), place]));
}

export function functionHead(printer: Printer, node: FunctionNode): Piece {
  const parameters = node.parameters.map((parameter) => {
    const { storage, type, precision, origin } = parameter;
    return printer.from(
      origin,
      isResult(parameter) ? storage : '',
      typeName(printer, type, precision),
      printer.name(parameter),
      brackets(type),
    );
  });
  const returns = printer.join(typeName(printer, node.returns, node.precision), brackets(node.returns));
  return printer.join(returns, printer.name(node), '(', printer.joinAll(parameters, ','), ')');
}

export function struct(printer: Printer, type: Type): Piece {
  const fields = type.fields!;
  const isLike = (one: Field, other: Field | undefined): boolean =>
    !!other && elementOf(one.type) === elementOf(other.type) && one.precision === other.precision;
  const lines = fields.map((field, position) =>
    printer.from(
      field.origin,
      isLike(field, fields[position - 1]) ? '' : typeName(printer, field.type, field.precision),
      printer.name(field),
      brackets(field.type),
      isLike(field, fields[position + 1]) ? ',' : ';',
    ),
  );
  return printer.from(type.origin, 'struct', printer.name(type), '{', ...lines, '};');
}
