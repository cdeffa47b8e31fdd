import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { literal, sequence } from '../tree/build.ts';
import { CHILD_KEYS, childrenOf, mapChildren, slotsOf } from '../tree/children.ts';
import { isFunction, isOutside, type Node, type Scope } from '../tree/nodes.ts';
import { isCallee, isTarget, isUpdated, listHolding, passesValueTo } from '../tree/position.ts';
import { Variable } from '../tree/variable.ts';
import { Routine } from './allocation.ts';
import type { Facts } from './analyse.ts';
import type { Effects } from './effects.ts';
import { FIRST_FREE_BIT } from './locations.ts';
import type { Traits } from './traits.ts';
import { join, OBJECT, type Value } from './value.ts';

declare module 'estree' {
  interface BaseNodeWithoutComments {
    /** What the expression may evaluate to. */
    known?: Value;
    /** What the node itself does to objects and to the outside, apart from its children and calls. */
    own?: Effects;
    /** The functions that the node itself may run. */
    invokes?: Routine[];
  }
}

declare module '../tree/variable.ts' {
  interface Variable {
    /** What it may hold. A variable that no analysis has seen yet has no value. */
    known: Value | undefined;
  }
}

/** Where only its truth counts, a node may give way to one of another value, which its parents then pass on. */
function widenAbove(node: Node): void {
  const user = node.parent?.type === 'LogicalExpression' ? node.parent : passesValueTo(node);
  if (!user?.known || !node.known) return;
  user.known = join(user.known, node.known);
  widenAbove(user);
}

const isAccess = (node: Node): node is ES.MemberExpression | ES.ChainExpression =>
  node.type === 'MemberExpression' || node.type === 'ChainExpression';

/** The functions of `Math` ignore their `this`. */
const isMathFunction = (access: Node, { known }: Node): boolean =>
  access.type === 'MemberExpression' &&
  isOutside(access.object, 'Math') &&
  known?.kinds === OBJECT &&
  known.allocations.every(({ kind }) => kind === 'builtin');

/** A step as a part of a sequence, where it cannot be a statement. */
const asPart = (step: Node): Node =>
  step.type === 'ExpressionStatement' ? Object.assign(step.expression, { uid: step.expression.uid ?? step.uid }) : step;

/** A canvas that the program used to make, and that the page's markup now holds. */
export interface MarkupCanvas {
  readonly id: string;
  readonly attributes: Readonly<Record<string, string>>;
}

/** A tree in normal form. All changes go through here, so parents and the mentions of variables are always exact. */
export class Unit {
  /** The last analysis. It stays true, if less sharp, under rewrites that do not reshape. */
  facts!: Facts;
  /** Set by a change that the facts do not survive. */
  hasOutdatedFacts = true;
  /** The option taken for each hint that is no longer open. */
  picks: Readonly<Record<string, number>> = {};
  /** For numbers that were folded, arithmetic on literals that gives them, as that may be shorter than their digits. */
  formulas = new Map<number, ES.Expression>();
  canvases: readonly MarkupCanvas[] = [];
  private allVariables: Variable[] = [];
  private nextBit = FIRST_FREE_BIT;

  constructor(
    public root: ES.Program,
    readonly traits: Traits,
  ) {}

  get variables(): Variable[] {
    return this.allVariables.filter((variable) => variable.writes.length + variable.reads.length > 0);
  }

  newBit(): bigint {
    const bit = this.nextBit;
    this.nextBit <<= 1n;
    return bit;
  }

  newVariable(name: string, uid: number, home: Scope, known?: Value): Variable {
    const variable = new Variable(name, uid, home, this.newBit());
    variable.known = known;
    this.allVariables.push(variable);
    return variable;
  }

  /** Links a tree that was built or changed by other means. */
  relink(): void {
    for (const variable of this.allVariables) variable.reads.length = variable.writes.length = 0;
    for (const child of this.root.body) this.link(child, this.root, this.root, 0);
  }

  /** A copy that shares nothing with this program. It has no facts yet. */
  fork(): Unit {
    const fork = new Unit(this.root, this.traits);
    fork.root = fork.copyWith(this.root, 0, new Map());
    fork.picks = this.picks;
    fork.canvases = this.canvases;
    fork.formulas = new Map(this.formulas);
    fork.relink();
    return fork;
  }

  /** An unlinked copy, in which functions have their own variables. `salt` tells its uids from the original's. */
  copy<Kind extends Node>(node: Kind, salt: number): Kind {
    return this.copyWith(node, salt, new Map());
  }

