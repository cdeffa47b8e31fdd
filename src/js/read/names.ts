/** Resolves every name in a freshly parsed tree. */
import { analyze, type Scope as LexicalScope, type Variable as Declared } from 'eslint-scope';
import type * as ES from 'estree';
import { childrenOf, descendants } from '../tree/children.ts';
import type { Node, Scope } from '../tree/nodes.ts';
import { isTarget } from '../tree/position.ts';

/** One thing that names refer to: a declared variable, or a global that is only used. */
export interface Binding {
  readonly name: string;
  readonly kind: 'var' | 'lexical' | 'parameter' | 'own-name' | 'undeclared';
  readonly isGlobal: boolean;
  readonly home: Scope;
  /** The node whose scope holds it. */
  readonly block: Node;
  readonly mentions: Set<ES.Identifier>;
}

function kindOf(declared: Declared): Binding['kind'] {
  const types = declared.defs.map((definition) => definition.type);
  if (types.includes('Parameter') || types.includes('CatchClause')) return 'parameter';
  if (declared.scope.type === 'function-expression-name' || declared.scope.type === 'class') return 'own-name';
  const isLexical = declared.defs.some(
    (definition) =>
      definition.type === 'ClassName' || (definition.type === 'Variable' && definition.parent.kind !== 'var'),
  );
  return isLexical || declared.scope !== declared.scope.variableScope ? 'lexical' : 'var';
}

function homeOf(scope: LexicalScope): Scope {
  const { type, block, upper } = scope;
  if (type === 'function' || type === 'global' || type === 'function-expression-name') return block as Scope;
  return homeOf(upper!);
}

export function resolveNames(root: ES.Program): Binding[] {
  for (const node of descendants(root)) for (const child of childrenOf(node)) child.parent = node;
  const options = {
    ecmaVersion: 2022,
    optimistic: true,
    ignoreEval: true,
    childVisitorKeys: { ChoiceExpression: ['options'] },
  };
  const { scopes, globalScope } = analyze(root, { ...options, fallback: () => [] });
  const bindings = new Map<Declared | string, Binding>();
  const bindingOf = (declared: Declared): Binding => {
    const { scope, name } = declared;
    // A class declaration's name is declared twice: outside it, and again inside.
    if (scope.type === 'class' && scope.block.type === 'ClassDeclaration')
      return bindingOf(scope.upper!.set.get(name) as Declared);
    if (!bindings.has(declared)) {
      const [isGlobal, home, block] = [scope.type === 'global', homeOf(scope), scope.block as Node];
      bindings.set(declared, { name, kind: kindOf(declared), isGlobal, home, block, mentions: new Set() });
    }
    return bindings.get(declared)!;
  };
  const undeclared = (name: string): Binding => {
    if (!bindings.has(name))
      bindings.set(name, { name, kind: 'undeclared', isGlobal: true, home: root, block: root, mentions: new Set() });
    return bindings.get(name)!;
  };
  for (const scope of scopes) {
    for (const declared of scope.variables)
      for (const mention of declared.identifiers) bindingOf(declared).mentions.add(mention);
    for (const { identifier, resolved } of scope.references) {
      const declared = resolved ?? globalScope!.set.get(identifier.name);
      (declared?.defs.length ? bindingOf(declared as Declared) : undeclared(identifier.name)).mentions.add(
        identifier as ES.Identifier,
      );
    }
  }
  return [...bindings.values()];
}

export const isWritten = (binding: Binding): boolean => [...binding.mentions].some(isTarget);

/** The names that a pattern declares, without any in its defaults or keys. */
export function namesIn(pattern: Node | null): ES.Identifier[] {
  if (pattern?.type === 'Identifier') return [pattern];
  if (pattern?.type === 'AssignmentPattern') return namesIn(pattern.left);
  if (pattern?.type === 'Property') return namesIn(pattern.value);
  return pattern ? childrenOf(pattern).flatMap(namesIn) : [];
}

/** The declaration in which this identifier is declared, if it is. */
export function declarationHolding(mention: Node): ES.VariableDeclaration | undefined {
  let step = mention;
  while (
    step.parent!.type.endsWith('Pattern') ||
    step.parent!.type === 'Property' ||
    step.parent!.type === 'RestElement'
  ) {
    step = step.parent!;
  }
  const declarator = step.parent!;
  return declarator.type === 'VariableDeclarator' && declarator.id === step
    ? (declarator.parent as ES.VariableDeclaration)
    : undefined;
}
