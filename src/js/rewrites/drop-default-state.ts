import type * as ES from 'estree';
import { words } from '../analysis/builtins.ts';
import { effectsOf } from '../analysis/effects.ts';
import { CONTROL, DRAWING } from '../analysis/locations.ts';
import type { Unit } from '../analysis/unit.ts';
import { contains } from '../tree/children.ts';
import { frameOf } from '../tree/frame.ts';
import {
  type Constant,
  isLogicalAssignment,
  isPrimitiveLiteral,
  keyOf,
  type Node,
  statementsOf,
  stringOf,
} from '../tree/nodes.ts';
import { isCallee, isTarget, listHolding, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { opaqueChannels } from './support/colour-parts.ts';
import {
  contextKey,
  contextMethod,
  isContextAccess,
  type PageCanvas,
  pageCanvasOf,
  PATH_METHODS,
  storeTo,
  usesAny,
} from './support/page-canvas.ts';

const DEFAULTS: ReadonlyMap<string, Constant> = new Map<string, Constant>([
  ['lineWidth', 1],
  ['globalAlpha', 1],
  ['lineCap', 'butt'],
  ['lineJoin', 'miter'],
  ['textAlign', 'start'],
  ['textBaseline', 'alphabetic'],
  ['globalCompositeOperation', 'source-over'],
]);

function isDefault(key: string, value: Node | undefined): boolean {
  if (!value || !isPrimitiveLiteral(value)) return false;
  if (key === 'fillStyle' || key === 'strokeStyle') return opaqueChannels(stringOf(value) ?? '')?.join() === '0,0,0';
  return DEFAULTS.has(key) && DEFAULTS.get(key) === value.value;
}

/** Whether a step may use one of these keys of the context, itself or through a call. */
const mayUse = (step: Node, isKey: (key: string) => boolean, unit: Unit): boolean =>
  contains(
    step,
    (node) =>
      (isContextAccess(node, unit) && isKey(contextKey(node, unit)!)) ||
      (node.invokes?.some(({ effects }) => (effects.reads | effects.writes) & DRAWING) ?? false),
  );

/** Whether the step resets the canvas, as a whole or in an argument that is sure to be evaluated. */
function resets(step: Node, { resets: all }: PageCanvas, unit: Unit): boolean {
  const made = step.type === 'ExpressionStatement' ? step.expression : step;
  const args = made.type === 'CallExpression' && !made.optional ? made.arguments : [];
  const reset = [made, ...args].find((part) => all.includes(part));
  if (!reset || (reset.type === 'AssignmentExpression' && isLogicalAssignment(reset.operator))) return false;
  const usedFirst = reset === made && made.type === 'AssignmentExpression' ? [made.right] : args;
  return !usedFirst.some((part) => mayUse(part, () => true, unit));
}

/** Whether an earlier step in the same list resets the canvas, and none since then uses one of these keys. */
function isFreshAt(step: Node, isKey: (key: string) => boolean, canvas: PageCanvas, unit: Unit): boolean {
  const list = listHolding(step)!;
  for (const earlier of list.slice(0, list.indexOf(step)).reverse()) {
    if (mayUse(earlier, isKey, unit)) return false;
    if (resets(earlier, canvas, unit)) return true;
  }
  return false;
}

/** Whether the step ends the frame, and the next frame resets the canvas before anything can use the context. */
function isBeforeReset(step: Node, canvas: PageCanvas, unit: Unit): boolean {
  const frame = frameOf(unit.root);
  const steps: Node[] = statementsOf(frame?.body);
  const runsBetween = [...unit.facts.routines.values()].some(
    ({ node, scheduled, allocation }) => node !== frame && (scheduled || allocation?.escaped),
  );
  const first = steps.findIndex((each) => resets(each, canvas, unit));
  const isIdle = (each: Node): boolean => !mayUse(each, () => true, unit) && !(effectsOf(each).writes & CONTROL);
  const isSetUpIdle = unit.root.body.slice(0, -1).every((each) => !mayUse(each, () => true, unit));
  return steps.at(-1) === step && !runsBetween && isSetUpIdle && first >= 0 && steps.slice(0, first).every(isIdle);
}

function isNeedless(node: ES.AssignmentExpression | ES.CallExpression, step: Node, unit: Unit): boolean {
  const method = contextMethod(node, unit);
  const key = node.type === 'AssignmentExpression' ? contextKey(node.left, unit) : undefined;
  const isCandidate =
    node.type === 'AssignmentExpression'
      ? key !== undefined && node.operator === '=' && isDefault(key, node.right)
      : node.arguments.length === 0 && ['beginPath', 'save', 'restore'].includes(method!);
  const canvas = isCandidate && pageCanvasOf(unit);
  if (!canvas) return false;
  if (method === 'save') return !usesAny(canvas, words('restore'));
  if (method === 'restore') return isBeforeReset(step, canvas, unit);
  if (method === 'beginPath') return isFreshAt(step, (used) => PATH_METHODS.has(used), canvas, unit);
  const changes = (access: ES.MemberExpression): boolean =>
    keyOf(access) === key && !isCallee(access) && isTarget(access) && !isDefault(key!, storeTo(access)?.right);
  return !canvas.accesses.some(changes) || isFreshAt(step, (used) => used === key, canvas, unit);
}

/**
 * `c.width = 1920; x.beginPath(); x.fillStyle = "#000"` → `c.width = 1920`, in a dweet
 *
 * Safe when the context is in that state already. A `restore()` may go if a reset comes next, and then its `save()`.
 */
export const dropDefaultState = rewrite({
  name: 'drop-default-state',
  stage: 'tidy',
  needsFreshFacts: true,
  on: ['AssignmentExpression', 'CallExpression'],
  at(node, unit) {
    const step = unit.traits.canvasSize && stepOf(node);
    return step && isNeedless(node, step, unit) ? () => unit.splice(step, []) : undefined;
  },
});
