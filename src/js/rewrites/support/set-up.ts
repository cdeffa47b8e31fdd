/** Moving a step of the set-up to the start of the frame. */
import type * as ES from 'estree';
import { commute, effectsOf, effectsOfAll } from '../../analysis/effects.ts';
import { CONTROL } from '../../analysis/locations.ts';
import type { Unit } from '../../analysis/unit.ts';
import { frameOf } from '../../tree/frame.ts';
import { type FunctionNode, type Node, statementsOf } from '../../tree/nodes.ts';

/** The frame, if this expression is a step of the set-up that could just as well be its last. */
export function frameAfter(node: Node, { root, traits }: Unit): FunctionNode | undefined {
  const step = node.parent!;
  const frame = step.type === 'ExpressionStatement' && step.parent === root ? frameOf(root) : undefined;
  if (!frame || traits.strict || traits.watchesGlobals) return undefined;
  const later = effectsOfAll(root.body.slice(root.body.indexOf(step as ES.Statement) + 1, -1));
  // If the rest of the set-up throws, nothing is left to tell the difference.
  return commute(effectsOf(node), { ...later, writes: later.writes & ~CONTROL }) ? frame : undefined;
}

export function startFrameWith(unit: Unit, frame: FunctionNode, steps: readonly ES.Statement[]): void {
  unit.edit(frame.body as ES.BlockStatement, { body: [...steps, ...statementsOf(frame.body)] });
}
