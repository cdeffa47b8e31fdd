import { mix } from '../../base/hash.ts';
import { childrenOf, copyOf, descendants, replaceChild } from '../tree/children.ts';
import type { Block, Call, Declaration, FunctionNode, Name, Node, Statement } from '../tree/nodes.ts';
import { functionOf, isGlobal, siblingsOf, useOf } from '../tree/position.ts';
import { isParameter, type Variable } from '../tree/variable.ts';
import type { Traits } from './traits.ts';

/** Where a variable is used. Each list is in the order of the text. */
export interface Uses {
  /** Its declaration, or the function of a parameter. */
  home: Declaration | FunctionNode | undefined;
  readonly mentions: Name[];
  readonly reads: Name[];
  /** They may write a part only. A declaration's value is not among them. */
  readonly writes: Name[];
}

/** One shader in normal form. After any change, `relink` makes its parents, uses and facts right again. */
export class Unit {
  /** The option taken for each hint that is no longer open. */
  picks: Readonly<Record<string, number>> = {};
  private uses = new Map<Variable, Uses>();
  private calls = new Map<FunctionNode, Call[]>();
  private facts = new Map<unknown, Map<unknown, unknown>>();

  constructor(
    /** The global variables, and then the functions. */
    readonly root: Block,
    readonly traits: Traits,
  ) {
    this.relink();
  }

  fork(): Unit {
    return Object.assign(new Unit(copyOf(this.root), this.traits), { picks: this.picks });
  }

  relink(): void {
    [this.uses, this.calls, this.facts] = [new Map(), new Map(), new Map()];
    this.link(this.root);
  }

  usesOf(variable: Variable): Uses {
    let uses = this.uses.get(variable);
    if (!uses) this.uses.set(variable, (uses = { home: undefined, mentions: [], reads: [], writes: [] }));
    return uses;
  }

  callsOf(callee: FunctionNode): readonly Call[] {
    return this.calls.get(callee) ?? [];
  }

  /** Whether the variable lives for one call of a function. */
  isLocal(variable: Variable): boolean {
    const { home } = this.usesOf(variable);
    return home !== undefined && (isParameter(variable) || !isGlobal(home));
  }

  ownerOf(variable: Variable): FunctionNode | undefined {
    const { home } = this.usesOf(variable);
    return home && functionOf(home);
  }

  /** Works out a fact about a subject, once until the next change. */
  fact<Subject, Fact>(find: (subject: Subject, unit: Unit) => Fact, subject: Subject): Fact {
    const known = this.facts.get(find) ?? this.facts.set(find, new Map()).get(find)!;
    if (!known.has(subject)) known.set(subject, find(subject, this));
    return known.get(subject) as Fact;
  }

  /** Every node, children first. */
  get nodes(): readonly Node[] {
    return this.fact(allNodes, this.root);
  }

  /** Puts nodes, which may be built from the old node's parts, in its place. */
  replace(old: Node, ...next: Node[]): void {
    next.forEach((node, position) => {
      node.uid ??= mix(old.uid!, position);
      node.origin ??= old.origin;
    });
    const parent = old.parent!;
    replaceChild(parent, old, next);
    old.parent = undefined;
    for (const node of next) node.parent = parent;
  }

  insertBefore(statement: Statement, ...others: Statement[]): void {
    this.replace(statement, ...others, statement);
  }

  insertAfter(statement: Statement, ...others: Statement[]): void {
    this.replace(statement, statement, ...others);
  }

  /** Takes out and gives the statements that follow one in its block. */
  cutAfter(statement: Statement): Statement[] {
    const siblings = siblingsOf(statement);
    return siblings.splice(siblings.indexOf(statement) + 1);
  }

  /** Has every mention of one variable, and its declaration, name another. */
  rename(old: Variable, next: Variable): void {
    const { home, mentions } = this.usesOf(old);
    for (const mention of mentions) Object.assign(mention, { variable: next, type: next.type });
    if (home?.kind === 'declare') home.variable = next;
    else if (home) home.parameters = home.parameters.map((parameter) => (parameter === old ? next : parameter));
  }

  /** Whether the node is still part of the shader. */
  holds(node: Node): boolean {
    let step = node;
    while (step.parent && childrenOf(step.parent).includes(step)) step = step.parent;
    return step === this.root;
  }

  private link(node: Node): void {
    if (node.kind === 'name') {
      const { mentions, reads, writes } = this.usesOf(node.variable);
      const use = useOf(node);
      mentions.push(node);
      if (use === 'read' || use === 'update') reads.push(node);
      if (use !== 'read') writes.push(node);
      return;
    }
    if (node.kind === 'declare') this.usesOf(node.variable).home = node;
    else if (node.kind === 'function') for (const parameter of node.parameters) this.usesOf(parameter).home = node;
    else if (node.kind === 'call') this.calls.set(node.callee, [...this.callsOf(node.callee), node]);
    let position = 0;
    for (const child of childrenOf(node)) {
      child.parent = node;
      child.origin ??= node.origin;
      child.uid ??= mix(node.uid!, 64 * position + child.kind.length);
      position++;
      this.link(child);
    }
  }
}

const allNodes = (root: Block): Node[] => descendants(root);
