import { mix } from '../../base/hash.ts';
import { isConstant } from '../analysis/constants.ts';
import { commute, effectsOf, effectsOfAll, isPure } from '../analysis/effects.ts';
import { pathWithin } from '../analysis/order.ts';
import { fitAll, precisionInPlace } from '../analysis/precision.ts';
import type { Unit } from '../analysis/unit.ts';
import { declare, name } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import { type Expression, isExpression, type Node, rootOf, type Statement } from '../tree/nodes.ts';
import { closest, functionOf, isStep, isWithin, siblingsOf, stepIn, useOf } from '../tree/position.ts';
import { isSame } from '../tree/same.ts';
import { type Precision, precisionKeyOf } from '../tree/types.ts';
import { privateVariable } from '../tree/variable.ts';
import { type Change, rewrite } from './rewrite.ts';
import { lengthOf } from './support/length.ts';

/** What a variable costs besides its value, once its declaration has joined another. */
const OVERHEAD = 3;

/** For each expression in a function that has equals, all of them. */
function findRepeats(_root: Node, unit: Unit): Map<Node, Expression[]> {
  const byLength = new Map<string, Expression[][]>();
  for (const node of unit.nodes) {
    if (!isExpression(node) || !node.type.base || !functionOf(node) || lengthOf(node) < 3) continue;
    if (rootOf(node).kind === 'name' && useOf(rootOf(node)) !== 'read') continue;
    const key = node.kind + lengthOf(node);
    const sets = byLength.get(key) ?? byLength.set(key, []).get(key)!;
    const set = sets.find(([first]) => isSame(first, node));
    if (set) set.push(node);
    else sets.push([node]);
  }
  return new Map(
    [...byLength.values()].flat().flatMap((set) => (set.length > 1 ? set.map((node) => [node, set]) : [])),
  );
}

/** Whether a copy has the value that it would have just before `first`, a statement of a block around it. */
function isReached(copy: Expression, first: Statement, unit: Unit): boolean {
  const step = stepIn(first.parent!, copy);
  const siblings = siblingsOf(first);
  if (!step || siblings.indexOf(step) < siblings.indexOf(first)) return false;
  const { passed, isConditional } = pathWithin(step, copy, unit);
  passed.add(effectsOfAll(siblings.slice(siblings.indexOf(first), siblings.indexOf(step)), unit));
  const effects = effectsOf(copy, unit);
  return commute(effects, passed) && !(effects.isGuarded && isConditional);
}

/** The statement that holds one node, in the innermost block that holds the other too. */
const stepAbove = (node: Node, other: Node): Statement =>
  closest(node, (step) => isStep(step) && isWithin(other, step.parent)) as Statement;

function sharing(copies: readonly Expression[], before: Statement, unit: Unit): Change | undefined {
  const [first] = copies;
  if ((copies.length - 1) * lengthOf(first) <= copies.length + OVERHEAD) return undefined;
  const { type, uid, origin } = first;
  const key = precisionKeyOf(type);
  const precision = (
    key ? Math.max(...copies.map(precisionInPlace), unit.traits.defaults.get(key) ?? 0) : 0
  ) as Precision;
  if (key && !precision) return undefined;
  const variable = {
    ...privateVariable({ name: 'shared', uid: mix(uid!, 1), origin: origin!, type, precision }),
    isConst: isConstant(first),
  };
  if (!fitAll(new Map(copies.map((copy) => [copy, name(variable)])), unit)) return undefined;
  return () => {
    for (const copy of copies) unit.replace(copy, { ...name(variable), uid: mix(copy.uid!, 2) });
    unit.insertBefore(before, declare(variable, first));
  };
}

/**
 * `iResolution.x / iResolution.y + iResolution` → `vec2 r = iResolution; r.x / r.y + r`
 *
 * Safe when the expression has no effect, and what it reads stays the same from the new declaration to each copy.
 * Constants are shared between functions too.
 */
export const shareExpression = rewrite({
  name: 'share-expression',
  stage: 'shape',
  oneAtATime: true,
  on: ['literal', 'name', 'unary', 'binary', 'construct', 'builtin', 'call', 'swizzle', 'field', 'index'],
  at(node, unit) {
    const repeats = unit.fact(findRepeats, unit.root).get(node);
    if (!repeats || !isPure(node, unit)) return undefined;
    const owner = functionOf(node)!;
    const isClosed = isConstant(node) && !contains(node, (part) => part.kind === 'name' && unit.isLocal(part.variable));
    if (isClosed && repeats.some((copy) => functionOf(copy) !== owner))
      return node === repeats[0]
        ? sharing(
            repeats,
            unit.root.body.find(({ kind }) => kind === 'function')!,
            unit,
          )
        : undefined;
    const own = repeats.filter((copy) => isWithin(copy, owner));
    const position = own.indexOf(node);
    // Only the first of the copies that have one value is a site.
    if (position > 0 && isReached(node, stepAbove(own[position - 1], node), unit)) return undefined;
    const first = [stepAbove(node, own.at(-1)!), stepAbove(node, node)].find((step) => isReached(node, step, unit));
    return (
      first &&
      sharing(
        own.slice(position).filter((copy) => isReached(copy, first, unit)),
        first,
        unit,
      )
    );
  },
});