  /** Puts a node, which may be built from the old node's parts, in the old node's place. */
  replace(old: Node, given: Node): void {
    const parent = old.parent!;
    // What was called plainly must not become a method.
    const next =
      isCallee(old) && !isAccess(old) && isAccess(given) && !isMathFunction(given, old)
        ? sequence([literal(0), given])
        : given;
    if (next !== given) given.known ??= old.known;
    this.unlink(old);
    for (const key of CHILD_KEYS[parent.type]) {
      const slot = slotsOf(parent)[key];
      if (slot === old) slotsOf(parent)[key] = next;
      else if (Array.isArray(slot) && slot.includes(old)) slot[slot.indexOf(old)] = next;
    }
    next.known ??= old.known;
    next.uid ??= old.uid;
    old.parent = undefined;
    this.link(next, parent, old, 0);
    if (next.known !== old.known) widenAbove(next);
  }

  /** Puts any number of statements, or parts of a sequence, in the place of one or of a run of `count`. */
  splice(old: Node, steps: readonly Node[], count = 1): void {
    const parent = old.parent!;
    const next = parent.type === 'SequenceExpression' ? steps.map(asPart) : steps;
    const list = listHolding(old)!;
    for (const removed of list.splice(list.indexOf(old), count, ...next)) {
      this.unlink(removed);
      removed.parent = undefined;
    }
    next.forEach((node, position) => this.link(node, parent, old, position));
    if (parent.type === 'SequenceExpression' && list.length === 1) this.replace(parent, list[0]);
  }

  /** Changes some of a node's children, keeping the node itself. */
  edit<Kind extends Node>(node: Kind, changes: Partial<Kind>): void {
    for (const child of childrenOf(node)) {
      this.unlink(child);
      child.parent = undefined;
    }
    Object.assign(node, changes);
    childrenOf(node).forEach((child, position) => this.link(child, node, node, position));
  }

  /** Whether the node is still part of the program. */
  holds(node: Node): boolean {
    let step = node;
    while (step.parent) step = step.parent;
    return step === this.root;
  }

  /** Gives the variables of one function to another, when its code moves there. */
  rehome(from: Scope, to: Scope): void {
    for (const variable of this.allVariables) if (variable.home === from) variable.home = to;
  }

  private link(node: Node, parent: Node, source: Node, position: number): void {
    node.parent = parent;
    node.origin ??= source.origin;
    node.uid ??= mix(source.uid!, position * 64 + node.type.length);
    if (node.type === 'Identifier') {
      if (!node.variable) return;
      const written = isTarget(node);
      if (written) node.variable.writes.push(node);
      if (!written || isUpdated(node)) node.variable.reads.push(node);
      return;
    }
    let childPosition = 0;
    for (const child of childrenOf(node)) this.link(child, node, node, childPosition++);
  }

  private unlink(node: Node): void {
    if (node.type === 'Identifier' && node.variable) {
      for (const list of [node.variable.reads, node.variable.writes]) {
        if (list.includes(node)) list.splice(list.indexOf(node), 1);
      }
    }
    for (const child of childrenOf(node)) {
      this.unlink(child);
      child.parent = undefined;
    }
  }

  private copyWith<Kind extends Node>(node: Kind, salt: number, copies: Map<Scope | Variable, Scope | Variable>): Kind {
    const salted = (uid: number): number => (salt === 0 ? uid : mix(uid, salt));
    const copyChild = (child: Node): Node => this.copyWith(child, salt, copies);
    let copy: Kind;
    if (isFunction(node) || node.type === 'Program') {
      // The copy must exist before its body does, as the home of the variables in there.
      copy = { ...node };
      copies.set(node, copy as Scope);
      Object.assign(copy, mapChildren(node, copyChild));
    } else copy = mapChildren(node, copyChild);
    if (node.uid !== undefined) copy.uid = salted(node.uid);
    copy.parent = undefined;
    if (copy.type === 'Identifier' && copy.variable && copies.has(copy.variable.home)) {
      const original = copy.variable;
      if (!copies.has(original)) {
        const twin = this.newVariable(original.name, salted(original.uid), copies.get(original.home) as Scope);
        twin.outlivesCall = original.outlivesCall;
        twin.wasGlobal = original.wasGlobal;
        twin.startsUnset = original.startsUnset;
        copies.set(original, twin);
      }
      copy.variable = copies.get(original) as Variable;
    }
    return copy;
  }
}
