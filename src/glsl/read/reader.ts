import type { AstNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { hashText, mix } from '../../base/hash.ts';
import { valueOf } from '../analysis/constants.ts';
import type { Expression, Node } from '../tree/nodes.ts';
import type { Type } from '../tree/types.ts';
import type { Variable } from '../tree/variable.ts';
import { type Meaning, Scope } from './scopes.ts';
import type { Syntax } from './syntax.ts';
import { Unreadable } from './unreadable.ts';

/** What the functions that turn the parser's nodes into ours share. */
export class Reader {
  scope = new Scope();
  readonly structs: Type[] = [];
  /** The values of `const` variables. */
  readonly constants = new Map<Variable, Expression>();
  /** A hash of the function being read. */
  container: number;
  private readonly counts = new Map<number, number>();

  constructor(
    readonly syntax: Syntax,
    /** Gives the offset in the optimiser's input for one in the text, or -1 in the page's own GLSL. */
    readonly originAt: (offset: number) => number,
    /** The keys of hints that must keep their first value. */
    readonly pinned: Set<string>,
    readonly salt: number,
  ) {
    this.container = salt;
  }

  textOf(node: AstNode): string {
    return this.syntax.tokenOf(node).text;
  }

  originOf(node: AstNode): number {
    return this.originAt(this.syntax.tokenOf(node).offset);
  }

  fail(clause: string, node: AstNode): never {
    throw new Unreadable(clause, this.syntax.tokenOf(node).offset);
  }

  /** From the function, the label and the place among those with that label there. */
  uidFor(label: string): number {
    const kind = mix(this.container, hashText(label));
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
    return mix(kind, this.counts.get(kind)!);
  }

  place<Made extends Node>(made: Made, source: AstNode): Made {
    made.uid ??= this.uidFor(made.kind);
    made.origin ??= this.originOf(source);
    return made;
  }

  define(identifier: AstNode, meaning: Meaning): void {
    const name = this.textOf(identifier);
    if (this.scope.names.has(name)) this.fail(`"${name}" is declared twice`, identifier);
    this.scope.names.set(name, meaning);
  }

  within<Result>(read: () => Result): Result {
    this.scope = new Scope(this.scope);
    const result = read();
    this.scope = this.scope.outer!;
    return result;
  }

  /** A number that the text's meaning depends on, so a hint in it keeps its first value. */
  numberIn(expression: Expression): number | undefined {
    const lookUp = (node: Expression): readonly number[] | undefined => {
      if (node.kind === 'hint') return this.pinned.add(node.key) && [node.options[0]];
      const value = node.kind === 'name' ? this.constants.get(node.variable) : undefined;
      return value && valueOf(value, lookUp);
    };
    return valueOf(expression, lookUp)?.[0];
  }
}
