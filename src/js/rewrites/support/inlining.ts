/** Putting a function's body in the place of a call. */
import type * as ES from 'estree';
import { mix } from '../../../base/hash.ts';
import type { Unit } from '../../analysis/unit.ts';
import { assign, block, literal, mention, sequence, statement, store } from '../../tree/build.ts';
import { descendants } from '../../tree/children.ts';
import { type FunctionNode, type Node, variableOf } from '../../tree/nodes.ts';
import {
  isCallee,
  isDiscarded,
  isInLoop,
  isInParameters,
  isWithin,
  ownerOf,
  statementHolding,
} from '../../tree/position.ts';
import {
  changesMode,
  hasPlainParameters,
  isOrdinaryFunction,
  type PlainCall,
  returnsOf,
  usesLoopVariable,
} from './functions.ts';
import { canHoist, hoist } from './hoist.ts';
import { asResult, isReturn, withoutExits } from './statements.ts';

type Inlinable = FunctionNode & { body: ES.BlockStatement };

export function canInline(callee: Node, call: PlainCall, unit: Unit): callee is Inlinable {
  if (changesMode(callee, call, unit)) return false;
  if (!isOrdinaryFunction(callee) || !hasPlainParameters(callee) || isWithin(call, callee) || isInParameters(call))
    return false;
  if (call.callee !== callee && usesLoopVariable(callee)) return false;
  if (isCallee(call) && returnsOf(callee).some(({ argument }) => argument?.type === 'MemberExpression')) return false;
  if (call.parent!.type === 'ChainExpression' || isInClassHead(call)) return false;
  // In a loop, all passes would come to share the variables that the function's closures keep.
  const keepsVariables = (): boolean =>
    descendants(callee).some((node) => variableOf(node)?.home === callee && variableOf(node)!.outlivesCall);
  if (isInLoop(call) && keepsVariables()) return false;
  return asResult(callee.body.body) !== undefined || canHoist(call);
}

function isInClassHead(call: Node): boolean {
  const owner = ownerOf(call);
  for (let step = call; step !== owner; step = step.parent!) if (step.type === 'ClassExpression') return true;
  return false;
}

/** The body with its returns turned into assignments, and into jumps out of a labelled block where they must be. */
function bodyAsStatements(unit: Unit, callee: Inlinable, give: (value: ES.Expression) => ES.Statement): ES.Statement[] {
  const leave = (exit: Node | undefined): ES.Statement[] => [
    give((exit as ES.ReturnStatement | undefined)?.argument ?? literal(undefined)),
  ];
  const structured = withoutExits(callee.body.body, isReturn, leave);
  if (structured) return structured;
  const label = (): ES.Identifier => ({ type: 'Identifier', name: `end${callee.uid}` });
  for (const exit of returnsOf(callee)) unit.splice(exit, [...leave(exit), { type: 'BreakStatement', label: label() }]);
  return [{ type: 'LabeledStatement', label: label(), body: block([...callee.body.body, ...leave(undefined)]) }];
}

/** Inlines the function that is written in the callee's place. */
export function inline(unit: Unit, call: PlainCall): void {
  const callee = call.callee as Inlinable;
  const passing = (): ES.Expression[] => [
    ...callee.params.map((param, position) => ({
      ...assign(mention(variableOf(param)!), call.arguments[position] ?? literal(undefined)),
      uid: mix(param.uid!, 3),
    })),
    ...call.arguments.slice(callee.params.length),
  ];
  const owner = ownerOf(call);
  const result = asResult(callee.body.body);
  if (result) unit.replace(call, sequence([...passing(), result]));
  else {
    const isUsed = !isDiscarded(call);
    const variable = hoist(unit, call);
    const body = bodyAsStatements(unit, callee, (value) => statement(isUsed ? store(variable, value) : value));
    if (!isUsed) for (const read of [...variable.reads]) unit.replace(read, literal(0));
    unit.splice(statementHolding(call), [
      ...passing().map((part) => ({ ...statement(part), uid: part.uid! + 1 })),
      ...body,
    ]);
  }
  unit.rehome(callee, owner);
}
