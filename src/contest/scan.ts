import { type AnyNode, type ecmaVersion, parse, type Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import type * as ESTree from 'estree';

/** A use of a global, by bare name or through `window`. */
export interface GlobalUse {
  readonly name: string;
  readonly isWrite: boolean;
  /** The property taken from it, as `reload` is in `top.reload()`. */
  readonly property: string | undefined;
  readonly offset: number;
}

export interface ScannedNode {
  readonly node: AnyNode;
  /** The property that the node reads or assigns. */
  readonly property: string | undefined;
  readonly offset: number;
}

export interface Scan {
  readonly globals: GlobalUse[];
  readonly nodes: ScannedNode[];
}

const WINDOW_NAMES = new Set(['window', 'self', 'globalThis', 'frames']);
const RUNS_STRINGS = new Set(['eval', 'Function', 'setInterval', 'setTimeout']);

export function syntaxProblem(code: string, year: number): { message: string; offset: number } | undefined {
  try {
    parse(code, { ecmaVersion: year as ecmaVersion });
    return undefined;
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos: number };
    return { message: message.replace(/ \(\d+:\d+\)$/, ''), offset: pos };
  }
}

export function parseScript(code: string): Program | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', ranges: true, allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/** The text of a string, or as much as is known of how it starts. */
export function stringValue(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node?.type === 'TemplateLiteral') return node.quasis.map((part) => part.value.cooked).join('0');
  return node?.type === 'BinaryExpression' && node.operator === '+' && node.left.type === 'Literal'
    ? stringValue(node.left)
    : undefined;
}

function propertyName(node: AnyNode | undefined): string | undefined {
  if (node?.type !== 'MemberExpression') return undefined;
  return !node.computed && node.property.type === 'Identifier' ? node.property.name : stringValue(node.property);
}

/** Every node and every use of a global in a script, code in strings included. Those take their string's offset. */
export function scanScript(code: string): Scan {
  const scan: Scan = { globals: [], nodes: [] };
  const program = parseScript(code);
  if (!program) return scan;

  const scopes = analyze(program as ESTree.Program, { ecmaVersion: 2022, ignoreEval: true, fallback: 'iteration' });
  const topLevel = scopes.globalScope!;
  const isLexical = (name: string): boolean =>
    (topLevel.set.get(name)?.defs ?? []).some(
      (def) => def.type === 'ClassName' || (def.type === 'Variable' && def.parent.kind !== 'var'),
    );
  const writes = new Map<unknown, boolean>();
  for (const reference of scopes.scopes.flatMap((scope) => scope.references)) {
    const { name } = reference.identifier;
    // Inside `with` nothing is resolved, so walk up to the name's scope.
    let scope = reference.from;
    while (scope.upper && !scope.set.has(name)) scope = scope.upper;
    if (scope === topLevel && !isLexical(name)) writes.set(reference.identifier, reference.isWrite());
  }
  for (const def of topLevel.variables.flatMap((variable) => variable.defs)) {
    if (def.type === 'FunctionName') writes.set(def.name, true);
  }

  fullAncestor(program, (node, _state, ancestors) => {
    const [outer, parent] = [ancestors.at(-3), ancestors.at(-2)];
    const offset = node.start;
    scan.nodes.push({ node, offset, property: propertyName(node.type === 'AssignmentExpression' ? node.left : node) });
    if (node.type !== 'Identifier' || !writes.has(node)) return;

    const property = parent?.type === 'MemberExpression' && parent.object === node ? propertyName(parent) : undefined;
    if (property && WINDOW_NAMES.has(node.name)) {
      const isWrite = outer?.type === 'AssignmentExpression' && outer.left === parent;
      scan.globals.push({ name: property, isWrite, property: propertyName(outer), offset });
    } else {
      scan.globals.push({ name: node.name, isWrite: writes.get(node)!, property, offset });
    }

    if (RUNS_STRINGS.has(node.name) && (parent?.type === 'CallExpression' || parent?.type === 'NewExpression')) {
      const text = parent.arguments.at(node.name === 'Function' ? -1 : 0);
      // A direct `eval` sees local variables, so a write there need not be to a global.
      const seesLocals = node.name === 'eval' && ancestors.some((ancestor) => ancestor.type.includes('Function'));
      if (!text || seesLocals) return;
      const inner = scanScript(stringValue(text) ?? '');
      for (const use of inner.globals) scan.globals.push({ ...use, offset: text.start });
      for (const scanned of inner.nodes) scan.nodes.push({ ...scanned, offset: text.start });
    }
  });
  return scan;
}
