import type * as ES from 'estree';
import { valueOf } from '../analysis/effects.ts';
import { findMember, type Thing } from '../analysis/thing.ts';
import { NULLISH, OBJECT } from '../analysis/value.ts';
import { arrow, assign, call, member, mention, record, returning, spread, statement, store } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import { mix } from '../tree/hash.ts';
import { keyOf, variableOf, type Node } from '../tree/nodes.ts';
import {
  definitionOf,
  isCallee,
  isChainLink,
  isInLoop,
  isInParameters,
  isTarget,
  ownerOf,
  stepOf,
  thisOwnerOf,
} from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import type { Variable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';
import { returnsOf } from './support/functions.ts';

const rootOf = (made: Thing): Thing => (made.superclass ? rootOf(made.superclass) : made);
const methodsOf = (made: Thing): ES.MethodDefinition[] =>
  (made.node as ES.ClassExpression).body.body as ES.MethodDefinition[];
const nameOf = (made: Thing): Variable | undefined => variableOf((made.node!.parent as ES.AssignmentExpression).left);
const isSuperCall = (node: Node): boolean =>
  node.type === 'ExpressionStatement' &&
  node.expression.type === 'CallExpression' &&
  node.expression.callee.type === 'Super';
const thisNodes = (method: ES.FunctionExpression): Node[] =>
  descendants(method).filter(
    (node) => (node.type === 'ThisExpression' || node.type === 'Super') && thisOwnerOf(node) === method,
  );

/** A use of a method or getter, with the functions that it may come to. */
interface Use {
  readonly site: ES.MemberExpression;
  readonly targets: ReadonlySet<Thing>;
  readonly isGetter: boolean;
}

function isPlainClass(made: Thing, family: readonly Thing[], program: Program): boolean {
  const node = made.node as ES.ClassExpression;
  const name =
    node.type === 'ClassExpression' && !node.id && node.parent!.type === 'AssignmentExpression'
      ? nameOf(made)
      : undefined;
  if (
    !name ||
    definitionOf(name) !== node.parent ||
    !stepOf(node.parent!) ||
    ownerOf(node) !== program.root ||
    isInLoop(node)
  )
    return false;
  if (
    !made.isPrivate ||
    !made.twin!.isPrivate ||
    made.members!.size > 0 ||
    (node.superClass && !variableOf(node.superClass))
  )
    return false;
  const isExpectedUse = (read: Node, parent = read.parent): boolean =>
    (parent!.type === 'NewExpression' && parent!.callee === read) ||
    family.some((other) => other.node === parent) ||
    (parent!.type === 'MemberExpression' &&
      parent!.object === read &&
      !made.superclass &&
      family.length === 1 &&
      !isCallee(parent!));
  const isPlainMethod = ({ kind, value }: ES.MethodDefinition): boolean => {
    if (kind === 'set' || value.async || value.generator || thisNodes(value).some(isInParameters)) return false;
    if (kind !== 'constructor') return true;
    const superCalls = thisNodes(value).filter((inner) => inner.type === 'Super' && isCallee(inner));
    return (
      returnsOf(value).length === 0 &&
      (!made.superclass || (superCalls.length === 1 && value.body.body.some(isSuperCall)))
    );
  };
  // Setting an undeclared name throws in a class, but would not outside one.
  if (descendants(node).some((inner) => inner.type === 'Identifier' && !inner.variable && isTarget(inner)))
    return false;
  return name.reads.every((read) => isExpectedUse(read)) && methodsOf(made).every(isPlainMethod);
}

/** Every use of the family's methods, unless one is more than a call or a plain read of a getter. */
function usesOf(family: readonly Thing[], program: Program): Use[] | undefined {
  const uses: Use[] = [];
  for (const site of descendants(program.root)) {
    const isPattern = site.type === 'ObjectPattern';
    if (site.type !== 'MemberExpression' && !isPattern) continue;
    const isSuper = !isPattern && site.object.type === 'Super';
    const home = isSuper ? family.find((made) => made.node === thisOwnerOf(site).parent?.parent?.parent) : undefined;
    const object = isSuper ? home?.superclass?.twin!.value : valueOf(isPattern ? site : site.object);
    const instances = object?.things.filter((thing) => thing.kind === 'instance' && family.includes(thing.twin!)) ?? [];
    const keys = isPattern ? site.properties.map((part) => keyOf(part as ES.Property)) : [keyOf(site)];
    const members = instances.flatMap((instance) => keys.map((key) => findMember(instance, key!)));
    if (!members.some(Boolean)) continue;
    const isGetter = members[0]?.get !== undefined;
    const targets = new Set(members.map((found) => (isGetter ? found?.get : found?.method)));
    const isOnlyFamily =
      !(object!.kinds & ~(OBJECT | NULLISH)) &&
      object!.things.every((thing) => thing.kind === 'literal' || instances.includes(thing));
    if (
      isPattern ||
      !isOnlyFamily ||
      targets.has(undefined) ||
      isTarget(site) ||
      isInParameters(site) ||
      isChainLink(site)
    )
      return undefined;
    if (
      isGetter ? isCallee(site) : site.parent!.type !== 'CallExpression' || !isCallee(site) || isChainLink(site.parent!)
    )
      return undefined;
    uses.push({ site, targets: targets as Set<Thing>, isGetter });
  }
  return uses;
}

class Lowering {
  private readonly functions = new Map<Node, Variable>();
  private readonly names: ReadonlyMap<Thing, Variable>;

  constructor(
    private readonly program: Program,
    family: readonly Thing[],
    /** The methods whose function depends on the object, and so are kept on it. */
    private readonly virtualKeys: ReadonlySet<string>,
  ) {
    this.names = new Map(family.map((made) => [made, nameOf(made)!]));
    for (const { value, key } of family.flatMap(methodsOf)) {
      this.functions.set(
        value,
        program.newVariable(key.type === 'Identifier' ? key.name : 'method', mix(value.uid!, 11), program.root),
      );
    }
  }

  redirect({ site, targets, isGetter }: Use): void {
    const user = isGetter ? site : site.parent!;
    const given = user.type === 'CallExpression' ? user.arguments : [];
    const object: ES.Expression = site.object.type === 'Super' ? { type: 'ThisExpression' } : site.object;
    const [target] = targets;
    if (targets.size === 1)
      return this.program.replace(user, call(mention(this.functions.get(target.node!)!), [object, ...given]));
    const receiver = this.program.newVariable('receiver', mix(site.uid!, 11), ownerOf(site));
    this.program.replace(user, call(member(store(receiver, object), keyOf(site)!), [mention(receiver), ...given]));
  }

  dissolve(made: Thing): void {
    const { program } = this;
    const methods = methodsOf(made);
    const own = methods.filter(({ kind }) => kind !== 'constructor');
    const factory = this.factory(made, methods.find(({ kind }) => kind === 'constructor')?.value, own);
    const definitions = own.map(({ value }) => {
      const self = this.nameThis(value);
      program.edit(value, { params: [mention(self), ...value.params] });
      return statement(store(this.functions.get(value)!, value));
    });
    const step = stepOf(made.node!.parent!)!;
    const name = nameOf(made)!;
    program.splice(step, [...definitions, statement(store(name, factory))]);
  }

  private nameThis(method: ES.FunctionExpression): Variable {
    const self = this.program.newVariable('self', mix(method.uid!, 12), method);
    for (const node of thisNodes(method)) if (node.type === 'ThisExpression') this.program.replace(node, mention(self));
    return self;
  }

  private factory(
    made: Thing,
    constructor: ES.FunctionExpression | undefined,
    own: readonly ES.MethodDefinition[],
  ): ES.Expression {
    const { program } = this;
    const parent = made.superclass && this.names.get(made.superclass)!;
    const factory = constructor ?? { ...arrow([], []), uid: mix(made.node!.uid!, 13) };
    const self = constructor ? this.nameThis(constructor) : program.newVariable('self', factory.uid!, factory);
    const body = (factory.body as ES.BlockStatement).body;
    const position = body.findIndex(isSuperCall);
    let given =
      position < 0 ? [] : ((body[position] as ES.ExpressionStatement).expression as ES.CallExpression).arguments;
    if (parent && !constructor) {
      const rest = program.newVariable('rest', mix(factory.uid!, 1), factory);
      factory.params.push({ type: 'RestElement', argument: mention(rest) });
      given = [spread(mention(rest))];
    }
    const start = [
      store(self, parent ? call(mention(parent), given) : record([])),
      ...own
        .filter((method) => this.virtualKeys.has(keyOf(method)!))
        .map((method) => assign(member(mention(self), keyOf(method)!), mention(this.functions.get(method.value)!))),
    ].map((part, order) => ({ ...statement(part), uid: mix(self.uid, order) }));
    const statements = [
      ...body.toSpliced(Math.max(position, 0), position < 0 ? 0 : 1, ...start),
      returning(mention(self)),
    ];
    if (constructor) program.edit(constructor.body, { body: statements });
    else body.push(...statements);
    return factory;
  }
}

/**
 * `class Dot { constructor(x) { this.x = x } show() { plot(this.x) } }` →
 * `show = (self) => plot(self.x); Dot = (x) => ({ x })`
 *
 * Safe when the classes of one family are only constructed and extended, their instances stay in sight, and
 * methods are only ever called. A method that differs between instances becomes a field; then no constructor may
 * use `this` for more than its fields, as the field may not be final yet.
 */
export const lowerClass = rewrite({
  name: 'lower-class',
  stage: 'shape',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['ClassExpression'],
  at(node, program) {
    const [root] = valueOf(node).things;
    if (root?.kind !== 'class' || node.superClass) return undefined;
    const family = program.facts.things.filter((thing) => thing.kind === 'class' && rootOf(thing) === root);
    const uses = family.every((made) => isPlainClass(made, family, program)) && usesOf(family, program);
    if (!uses) return undefined;
    const virtualKeys = new Set(uses.filter(({ targets }) => targets.size > 1).map(({ site }) => keyOf(site)!));
    const isFieldAccess = (self: Node): boolean =>
      self.type === 'Super'
        ? isCallee(self)
        : self.parent!.type === 'MemberExpression' && !uses.some(({ site }) => site === self.parent);
    const constructors = family
      .filter((made) => family.some((other) => other.superclass === made))
      .flatMap(methodsOf)
      .filter(({ kind }) => kind === 'constructor');
    if (virtualKeys.size > 0 && !constructors.every(({ value }) => thisNodes(value).every(isFieldAccess)))
      return undefined;
    return () => {
      const lowering = new Lowering(program, family, virtualKeys);
      const constructions = family
        .flatMap((made) => nameOf(made)!.reads.map((read) => read.parent!))
        .filter((user) => user.type === 'NewExpression');
      for (const use of uses.toReversed()) lowering.redirect(use);
      for (const made of constructions) program.replace(made, call(made.callee as ES.Expression, made.arguments));
      for (const made of family) lowering.dissolve(made);
    };
  },
});
