/** What runs between two places in the program. */
import { childrenOf, contains, ownNodes } from '../tree/children.ts';
import { isFunction, isLogicalAssignment, isLoop, type Node, variableOf } from '../tree/nodes.ts';
import { childHolding, isRepeatedByParent, isTarget, isWithin, listHolding } from '../tree/position.ts';
import { Variable } from '../tree/variable.ts';
import { both, type Effects, effectsOf, effectsOfAll, NO_EFFECTS, ownEffects } from './effects.ts';

export interface Path {
  /** Everything that may run on the way. */
  readonly passed: Effects;
  /** The end may not be reached. */
  readonly isConditional: boolean;
  /** The end may be reached many times. */
  readonly isRepeated: boolean;
}

function isSkippedAtTimes(child: Node): boolean {
  const parent = child.parent!;
  switch (parent.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return child !== parent.test;
    case 'LogicalExpression':
      return child === parent.right;
    case 'AssignmentExpression':
      return child === parent.right && isLogicalAssignment(parent.operator);
    case 'SwitchStatement':
      return child !== parent.discriminant;
    // Control can fall into a case's body without its test having run.
    case 'SwitchCase':
      return child === parent.test;
    case 'ChainExpression':
    case 'ChoiceExpression':
      return true;
    default:
      return false;
  }
}

/** These convert each part as they come to it. */
export const convertsEarly = (node: Node): boolean =>
  node.type === 'TemplateLiteral' || node.type === 'ObjectExpression';

/** What the parent runs before it comes to this child. */
function effectsBefore(child: Node): Effects {
  const parent = child.parent!;
  if (isRepeatedByParent(child)) return effectsOf(parent);
  if (parent.type === 'IfStatement' || parent.type === 'ConditionalExpression') {
    return child === parent.test ? NO_EFFECTS : effectsOf(parent.test);
  }
  if (parent.type === 'AssignmentExpression' && child === parent.right) {
    const { left } = parent;
    if (parent.operator !== '=') return effectsOf(left);
    return left.type === 'MemberExpression' ? effectsOfAll(childrenOf(left)) : NO_EFFECTS;
  }
  if (parent.type === 'SwitchStatement' && child !== parent.discriminant) return effectsOf(parent);
  const children = childrenOf(parent);
  const earlier = effectsOfAll(children.slice(0, children.indexOf(child)));
  return convertsEarly(parent) ? both(earlier, ownEffects(parent)) : earlier;
}

/** Whether this is a function written straight into a call that runs it before returning, such as `map`. */
export const isImmediateCallback = (node: Node): boolean =>
  isFunction(node) &&
  node.parent!.type === 'CallExpression' &&
  node.known?.allocations[0]?.routine?.scheduled === false &&
  !node.known.allocations[0].escaped &&
  node.known.allocations[0].routine.sites.length === 1 &&
  node.known.allocations[0].routine.sites[0] === node.parent &&
  node.known.allocations[0].routine.calledIndirectly;

/**
 * The way from the start of `root` to the start of `node` inside it.
 * There is none into code that runs at another time or in another order than it is written.
 */
export function pathInto(root: Node, node: Node): Path | undefined {
  let passed = NO_EFFECTS;
  let isConditional = false;
  let isRepeated = false;
  for (let child = node; child !== root; child = child.parent!) {
    const parent = child.parent!;
    if (isFunction(parent)) {
      // Any other function has a `this` and `arguments` of its own.
      const isArrowBody = parent.type === 'ArrowFunctionExpression' && child === parent.body;
      if (!isArrowBody || !isImmediateCallback(parent)) return undefined;
      passed = both(passed, both(effectsOf(parent.parent!), effectsOf(parent.body)));
      isRepeated = true;
      continue;
    }
    const isOpaque =
      ['TryStatement', 'WithStatement', 'ClassBody'].includes(parent.type) || parent.type.endsWith('Pattern');
    if (isOpaque || (isLoop(parent) && isTarget(child))) return undefined;
    passed = both(passed, effectsBefore(child));
    isConditional ||= isSkippedAtTimes(child);
    isRepeated ||= isRepeatedByParent(child);
  }
  return { passed, isConditional: isConditional || isRepeated, isRepeated };
}

/** The way from the end of a step in a list to a node in a later step, which it therefore always precedes. */
export function pathBetween(step: Node, node: Node): Path | undefined {
  const list = listHolding(step);
  const holder = childHolding(node, step.parent!);
  if (!list || !holder || list.indexOf(holder) <= list.indexOf(step)) return undefined;
  const path = pathInto(holder, node);
  const between = effectsOfAll(list.slice(list.indexOf(step) + 1, list.indexOf(holder)));
  return path && { ...path, passed: both(between, path.passed) };
}

/** Everything that may be written after `first` and before `later`, provided that `first` has always run by then. */
export function writesBetween(first: Node, later: Node): bigint | undefined {
  let ancestor = first.parent!;
  while (!isWithin(later, ancestor)) ancestor = ancestor.parent!;
  const order = childrenOf(ancestor);
  const [start, end] = [first, later].map((node) => order.indexOf(childHolding(node, ancestor)!));
  const [toFirst, toLater] = [pathInto(ancestor, first), pathInto(ancestor, later)];
  if (!toFirst || !toLater || toFirst.isConditional || start >= end || order[start].type.endsWith('Pattern'))
    return undefined;
  if (ancestor.type === 'AssignmentExpression' && isTarget(later)) return undefined;
  let writes = convertsEarly(ancestor) || isLoop(ancestor) ? ownEffects(ancestor).writes : 0n;
  for (let child = first; child.parent !== ancestor; child = child.parent!) {
    const parent = child.parent!;
    const siblings = childrenOf(parent);
    // A jump out of these could skip `first` and still come to `later`.
    if (parent.type === 'LabeledStatement' || isFunction(parent)) return undefined;
    // Further out, what is declared here cannot be seen.
    if (siblings.some((sibling) => sibling.type.endsWith('Declaration'))) return undefined;
    const rest = parent.type === 'AssignmentExpression' ? siblings : siblings.slice(siblings.indexOf(child) + 1);
    writes |= ownEffects(parent).writes | effectsOfAll(rest.filter((sibling) => sibling !== child)).writes;
  }
  const between = isRepeatedByParent(order[end]) ? order.slice(start + 1) : order.slice(start + 1, end);
  const inside = isFunction(order[end]) ? toLater : pathInto(order[end], later)!;
  return writes | effectsOfAll(between).writes | inside.passed.writes;
}

/** The mention of a variable that runs last in some code. A pattern runs after what it is given, so there it is unknown. */
export function lastMention(root: Node, variable: Variable): Node | undefined {
  const nodes = ownNodes(root);
  const mentions = (node: Node): boolean => variableOf(node) === variable;
  const isInPattern = nodes.some((node) => node.type.endsWith('Pattern') && contains(node, mentions));
  return isInPattern ? undefined : nodes.findLast(mentions);
}
