import type { Node } from 'estree';
import { childrenOf } from '../tree/children.ts';

export interface Survey {
  /** A unique number for each node but the identifiers: its `uid` if that will do, or one made from its place. */
  readonly ids: Map<Node, number>;
  readonly pickKeys: ReadonlySet<string>;
}

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const child of childrenOf(node)) visit(child);
  if (node.type === 'ConditionalExpression' && node.oppositeTest) visit(node.oppositeTest);
}

const nextId = (id: number): number => (Math.imul(id ^ (id >>> 13), 0x2c1b3c6d) + 0x297a2d39) >>> 2;

export function survey(tree: Node): Survey {
  const ids = new Map<Node, number>();
  const taken = new Set<number>();
  const pickKeys = new Set<string>();
  let parentId = 0;
  const visit = (node: Node): void => {
    if (node.type === 'Identifier' || ids.has(node)) return;
    let id = node.uid === undefined ? nextId(parentId) : node.uid & 0x3fffffff;
    for (let tries = 1; taken.has(id); tries++) id = nextId(id + tries);
    taken.add(id);
    ids.set(node, id);
    if (node.type === 'ChoiceExpression') pickKeys.add(node.key);
    parentId = id;
    forEachChild(node, visit);
    parentId = id;
  };
  visit(tree);
  return { ids, pickKeys };
}
