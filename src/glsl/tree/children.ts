import { mix } from '../../base/hash.ts';
import type { Expression, FunctionNode, Node } from './nodes.ts';
import type { Variable } from './variable.ts';

/** In the order that they first run. */
const CHILD_KEYS: Record<Node['kind'], readonly string[]> = {
  literal: [],
  hint: [],
  name: [],
  unary: ['operand'],
  binary: ['left', 'right'],
  update: ['target'],
  assign: ['target', 'value'],
  conditional: ['test', 'consequent', 'alternate'],
  construct: ['args'],
  builtin: ['args'],
  call: ['args'],
  swizzle: ['object'],
  field: ['object'],
  index: ['object', 'index'],
  block: ['body'],
  declare: ['value'],
  evaluate: ['expression'],
  if: ['test', 'consequent', 'alternate'],
  loop: ['start', 'test', 'body', 'update'],
  do: ['body', 'test'],
  switch: ['test', 'cases'],
  case: ['test', 'body'],
  jump: ['value'],
  function: ['body'],
};

const slotsOf = (node: Node): Record<string, Node | Node[] | undefined> =>
  node as unknown as Record<string, Node | Node[] | undefined>;

export function childrenOf(node: Node): readonly Node[] {
  const children: Node[] = [];
  for (const key of CHILD_KEYS[node.kind]) {
    const slot = slotsOf(node)[key];
    if (Array.isArray(slot)) for (const child of slot) children.push(child);
    else if (slot) children.push(slot);
  }
  return children;
}

export const operandsOf = (node: Expression): readonly Expression[] => childrenOf(node) as Expression[];

/** The node and all inside it, children first. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  for (const child of childrenOf(node)) descendants(child, found);
  found.push(node);
  return found;
}

export const contains = (node: Node, test: (node: Node) => boolean): boolean =>
  test(node) || childrenOf(node).some((child) => contains(child, test));

/** An unlinked copy of the node, with what `map` makes of each child. */
export function mapChildren<Kind extends Node>(node: Kind, map: (child: Node) => Node): Kind {
  const copy = { ...node, parent: undefined };
  for (const key of CHILD_KEYS[node.kind]) {
    const slot = slotsOf(node)[key];
    if (slot) slotsOf(copy)[key] = Array.isArray(slot) ? slot.map((child) => map(child)) : map(slot);
  }
  return copy;
}

/** Puts nodes in a child's place. Only a list takes any number of them. */
export function replaceChild(parent: Node, child: Node, next: readonly Node[]): void {
  for (const key of CHILD_KEYS[parent.kind]) {
    const slot = slotsOf(parent)[key];
    if (slot === child) slotsOf(parent)[key] = next[0];
    else if (Array.isArray(slot) && slot.includes(child)) slot.splice(slot.indexOf(child), 1, ...next);
  }
}

export interface Copying {
  /** Tells the copy's uids from the original's. */
  readonly salt?: number;
  readonly variables?: ReadonlyMap<Variable, Variable>;
  /** Nodes that give way to others, which are taken as they are. */
  readonly substitutes?: ReadonlyMap<Node, Node>;
}

/** An unlinked copy. Calls of a function that is copied too go to its copy. */
export function copyOf<Kind extends Node>(original: Kind, { salt, variables, substitutes }: Copying = {}): Kind {
  const functions = new Map<Node, FunctionNode>();
  const visit = (node: Node): Node => {
    const substitute = substitutes?.get(node);
    if (substitute) return substitute;
    const copy = mapChildren(node, visit);
    if (salt !== undefined && copy.uid !== undefined) copy.uid = mix(copy.uid, salt);
    if (copy.kind === 'name' || copy.kind === 'declare') copy.variable = variables?.get(copy.variable) ?? copy.variable;
    else if (copy.kind === 'function') functions.set(node, copy);
    else if (copy.kind === 'call') copy.callee = functions.get(copy.callee) ?? copy.callee;
    return copy;
  };
  return visit(original) as Kind;
}
