import type { AnyNode, Identifier, MemberExpression, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze, type Variable } from 'eslint-scope';

/** A parsed bundle that can be walked upwards and from names to their variables. */
export class Syntax {
  /** Every node, children before parents. */
  readonly nodes: AnyNode[] = [];
  private readonly parents = new Map<AnyNode, AnyNode>();
  private readonly variables = new Map<unknown, Variable>();

  constructor(readonly tree: Program) {
    fullAncestor(tree, (node, _, path) => {
      this.nodes.push(node);
      if (path.length > 1) this.parents.set(node, path.at(-2)!);
    });
    for (const scope of analyze(tree as never, { ecmaVersion: 2022, sourceType: 'module' }).scopes) {
      for (const variable of scope.variables) {
        for (const name of variable.identifiers) this.variables.set(name, variable);
        for (const { identifier } of variable.references) this.variables.set(identifier, variable);
      }
    }
  }

  parentOf(node: AnyNode): AnyNode | undefined {
    return this.parents.get(node);
  }

  /** From the program down to `node`. */
  pathTo(node: AnyNode): AnyNode[] {
    const parent = this.parentOf(node);
    return parent ? [...this.pathTo(parent), node] : [node];
  }

  /** Undefined for a global. */
  variableOf(name: Identifier): Variable | undefined {
    return this.variables.get(name);
  }

  /** Each mention of the variable that `name` declares or refers to, apart from its declaration. */
  usesOf(name: Identifier): Identifier[] {
    const references = this.variableOf(name)?.references ?? [];
    return references.filter(({ init }) => !init).map(({ identifier }) => identifier as Identifier);
  }

  /** The `use.key` around `use`, if that only reads the key. */
  plainRead(use: AnyNode): MemberExpression | undefined {
    const member = this.parentOf(use);
    if (member?.type !== 'MemberExpression' || member.object !== use || keyOf(member) === undefined) return undefined;
    return this.isOnlyRead(member) ? member : undefined;
  }

  private isOnlyRead(node: AnyNode): boolean {
    const parent = this.parentOf(node)!;
    switch (parent.type) {
      case 'AssignmentExpression':
      case 'AssignmentPattern':
      case 'ForInStatement':
      case 'ForOfStatement':
        return parent.left !== node;
      case 'CallExpression':
        return parent.callee !== node;
      case 'UnaryExpression':
        return parent.operator !== 'delete';
      case 'ChainExpression':
        return this.isOnlyRead(parent);
      default:
        return !['UpdateExpression', 'ArrayPattern', 'ObjectPattern', 'RestElement'].includes(parent.type);
    }
  }
}

/** The key of `object.key` or `object['key']`. */
export function keyOf(member: MemberExpression): string | undefined {
  const { computed, property } = member;
  if (computed) return property.type === 'Literal' ? String(property.value) : undefined;
  return property.type === 'Identifier' ? property.name : undefined;
}
