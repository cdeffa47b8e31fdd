import type * as ES from 'estree';
import type { Allocation } from '../analysis/allocation.ts';
import { effectsOf, effectsOfAll, valueOf } from '../analysis/effects.ts';
import { FRESH } from '../analysis/locations.ts';
import type { Unit } from '../analysis/unit.ts';
import { FOREIGN, type Value } from '../analysis/value.ts';
import { type FunctionNode, isFunction, type Node, statementsOf, variableOf } from '../tree/nodes.ts';
import { definitionOf, isConstant, isWithin } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { frameAfter, startFrameWith } from './support/set-up.ts';

const isAnonymous = ({ compared, mutated, routine }: Allocation): boolean =>
  !compared && !mutated && !routine?.scheduled;

/** Whether nothing can tell the value, or any part of it, from a copy. A closure could hold state of its own. */
function isPlainData({ kinds, allocations }: Value, seen = new Set<Allocation>()): boolean {
  return (
    !(kinds & FOREIGN) &&
    allocations.every((allocation) => {
      if (allocation.kind === 'literal' || allocation.kind === 'builtin' || seen.has(allocation)) return true;
      seen.add(allocation);
      const isData = allocation.kind === 'array' || allocation.kind === 'record';
      return isData && isAnonymous(allocation) && isPlainData(allocation.contents.known!, seen);
    })
  );
}

function isSameEachTime(value: Node, unit: Unit): boolean {
  if (isFunction(value)) return valueOf(value).allocations.length > 0 && valueOf(value).allocations.every(isAnonymous);
  const { reads, writes } = effectsOf(value);
  let changing = reads & ~FRESH;
  for (const variable of unit.variables)
    if (variable.home === unit.root && isConstant(variable)) changing &= ~variable.bit;
  for (const { mutated, bits } of unit.facts.allocations)
    if (!mutated) for (const bit of bits.values()) changing &= ~bit;
  return writes === 0n && changing === 0n && isPlainData(valueOf(value));
}

/** Makes the frame the home of the variables that it sets, once, before any use. */
function adopt(frame: FunctionNode, unit: Unit): void {
  const steps = statementsOf(frame.body);
  for (const variable of unit.variables) {
    const [write, ...others] = variable.writes;
    const position = steps.findIndex(
      (step) => step.type === 'ExpressionStatement' && step.expression === write?.parent,
    );
    if (variable.home !== unit.root || variable.startsUnset || others.length > 0 || position < 0) continue;
    const isReadFirst = effectsOfAll(steps.slice(0, position + 1)).reads & variable.bit;
    // A timer of an earlier frame would go on reading that frame's value.
    const value = (write.parent as ES.AssignmentExpression).right;
    if (
      !isReadFirst &&
      isFunction(value) &&
      variable.reads.every((read) => isWithin(read, frame)) &&
      isOnlyEntry(frame, unit)
    )
      variable.home = frame;
  }
}

const isOnlyEntry = (frame: FunctionNode, { facts }: Unit): boolean =>
  [...facts.routines.values()].every(
    ({ node, scheduled, allocation }) => node === frame || !(scheduled || allocation?.escaped),
  );

/**
 * `wave = (i) => …; eachFrame((t) => { … })` → `eachFrame((t) => { wave = (i) => …; … })`, in a dweet
 *
 * Safe when the value is a function, or data that never changes, and nothing can tell one copy of it from another.
 */
export const repeatSetUp = rewrite({
  name: 'repeat-set-up',
  stage: 'shape',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const frame = definitionOf(variableOf(node.left)) === node ? frameAfter(node, unit) : undefined;
    if (!frame || !isSameEachTime(node.right, unit)) return undefined;
    return () => {
      const step = node.parent as ES.Statement;
      unit.splice(step, []);
      startFrameWith(unit, frame, [step]);
      adopt(frame, unit);
    };
  },
});
