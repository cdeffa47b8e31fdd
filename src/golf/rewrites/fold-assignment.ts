import type * as ES from 'estree';
import { commute, effectsOf, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { pathBetween, pathInto } from '../analysis/order.ts';
import { NUMBERS, isOnly } from '../analysis/value.ts';
import { contains, ownNodes } from '../tree/children.ts';
import { isFunction, isPlainAssignment, isPrimitiveLiteral, variableOf, type Node } from '../tree/nodes.ts';
import { isKey, isTarget, listHolding, stepOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { rewrite, type Change } from './rewrite.ts';
import { sameTree } from './support/same.ts';
import { isFixedName } from './support/substitution.ts';

/** How many steps ahead a place to fold into is looked for. */
const REACH = 8;

/** Moves a step into the first later place that `isWanted` picks and that it can reach. */
function foldInto(node: ES.Expression, program: Program, isWanted: (place: Node) => boolean): Change | undefined {
  const step = stepOf(node);
  if (!step || (program.setting.hasFixedScopes && contains(node, isFixedName))) return undefined;
  const list = listHolding(step)!;
  const effects = effectsOf(node);
  const place = list
    .slice(list.indexOf(step) + 1, list.indexOf(step) + 1 + REACH)
    .flatMap((later) => (isFunction(later) ? [] : ownNodes(later)))
    .filter((later) => isWanted(later) && !isTarget(later) && !isKey(later) && !(later.parent!.type === 'UnaryExpression' && later.parent!.operator === 'delete'))
    .find((later) => {
      const path = pathBetween(step, later);
      return path && !path.isConditional && !(path.passed.writes & CONTROL) && commute(effects, path.passed);
    });
  return place && (() => {
    program.splice(step, []);
    program.replace(place, node);
  });
}

/**
 * `x = roll(); draw(x, x)` → `draw(x = roll(), x)`, `t++; sin(t)` → `sin(++t)`
 *
 * Safe when that read always comes, exactly once, and the assignment can wait until then.
 */
export const foldAssignment = rewrite({
  name: 'fold-assignment',
  stage: 'polish',
  on: ['AssignmentExpression', 'UpdateExpression'],
  at(node, program) {
    const variable = variableOf(node.type === 'UpdateExpression' ? node.argument : node.left);
    const change = variable && foldInto(node, program, (place) => variableOf(place) === variable);
    return change && (() => {
      if (node.type === 'UpdateExpression') Object.assign(node, { prefix: true, known: undefined });
      change();
    });
  },
});

/**
 * `x = 0; y = 0` → `y = x = 0`, `a.width = 480; image(480)` → `image(a.width = 480)`
 *
 * Safe under the same conditions, as an assignment's value is what it was given.
 */
export const chainAssignment = rewrite({
  name: 'chain-assignment',
  stage: 'polish',
  on: ['AssignmentExpression'],
  at(node, program) {
    let value: Node = node;
    while (isPlainAssignment(value)) value = value.right;
    const isConstant = isPrimitiveLiteral(value) || (value.type === 'ChoiceExpression' && value.options.every(isPrimitiveLiteral));
    return isConstant ? foldInto(node, program, (place) => sameTree(place, value)) : undefined;
  },
});

/**
 * `draw(t); t++` → `draw(t++)`
 *
 * Safe when `t` is a number, and the step can come before all that lies between.
 */
export const foldStep = rewrite({
  name: 'fold-step',
  stage: 'polish',
  on: ['UpdateExpression'],
  at(node, program) {
    const variable = variableOf(node.argument);
    const step = variable && isOnly(valueOf(node.argument), NUMBERS) ? stepOf(node) : undefined;
    const before = step && listHolding(step)![listHolding(step)!.indexOf(step) - 1];
    if (before?.type !== 'ExpressionStatement') return undefined;
    const read = ownNodes(before).findLast((place) => variableOf(place) === variable);
    const path = read && !isTarget(read) && pathInto(before, read);
    const isSeenByCalls = ownNodes(before).some((place) => place.invokes?.some(({ effects }) => (effects.reads | effects.writes) & variable!.bit));
    if (!path || path.isConditional || isSeenByCalls || effectsOf(before).writes & (CONTROL | variable!.bit)) return undefined;
    return () => {
      program.splice(step!, []);
      program.replace(read, { ...node, prefix: false, known: undefined });
    };
  },
});
