import type { AnyNode, Class, MethodDefinition } from 'acorn';
import type * as ES from 'estree';
import { isSuperStatement } from '../../js/tree/nodes.ts';
import type { Edit } from './edits.ts';
import { keyOf, type Syntax } from './syntax.ts';

/** The ways to list an object's keys, or to put a setter where none is written. */
const REFLECTIVE_GLOBALS = new Set(['Object', 'JSON', 'Reflect', 'Proxy', 'URLSearchParams', 'globalThis', 'eval']);
const REFLECTIVE_KEYS = new Set(['prototype', '__proto__', 'constructor', '__defineSetter__']);

function reflects(node: AnyNode, syntax: Syntax): boolean {
  if (node.type === 'Identifier') return REFLECTIVE_GLOBALS.has(node.name) && !syntax.variableOf(node);
  if (node.type === 'MemberExpression') return REFLECTIVE_KEYS.has(keyOf(node)!);
  return node.type === 'ForInStatement';
}

function constructorOf({ body }: Class): MethodDefinition['value'] | undefined {
  return body.body.find((member): member is MethodDefinition => 'kind' in member && member.kind === 'constructor')
    ?.value;
}

/** The key of a statement that is `this.key = value`. */
function storeOf(statement: AnyNode): { key: string | undefined; value: AnyNode } | undefined {
  const store = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  if (store?.type !== 'AssignmentExpression' || store.operator !== '=') return undefined;
  const { left, right } = store;
  const isOwn = left.type === 'MemberExpression' && left.object.type === 'ThisExpression';
  return isOwn ? { key: keyOf(left), value: right } : undefined;
}

/** Whether every ancestor is a class of the program, so that all its setters can be seen. */
function hasKnownAncestors({ superClass, start }: Class, syntax: Syntax): boolean {
  if (!superClass) return true;
  const parent = superClass.type === 'Identifier' ? syntax.classOf(superClass) : undefined;
  if (!parent || parent.start >= start) return false;
  const made = constructorOf(parent);
  const returnsAnother = made && syntax.within(made).some((node) => node.type === 'ReturnStatement' && node.argument);
  return !returnsAnother && hasKnownAncestors(parent, syntax);
}

/** The keys that a constructor sets before any code can look at the new object. */
function keysSetAtOnce(made: Class, syntax: Syntax): Set<string | undefined> {
  const keys = new Set<string | undefined>();
  const constructor = constructorOf(made);
  if (!constructor || !hasKnownAncestors(made, syntax)) return keys;
  // A parent's constructor may have handed the object out, so that any code at all can look at it.
  const isBlind = (value: AnyNode): boolean =>
    made.superClass
      ? ['Identifier', 'Literal'].includes(value.type)
      : !syntax.within(value).some(({ type }) => type === 'ThisExpression' || type === 'Super');
  const initialisers = made.body.body.flatMap((member) =>
    member.type === 'PropertyDefinition' && !member.static ? (member.value ?? []) : [],
  );
  if (!initialisers.every(isBlind) || !(made.superClass || constructor.params.every(isBlind))) return keys;
  const statements = constructor.body.body;
  const first = made.superClass ? (statements as ES.Statement[]).findIndex(isSuperStatement) + 1 : 0;
  if (
    made.superClass &&
    syntax.within(constructor).filter((node) => node.type === 'CallExpression' && node.callee.type === 'Super')
      .length !== 1
  )
    return keys;
  for (const statement of statements.slice(first)) {
    const store = storeOf(statement);
    if (!store || store.key === undefined || !isBlind(store.value)) break;
    keys.add(store.key);
  }
  return keys;
}

/**
 * `class Dot { x; constructor(x) { this.x = x } }` loses its `x;`, which TypeScript writes for every parameter property.
 * That changes only the order of the keys, so it is done only in a program that cannot list them.
 */
export function dropDeclaredFields(syntax: Syntax): Edit[] {
  const accessors = syntax.nodes.filter(
    (node): node is MethodDefinition =>
      node.type === 'MethodDefinition' && (node.kind === 'get' || node.kind === 'set'),
  );
  if (syntax.nodes.some((node) => reflects(node, syntax))) return [];
  const mayBeAccessor = (name: string): boolean =>
    accessors.some(
      ({ computed, key }) => computed || (key.type === 'Literal' ? key.value : 'name' in key && key.name) === name,
    );
  const classes = syntax.nodes.filter((node) => node.type === 'ClassDeclaration' || node.type === 'ClassExpression');
  return classes.flatMap((made) => {
    const keys = keysSetAtOnce(made, syntax);
    return made.body.body.flatMap((member) => {
      if (member.type !== 'PropertyDefinition' || member.static || member.computed || member.value) return [];
      const isNeedless =
        member.key.type === 'Identifier' && keys.has(member.key.name) && !mayBeAccessor(member.key.name);
      return isNeedless ? { start: member.start, end: member.end, text: ';' } : [];
    });
  });
}
