/** Putting a variable's value in the places that read it. */
import { isConstant } from '../../analysis/constants.ts';
import { commute, effectsOf, isPure } from '../../analysis/effects.ts';
import { findLiveness } from '../../analysis/liveness.ts';
import { type Path, pathBetween } from '../../analysis/order.ts';
import { fitAll } from '../../analysis/precision.ts';
import type { Unit } from '../../analysis/unit.ts';
import { copyOf } from '../../tree/children.ts';
import { type Declaration, definitionIn, type Expression, type Name, type Statement } from '../../tree/nodes.ts';
import { isLoopHead, isStep, stepIn, stepsAfter, useOf } from '../../tree/position.ts';
import type { Change } from '../rewrite.ts';

export interface Reach {
  readonly step: Statement;
  readonly value: Expression;
  /** All the reads that can see the value. They can see no other. */
  readonly reads: ReadonlyMap<Name, Path>;
}

/** Where the value that a statement gives a local variable goes, if that is clear and to at most `most` reads. */
export function reachOf(step: Statement, unit: Unit, most: number = Infinity): Reach | undefined {
  const definition = isStep(step) ? definitionIn(step) : undefined;
  if (!definition || !unit.isLocal(definition.variable)) return undefined;
  const { variable, value } = definition;
  const uses = unit.usesOf(variable);
  const later = stepsAfter(step);
  const placeOf = (mention: Name): number => later.indexOf(stepIn(step.parent!, mention)!);
  const last = uses.writes.map(placeOf).find((place) => place >= 0) ?? later.length;
  const near = uses.reads.filter((read) => placeOf(read) >= 0 && placeOf(read) <= last && useOf(read) === 'read');
  if (near.filter((read) => placeOf(read) < last).length > most) return undefined;
  const paths = near.map((read) => [read, pathBetween(step, read, unit)!] as const);
  const reads = new Map(paths.filter(([, { passed }]) => !passed.writes.has(variable)));
  if (reads.size === 0 || reads.size > most) return undefined;
  const isOnly = step.kind === 'declare' && reads.size === uses.mentions.length;
  const isSeenElsewhere =
    !isOnly && (variable.isConst || findLiveness(variable, unit, [...reads.keys()]).after.has(step));
  return isSeenElsewhere ? undefined : { step, value, reads };
}

function substituting(step: Statement, value: Expression, reads: readonly Name[], unit: Unit): Change | undefined {
  if (!fitAll(new Map(reads.map((read) => [read, value])), unit)) return undefined;
  return () => {
    const isStillUsed = step.kind === 'declare' && unit.usesOf(step.variable).mentions.length > reads.length;
    if (isStillUsed) step.value = undefined;
    else unit.replace(step);
    reads.forEach((read, position) => unit.replace(read, position === 0 ? value : copyOf(value, { salt: read.uid })));
  };
}

/** The change that has each read work the value out for itself, if all would get the same. */
export function propagating({ step, value, reads }: Reach, unit: Unit): Change | undefined {
  const effects = effectsOf(value, unit);
  const paths = [...reads.values()];
  const runsOnce = paths.length === 1 && !paths[0].isConditional && !paths[0].isRepeated;
  const isFree = isPure(value, unit) && (!effects.isGuarded || paths.every(({ isConditional }) => !isConditional));
  if (!(runsOnce || isFree) || !paths.every(({ passed }) => commute(effects, passed))) return undefined;
  return substituting(step, value, [...reads.keys()], unit);
}

/** Whether a declaration, local or global, gives its variable a constant that it keeps. */
export function declaresConstant(node: Declaration, unit: Unit): boolean {
  const { writes, reads } = unit.usesOf(node.variable);
  return writes.length === 0 && reads.length > 0 && !!node.value && isConstant(node.value) && !isLoopHead(node.parent!);
}

/** The change that puts such a constant wherever its variable is read. */
export const spreading = (node: Declaration, unit: Unit): Change | undefined =>
  substituting(node, node.value!, unit.usesOf(node.variable).reads, unit);
