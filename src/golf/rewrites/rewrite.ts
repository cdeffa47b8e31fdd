import type { Node } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';

/** Makes the change that a rewrite has proved safe at one site. */
export type Change = () => void;

export interface Rewrite {
  readonly name: string;
  /**
   * - `tidy`: applied wherever it can be, after every other change.
   * - `shape`: the search tries it, at one site or at all, and tidies up before it scores.
   * - `polish`: tried once the shape is settled, as it gets in the way of the others.
   */
  readonly stage: 'tidy' | 'shape' | 'polish';
  /** The kinds of node that can be a site. */
  readonly on: readonly Node['type'][];
  /** It reads whole-program facts that other rewrites outdate, so it runs straight after an analysis. */
  readonly needsFreshFacts?: boolean;
  /** It changes what objects or calls there are, so the program is analysed again before any other rewrite. */
  readonly reshapes?: boolean;
  /** It moves code from one scope to another, makes new scopes, or brings in names that a `with` could capture. */
  readonly crossesScopes?: boolean;
  /** Its sites are alternatives or undo one another, so applying all of them makes no sense. */
  readonly oneAtATime?: boolean;
  at(node: Node, program: Program): Change | undefined;
}

type NodeOf<Type extends Node['type']> = Node & { type: Type };

/** Ties the type of a site to the kinds that the rewrite lists. */
export const rewrite = <Type extends Node['type']>(
  definition: Omit<Rewrite, 'on' | 'at'> & {
    on: readonly Type[];
    at(node: NodeOf<Type>, program: Program): Change | undefined;
  },
): Rewrite => definition as Rewrite;

/** The change that puts `next`, if there is one, in the node's place. */
export const replacing = (program: Program, node: Node, next: Node | undefined | false): Change | undefined =>
  next ? () => program.replace(node, next) : undefined;
