/** What the syntax alone tells about a program. */
import type * as ES from 'estree';
import { contains, descendants } from '../tree/children.ts';
import { isAccessor, isFunction, isOutside, keyOf, type Node } from '../tree/nodes.ts';
import { isKey, isTarget, thisOwnerOf } from '../tree/position.ts';
import type { Job } from '../types.ts';
import { canLowerClass } from './class-fields.ts';
import { declarationHolding, type Binding } from './names.ts';
import type { Setting } from './setting.ts';
import { hasStrictDirective } from './timer-strings.ts';

export const WINDOW_NAMES = ['window', 'self', 'globalThis', 'top', 'parent', 'frames'];
const CONVERSION_KEYS = ['valueOf', 'toString', 'toPrimitive'];
const TRAP_NAMES = ['Proxy', 'defineProperty', 'defineProperties', '__defineGetter__', '__defineSetter__'];
const LOCKING_NAMES = ['freeze', 'seal', 'preventExtensions', 'defineProperty', 'defineProperties'];

/** Whether this `this` is that of a method or a constructor, and so is an ordinary object. */
export function isMethodThis(node: Node): boolean {
  const holder = thisOwnerOf(node).parent;
  if (holder?.type === 'AssignmentExpression') {
    const { left } = holder;
    return left.type === 'MemberExpression' && !WINDOW_NAMES.some((name) => isOutside(left.object, name));
  }
  return holder?.type === 'Property' || holder?.type === 'MethodDefinition' || isInClassField(node);
}

function isInClassField(node: Node): boolean {
  const owner = thisOwnerOf(node);
  for (let step = node; step !== owner; step = step.parent!) if (step.type === 'ClassBody') return true;
  return false;
}

function definedKey(node: Node): string | undefined {
  if (node.type === 'Property' || node.type === 'MethodDefinition' || node.type === 'PropertyDefinition') {
    return keyOf(node) ?? (node.key.type === 'MemberExpression' ? keyOf(node.key) : undefined);
  }
  return node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression' ? keyOf(node.left) : undefined;
}

/** A sloppy function declared in a block is also visible outside it, by rules that no analysis here follows. */
function leaksFromBlock(binding: Binding, bindings: readonly Binding[]): boolean {
  const declaration = [...binding.mentions].find(
    (mention) => mention.parent!.type === 'FunctionDeclaration' && mention.parent!.id === mention,
  );
  return (
    binding.kind === 'lexical' &&
    declaration !== undefined &&
    bindings.some((other) => other !== binding && other.name === binding.name)
  );
}

/** Whether the name does not behave like one plain variable. */
function isIrregular({ kind, home, mentions }: Binding): boolean {
  const targets = [...mentions].filter(isTarget);
  if (targets.length < 2) return false;
  // Setting these is ignored or throws.
  if (kind === 'own-name' || targets.some((target) => declarationHolding(target)?.kind === 'const')) return true;
  // A closure in a default sees the parameter, and not a `var` of the same name.
  const hasClosureDefault = isFunction(home) && home.params.some((param) => contains(param, isFunction));
  return kind === 'parameter' && hasClosureDefault && targets.some(declarationHolding);
}

function isUnsupported(node: Node, root: ES.Program): boolean {
  if (node.type === 'FunctionDeclaration')
    return node.parent!.type !== 'BlockStatement' && node.parent!.type !== 'Program';
  if (node.type === 'VariableDeclaration') return !['var', 'let', 'const'].includes(node.kind);
  if (node.type === 'ClassBody') return !canLowerClass(node, root);
  if (node.type === 'ForInStatement')
    return node.left.type === 'VariableDeclaration' && Boolean(node.left.declarations[0].init);
  return node.type === 'ImportExpression' || node.type === 'MetaProperty';
}

export function survey(root: ES.Program, bindings: readonly Binding[], request: Job): Setting {
  const nodes = descendants(root);
  const isScript = request.kind === 'script';
  const names = new Set(nodes.flatMap((node) => (node.type === 'Identifier' ? [node.name] : [])));
  const uses = (name: string): boolean =>
    bindings.some((binding) => binding.kind === 'undeclared' && binding.name === name);
  const catches = nodes.some((node) => node.type === 'TryStatement');
  const hasAccessors = nodes.some(isAccessor);
  const handlesErrors = ['catch', 'then', 'finally', 'allSettled', 'onerror'].some((name) => names.has(name));
  const isTopStrict = !isScript || hasStrictDirective(root.body);
  const reliesOnMode =
    uses('arguments') ||
    uses('eval') ||
    (catches && (hasAccessors || LOCKING_NAMES.some((name) => names.has(name)))) ||
    nodes.some((node) => node.type === 'ThisExpression' && thisOwnerOf(node) !== root && !isMethodThis(node));
  const hasStrictFunction = nodes.some(
    (node) => isFunction(node) && node.body.type === 'BlockStatement' && hasStrictDirective(node.body.body),
  );
  return {
    shimGlobals: request.shimGlobals,
    ecmaVersion: request.ecmaVersion,
    speedGuard: request.speedGuard,
    isScript,
    frozen:
      nodes.some((node) => isUnsupported(node, root)) ||
      bindings.some(isIrregular) ||
      uses('eval') ||
      (!isTopStrict &&
        ((hasStrictFunction && reliesOnMode) || bindings.some((binding) => leaksFromBlock(binding, bindings)))),
    hasFixedScopes: false,
    reservedNames: new Set(Object.keys(request.shimGlobals)),
    overwritten: new Set(),
    shadowingNames: new Set(),
    watchesGlobals: false,
    strict: isTopStrict && reliesOnMode,
    catches,
    exceptionsMatter: isScript || catches || (handlesErrors && nodes.some((node) => node.type === 'ThrowStatement')),
    coercionsRunCode: nodes.some((node) => CONVERSION_KEYS.includes(definedKey(node)!)),
    accessorsRunCode: TRAP_NAMES.some((name) => names.has(name)),
    suspends: nodes.some((node) => isFunction(node) && (node.async || node.generator)),
    usesArguments: uses('arguments'),
    usesBigInt: contains(
      root,
      (node) =>
        'bigint' in node ||
        (node.type === 'Identifier' && node.name.includes('Big') && (isKey(node) || uses(node.name))),
    ),
  };
}
