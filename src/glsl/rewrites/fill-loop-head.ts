import { mayJoin } from '../analysis/joining.ts';
import type { Unit } from '../analysis/unit.ts';
import { contains } from '../tree/children.ts';
import { isLoop, type Loop, type Statement } from '../tree/nodes.ts';
import { closest, isStep, isWithin, stepsBefore } from '../tree/position.ts';
import { type Change, rewrite } from './rewrite.ts';
import { expressionsIn } from './support/statements.ts';

/** The declarations just before the loop and those in its start become one list, on the side where all are in scope. */
function joinStart(node: Loop, unit: Unit): Change | undefined {
  const before = stepsBefore(node);
  const [own] = node.start.body;
  const model = own ?? before.at(-1);
  if (model?.kind !== 'declare') {
    if (own || !model || !expressionsIn([model])) return undefined;
    return () => {
      unit.replace(model);
      node.start.body.push(model);
    };
  }
  const run = before.slice(before.findLastIndex((other) => !mayJoin(other, model, unit)) + 1);
  const isOwn = (step: Statement): boolean =>
    step.kind === 'declare' &&
    unit.usesOf(step.variable).mentions.every((mention) => [node, ...run].some((outer) => isWithin(mention, outer)));
  if (run.length === 0 || [...run, model].some((step) => step.kind === 'declare' && step.variable.isConst))
    return undefined;
  if (!run.every(isOwn)) return own && (() => unit.insertBefore(node, ...node.start.body.splice(0)));
  return () => {
    for (const step of run) unit.replace(step);
    node.start.body.unshift(...run);
  };
}

/** The expressions that end the body move to the update, which leaves it one statement with no braces. */
function fillUpdate(node: Loop): Change | undefined {
  const { body, update } = node;
  const [first, ...rest] = body.body;
  const continues = contains(
    body,
    (inner) => inner.kind === 'jump' && inner.word === 'continue' && closest(inner, isLoop) === node,
  );
  if (rest.length === 0 || first.kind === 'declare' || continues || !expressionsIn([...rest, ...update.body]))
    return undefined;
  return () => void update.body.unshift(...body.body.splice(1));
}

/**
 * `float t = 0.; for (float i = 0.; …; i++) { if (c) break; t += i; }` → `for (float t = 0., i = 0.; …; t += i, i++) if (c) break;`
 *
 * Only in GLSL ES 3.0, as WebGL 1 allows one form of loop. Safe when no `continue` would skip what moves.
 */
export const fillLoopHead = rewrite({
  name: 'fill-loop-head',
  stage: 'polish',
  on: ['loop'],
  at: (node, unit) =>
    unit.traits.isFirstVersion || !isStep(node) ? undefined : [joinStart(node, unit), fillUpdate(node)],
});
