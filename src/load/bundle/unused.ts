import type { AnyNode, Identifier, VariableDeclaration } from 'acorn';
import type { Variable } from 'eslint-scope';
import type { Span } from '../../base/span.ts';
import { Constants } from './constants.ts';
import type { Edit } from './edits.ts';
import { Inertness } from './inert.ts';
import type { Syntax } from './syntax.ts';

/** The code of a bundle that provably does nothing. */
export interface Unused {
  /** What to put in the place of each part, in order. No text is longer than its part. */
  readonly removals: readonly Edit[];
  has(node: Span): boolean;
}

const replacing = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

/** The branch that a constant rules out, as in `if (DEBUG) …`. */
function branchNotTaken(node: AnyNode, constants: Constants): AnyNode | null | undefined {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') {
    const test = constants.valueOf(node.test);
    return test === undefined ? undefined : test ? node.alternate : node.consequent;
  }
  if (node.type !== 'LogicalExpression') return undefined;
  const left = constants.valueOf(node.left);
  return left !== undefined && node.operator !== (left ? '&&' : '||') ? node.right : undefined;
}

function deadBranches(syntax: Syntax, constants: Constants): AnyNode[] {
  const hoisted = syntax.nodes.filter((node) => node.type === 'VariableDeclaration' && node.kind === 'var');
  return syntax.nodes
    .flatMap((node) => branchNotTaken(node, constants) ?? [])
    .filter((branch) => !hoisted.some(({ start, end }) => branch.start <= start && end <= branch.end));
}

/** The top-level declarations that do nothing but give a name its value. */
function inertDeclarations(syntax: Syntax, inertness: Inertness): Map<AnyNode, Identifier> {
  const found = new Map<AnyNode, Identifier>();
  for (const statement of syntax.tree.body) {
    if (statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration') {
      if (inertness.isInert(statement)) found.set(statement, statement.id);
    } else if (statement.type === 'VariableDeclaration') {
      for (const declarator of statement.declarations) {
        const { id, init } = declarator;
        if (id.type === 'Identifier' && (!init || inertness.isInert(init))) found.set(declarator, id);
      }
    }
  }
  return found;
}

/** The declarations that no code which may run leads to. A name that is only assigned counts as used. */
function unreached(syntax: Syntax, declarations: Map<AnyNode, Identifier>, branches: Set<AnyNode>): Set<AnyNode> {
  const mentionsIn = new Map<AnyNode | undefined, Set<Variable>>();
  for (const variable of syntax.topScope.variables) {
    for (const { identifier } of variable.references) {
      const path = syntax.pathTo(identifier as Identifier);
      if (path.some((node) => branches.has(node))) continue;
      const holder = path.find((node) => declarations.has(node));
      mentionsIn.set(holder, (mentionsIn.get(holder) ?? new Set()).add(variable));
    }
  }
  const rest = new Set(declarations.keys());
  const used = mentionsIn.get(undefined) ?? new Set();
  for (const { defs } of used) {
    for (const { node } of defs) {
      if (rest.delete(node)) for (const variable of mentionsIn.get(node) ?? []) used.add(variable);
    }
  }
  return rest;
}

function withoutDeclarators(statement: VariableDeclaration, dead: ReadonlySet<AnyNode>): Edit[] {
  const { declarations } = statement;
  const lastKept = declarations.findLastIndex((declarator) => !dead.has(declarator));
  if (lastKept < 0) return [replacing(statement, ';')];
  // Each takes one comma with it.
  return declarations.flatMap((declarator, index) => {
    if (!dead.has(declarator)) return [];
    return index < lastKept
      ? { start: declarator.start, end: declarations[index + 1].start, text: '' }
      : { start: declarations[index - 1].end, end: declarator.end, text: '' };
  });
}

function removalsIn(syntax: Syntax): Edit[] {
  const constants = new Constants(syntax);
  const branches = deadBranches(syntax, constants);
  const dead = unreached(syntax, inertDeclarations(syntax, new Inertness(syntax, constants)), new Set(branches));
  const all = [
    ...branches.map((branch) => replacing(branch, /(Statement|Declaration)$/.test(branch.type) ? ';' : '0')),
    ...syntax.tree.body.flatMap((statement) => {
      if (statement.type === 'VariableDeclaration') return withoutDeclarators(statement, dead);
      const isDirective = statement.type === 'ExpressionStatement' && statement.expression.type === 'Literal';
      return isDirective || dead.has(statement) ? replacing(statement, ';') : [];
    }),
  ];
  const outermost: Edit[] = [];
  for (const removal of all.sort((one, other) => one.start - other.start || other.end - one.end)) {
    if (removal.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(removal);
  }
  return outermost;
}

/**
 * Finds the top-level declarations that nothing uses, and the branches that a constant rules out. It trusts no
 * annotation, and leaves all that needs more thought to the optimiser.
 */
export function findUnused(syntax: Syntax): Unused {
  const removals = syntax.callsEval ? [] : removalsIn(syntax);
  return { removals, has: (node) => removals.some(({ start, end }) => start <= node.start && node.end <= end) };
}
