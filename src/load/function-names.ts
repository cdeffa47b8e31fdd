import type { AnyNode, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';

/** What a dweet's default export is imported as. Rollup gives that name to one that has none. */
export const DEFAULT_EXPORT = '$kilogolfDefault';

/** Rollup tells equal names from different modules apart with a suffix: `draw$1`. */
function sourceName(name: string): string {
  return name === DEFAULT_EXPORT ? 'default' : name.replace(/(?<=.)\$\d+$/, '');
}

function nameOf(node: AnyNode | null | undefined): string | undefined {
  switch (node?.type) {
    case 'Identifier':
      return sourceName(node.name);
    case 'PrivateIdentifier':
      return `#${node.name}`;
    case 'Literal':
      return String(node.value);
    case 'MemberExpression':
      return node.computed ? undefined : nameOf(node.property);
    default:
      return undefined;
  }
}

/** The name that the last node of `path` has, or is given by what holds it. */
export function givenName(path: readonly AnyNode[]): string | undefined {
  const node = path.at(-1)!;
  const parent = path.at(-2);
  if ('id' in node && node.id) return nameOf(node.id);
  switch (parent?.type) {
    case 'VariableDeclarator':
      return nameOf(parent.id);
    case 'AssignmentExpression':
      return nameOf(parent.left);
    case 'Property':
      return nameOf(parent.key);
    case 'MethodDefinition':
    case 'PropertyDefinition': {
      // The member and the class body lie between this node and its class.
      const owner = givenName(path.slice(0, -3));
      return [owner, nameOf(parent.key)].filter(Boolean).join('.');
    }
    default:
      return undefined;
  }
}

export function isFunction(node: AnyNode): boolean {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node.type);
}

/** Finds the innermost named function around an offset. A nameless callback counts as part of the one that holds it. */
export function functionFinder(tree: Program): (offset: number) => string | undefined {
  const innerFirst: { name: string; start: number; end: number }[] = [];
  fullAncestor(tree, (node, _, path) => {
    const name = isFunction(node) && givenName(path);
    if (!name) return;
    const parent = path.at(-2)!;
    const startsAtItsName = ['VariableDeclarator', 'MethodDefinition', 'Property'].includes(parent.type);
    innerFirst.push({ name, start: (startsAtItsName ? parent : node).start, end: node.end });
  });
  return (offset) => innerFirst.find(({ start, end }) => start <= offset && offset < end)?.name;
}
