import type { RewriteInfo } from '../../text/steps.ts';
import { fitsPlaceOf } from '../analysis/precision.ts';
import type { Unit } from '../analysis/unit.ts';
import type { Expression, Node, NodeOf } from '../tree/nodes.ts';

/** Makes the change that a rewrite has proved safe at one site. */
export type Change = () => void;

export interface Rewrite extends RewriteInfo {
  /** The kinds of node that can be a site. */
  readonly on: readonly Node['kind'][];
  /** Several changes are alternatives, the likeliest first. Any of them may be missing. */
  at(node: Node, unit: Unit): Change | readonly (Change | undefined)[] | undefined;
}

/** Ties the type of a site to the kinds that the rewrite lists. */
export const rewrite = <Kind extends Node['kind']>(
  definition: Omit<Rewrite, 'on' | 'at'> & {
    on: readonly Kind[];
    at(node: NodeOf<Kind>, unit: Unit): ReturnType<Rewrite['at']>;
  },
): Rewrite => definition as Rewrite;

/** The change that puts `next` in an expression's place, if there is one and it fits there. */
export const replacing = (unit: Unit, node: Expression, next: Expression | undefined | false): Change | undefined =>
  next && next.type === node.type && fitsPlaceOf(node, next, unit) ? () => unit.replace(node, next) : undefined;
