import type { RewriteInfo } from '../../text/steps.ts';
import type { Unit } from '../analysis/unit.ts';
import type { Node } from '../tree/nodes.ts';

/** Makes the change that a rewrite has proved safe at one site. */
export type Change = () => void;

export interface Rewrite extends RewriteInfo {
  /** The kinds of node that can be a site. */
  readonly on: readonly Node['type'][];
  /** It reads whole-program facts that other rewrites outdate, so it runs straight after an analysis. */
  readonly needsFreshFacts?: boolean;
  /** It changes what objects or calls there are, so the program is analysed again before any other rewrite. */
  readonly reshapes?: boolean;
  /** It moves code from one scope to another, makes new scopes, or brings in names that a `with` could capture. */
  readonly crossesScopes?: boolean;
  at(node: Node, unit: Unit): Change | undefined;
}

type NodeOf<Type extends Node['type']> = Node & { type: Type };

/** Ties the type of a site to the kinds that the rewrite lists. */
export const rewrite = <Type extends Node['type']>(
  definition: Omit<Rewrite, 'on' | 'at'> & {
    on: readonly Type[];
    at(node: NodeOf<Type>, unit: Unit): Change | undefined;
  },
): Rewrite => definition as Rewrite;

/** The change that puts `next`, if there is one, in the node's place. */
export const replacing = (unit: Unit, node: Node, next: Node | undefined | false): Change | undefined =>
  next ? () => unit.replace(node, next) : undefined;
