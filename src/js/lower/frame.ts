/** A program with a frame hook, as the body that its venue calls for every frame. */
import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { CONTEXT_KEYS } from '../analysis/context-keys.ts';
import type { Unit } from '../analysis/unit.ts';
import { arrow, block, branch, call, logical, member, mention, outsideName, statement, unary } from '../tree/build.ts';
import { ownNodes } from '../tree/children.ts';
import { FRAME_HOLDER, frameOf, TIME, timeOf } from '../tree/frame.ts';
import { type FunctionNode, isOutside, keyOf, statementsOf } from '../tree/nodes.ts';
import type { Variable } from '../tree/variable.ts';
import { needsDeclaration, type Place } from './placement.ts';

export const frameHolder = (): ES.MemberExpression => member(outsideName(FRAME_HOLDER[0]), FRAME_HOLDER[1]);

/** The frame's function, if its statements can be the entry's own: the set-up must leave nothing but globals. */
export function openFrameOf(unit: Unit, places: ReadonlyMap<Variable, Place>): FunctionNode | undefined {
  const { root, traits } = unit;
  const frame = frameOf(root);
  if (!frame || traits.strict) return undefined;
  const declares =
    root.body.some((step) => step.type.endsWith('Declaration')) ||
    ownNodes(root).some((node) => node.type === 'VariableDeclaration' && node.kind === 'var') ||
    unit.variables.some((variable) => variable.home === root && needsDeclaration(places.get(variable)));
  // A fixed name in the frame could capture one in the set-up.
  const mayCapture = (traits.frozen || traits.hasFixedScopes) && root.body.length > 1;
  return declares || mayCapture ? undefined : frame;
}

/** `if (!t) set-up`, and then the frame's statements. */
export function statementsOfFrame(frame: FunctionNode, setUp: ES.Statement[]): ES.Statement[] {
  if (setUp.length === 0) return statementsOf(frame.body);
  const time = timeOf(frame);
  const uid = mix(frame.uid!, 80);
  const isFirst = { ...unary('!', time ? mention(time) : outsideName(TIME)), uid: uid + 1 };
  isFirst.argument.parent = isFirst;
  return [{ ...branch(isFirst, setUp), uid, origin: setUp[0].origin, parent: frame.body }, ...statementsOf(frame.body)];
}

/** The bare name that stands for this member of the context, inside the frame's `with`. */
export function openedMember(frame: FunctionNode | undefined, node: ES.MemberExpression): ES.Identifier | undefined {
  const isOpened = frame?.openedName && !node.computed && !node.optional && isOutside(node.object, frame.openedName);
  return isOpened && CONTEXT_KEYS.has(keyOf(node)!) ? { ...outsideName(keyOf(node)!), origin: node.origin } : undefined;
}

export const inOpenedScope = ({ openedName, uid }: FunctionNode, drafted: ES.Statement[]): ES.Statement[] =>
  openedName ? [{ type: 'WithStatement', object: outsideName(openedName), body: block(drafted), uid }] : drafted;

/** Runs a whole drafted program once, in a scope of its own, and then the function that it left in the holder. */
export const enclosedFrame = (statements: ES.Statement[]): ES.Statement[] => [
  statement(logical(outsideName(TIME), '||', call(arrow([], statements), []))),
  statement(call(frameHolder(), [outsideName(TIME)])),
];
