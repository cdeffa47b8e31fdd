import type { Declaration, Node } from '../tree/nodes.ts';
import { elementOf } from '../tree/types.ts';
import { needsConst } from './const-keyword.ts';
import type { Unit } from './unit.ts';

/** Whether one declaration could declare both variables. */
export function mayJoin(one: Node | undefined, { variable }: Declaration, unit: Unit): boolean {
  if (one?.kind !== 'declare') return false;
  const other = one.variable;
  return (
    elementOf(other.type) === elementOf(variable.type) &&
    other.precision === variable.precision &&
    other.qualifiers.join() === variable.qualifiers.join() &&
    !other.qualifiers.some((qualifier) => qualifier.startsWith('layout')) &&
    needsConst(other, unit) === needsConst(variable, unit)
  );
}
