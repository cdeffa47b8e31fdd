import type { AnyNode, Identifier } from 'acorn';
import type { Scope, Variable } from 'eslint-scope';
import { isLogicalAssignment } from '../../js/tree/nodes.ts';
import { isFunction } from '../function-names.ts';
import type { Edit } from './edits.ts';
import type { SourcePlaces } from './source-places.ts';
import type { Syntax } from './syntax.ts';
import type { Unused } from './unused.ts';

/** The variables that rollup gave another name, each with the author's. */
export type Renamed = ReadonlyMap<Variable, string>;

/** The `name` of a function that is exported as the default and has none of its own. */
const DEFAULT = 'default';

function mentionsOf({ identifiers, references }: Variable): Identifier[] {
  return [...new Set([...identifiers, ...references.map(({ identifier }) => identifier)])] as Identifier[];
}

function authorsName(variable: Variable, places: SourcePlaces): string | undefined {
  const { name, scope, identifiers } = variable;
  const [declared] = identifiers as Identifier[];
  if (!declared) return undefined;
  const replaced = (name.includes('$') ? mentionsOf(variable) : [])
    .map(({ start }) => places.replacedName(start))
    .find((other) => other !== undefined && name.startsWith(`${other}$`));
  if (replaced !== undefined) return replaced;
  const place = scope.type === 'module' ? places.at(declared.start) : undefined;
  const line = place && places.sources.get(place.file)?.split('\n')[place.line - 1];
  return line?.includes('export default') && !line.startsWith(name, place!.column) ? DEFAULT : undefined;
}

export function findRenamed(syntax: Syntax, places: SourcePlaces): Renamed {
  return new Map(
    syntax.scopes
      .flatMap(({ variables }) => variables)
      .flatMap((variable) => {
        const name = authorsName(variable, places);
        return name === undefined ? [] : [[variable, name] as const];
      }),
  );
}

/**
 * The variables that can have their names back, because only unused code was in the way. Recipes know code by its
 * names, so these must not depend on what else a library holds.
 */
export function restorable(renamed: Renamed, syntax: Syntax, unused: Unused): Renamed {
  const restored = new Map<Variable, string>();
  const isUsed = (name: unknown): boolean => !unused.has(name as Identifier);
  const holds = (scope: Scope, name: string): boolean =>
    scope.variables.some((other) => (restored.get(other) ?? other.name) === name && other.identifiers.some(isUsed));
  const isHiddenFrom = (scope: Scope, name: string): boolean =>
    holds(scope, name) || (scope !== syntax.topScope && isHiddenFrom(scope.upper!, name));
  // Rollup lets the last module choose first.
  for (const [variable, name] of [...renamed].toReversed()) {
    if (variable.scope !== syntax.topScope || name === DEFAULT || !variable.identifiers.some(isUsed)) continue;
    const isTaken =
      holds(syntax.topScope, name) ||
      syntax.topScope.through.some(({ identifier }) => identifier.name === name && isUsed(identifier)) ||
      variable.references.some(({ identifier, from }) => isUsed(identifier) && isHiddenFrom(from, name));
    if (!isTaken) restored.set(variable, name);
  }
  return restored;
}

export function renamingEdits(names: Renamed): Edit[] {
  return [...names].flatMap(([variable, text]) => mentionsOf(variable).map(({ start, end }) => ({ start, end, text })));
}

/** The function or class that takes its `name` from this mention of a variable. */
function namedAfter(mention: Identifier, parent: AnyNode | undefined): AnyNode | undefined {
  const isTarget =
    (parent?.type === 'AssignmentPattern' ||
      (parent?.type === 'AssignmentExpression' && (parent.operator === '=' || isLogicalAssignment(parent.operator)))) &&
    parent.left === mention;
  const value = isTarget ? parent.right : parent?.type === 'VariableDeclarator' && parent.id === mention && parent.init;
  if (!value || !(isFunction(value) || value.type === 'ClassExpression')) return undefined;
  return 'id' in value && value.id ? undefined : value;
}

function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

function nameEditsAt(mention: Identifier, name: string, syntax: Syntax): Edit[] {
  const parent = syntax.parentOf(mention);
  const key = JSON.stringify(name);
  const [before, after] = ['Object.defineProperty(', `, 'name', { value: ${key} })`];
  const value = namedAfter(mention, parent);
  if (value) return [insertion(value.start, `({ ${key}: `), insertion(value.end, ` })[${key}]`)];
  if (!parent || !('id' in parent) || parent.id !== mention) return [];
  switch (parent.type) {
    case 'FunctionDeclaration': {
      // A function can be called from anywhere in its block.
      const holder = syntax.parentOf(parent)!;
      const first = holder.type === 'Program' || holder.type === 'BlockStatement' ? holder.body[0] : parent;
      return [insertion(first.start, `${before}${mention.name}${after}; `)];
    }
    case 'FunctionExpression':
      return [insertion(parent.start, `(${before}`), insertion(parent.end, `${after})`)];
    case 'ClassDeclaration':
      return [insertion(parent.end, ` ${before}${mention.name}${after};`)];
    default:
      return [];
  }
}

/** Gives each function that stays renamed the `name` that it had. */
export function functionNameEdits(renamed: Renamed, syntax: Syntax, unused: Unused): Edit[] {
  // Inner functions come first, since one may end where the function around it does.
  return [...renamed]
    .flatMap(([variable, name]) => mentionsOf(variable).map((mention) => ({ mention, name })))
    .filter(({ mention }) => !unused.has(mention))
    .sort((one, other) => other.mention.start - one.mention.start)
    .flatMap(({ mention, name }) => nameEditsAt(mention, name, syntax));
}
