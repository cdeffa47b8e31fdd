import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import type { Allocation } from '../analysis/allocation.ts';
import { valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import type { Unit } from '../analysis/unit.ts';
import { NULLISH } from '../analysis/value.ts';
import {
  arrow,
  assign,
  binary,
  call,
  literal,
  member,
  mention,
  record,
  returning,
  spread,
  statement,
  store,
} from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import { isOutside, isSuperStatement, keyOf, type Node } from '../tree/nodes.ts';
import { isCallee, isInParameters, ownerOf, stepOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { rewrite } from './rewrite.ts';
import { familyOf, isBuiltUpon, methodsOf, nameOf, receiversIn } from './support/classes.ts';
import { returnsOf } from './support/functions.ts';
import { type MethodUse, methodUsesOf } from './support/method-uses.ts';

function isPlainClass(made: Allocation): boolean {
  const isPlainMethod = ({ kind, value }: ES.MethodDefinition): boolean => {
    if (value.async || value.generator || receiversIn(value).some(isInParameters)) return false;
    // A parameter for the object would shift `arguments`.
    if (contains(value, (inner) => isOutside(inner, 'arguments'))) return false;
    if (kind !== 'constructor') return true;
    const superCalls = receiversIn(value).filter((inner) => inner.type === 'Super' && isCallee(inner));
    const callsSuperPlainly = !made.superclass || (superCalls.length === 1 && value.body.body.some(isSuperStatement));
    return returnsOf(value).length === 0 && callsSuperPlainly;
  };
  const isOnlyBuiltUpon = made.members!.size === 0 && nameOf(made).reads.every(isBuiltUpon);
  return made.twin!.isPrivate && isOnlyBuiltUpon && methodsOf(made).every(isPlainMethod);
}

/** Whether the constructor of a class that others extend uses `this` for anything but plain fields. */
function usesUnfinishedObject(family: readonly Allocation[], uses: readonly MethodUse[]): boolean {
  const isFieldAccess = (self: Node): boolean =>
    self.type === 'Super'
      ? isCallee(self)
      : self.parent!.type === 'MemberExpression' && !uses.some(({ site }) => site === self.parent);
  const extended = family.filter((made) => family.some((other) => other.superclass === made));
  return extended
    .flatMap(methodsOf)
    .some(({ kind, value }) => kind === 'constructor' && !receiversIn(value).every(isFieldAccess));
}

class Lowering {
  private readonly functions = new Map<Node, Variable>();
  private readonly names: ReadonlyMap<Allocation, Variable>;

  constructor(
    private readonly unit: Unit,
    family: readonly Allocation[],
    /** The methods whose function depends on the object, and so are kept on it. */
    private readonly virtualKeys: ReadonlySet<string>,
  ) {
    this.names = new Map(family.map((made) => [made, nameOf(made)]));
    for (const { value, key } of family.flatMap(methodsOf)) {
      this.functions.set(
        value,
        unit.newVariable(key.type === 'Identifier' ? key.name : 'method', mix(value.uid!, 11), unit.root),
      );
    }
  }

  redirect({ site, kind, members }: MethodUse): void {
    const user = kind === 'read' ? site : site.parent!;
    const object: ES.Expression = site.object.type === 'Super' ? { type: 'ThisExpression' } : site.object;
    const given = user.type === 'CallExpression' ? user.arguments : [];
    const [{ method, get, set }] = members;
    const callOf = (target: Allocation, args: ES.CallExpression['arguments']): ES.Expression =>
      call(mention(this.functions.get(target.node!)!), args);
    if (kind !== 'write' && members.length === 1)
      return this.unit.replace(user, callOf(method ?? get!, [object, ...given]));
    const receiver = this.unit.newVariable('receiver', mix(site.uid!, 11), ownerOf(site));
    if (kind !== 'write') {
      return this.unit.replace(
        user,
        call(member(store(receiver, object), keyOf(site)!), [mention(receiver), ...given]),
      );
    }
    const write = user as ES.AssignmentExpression | ES.UpdateExpression;
    const before = (): ES.Expression => callOf(get!, [mention(receiver)]);
    const value =
      write.type === 'UpdateExpression'
        ? binary(before(), '-', literal(write.operator === '++' ? -1 : 1))
        : write.operator === '='
          ? write.right
          : binary(before(), write.operator.slice(0, -1) as ES.BinaryOperator, write.right);
    this.unit.replace(write, callOf(set!, [store(receiver, object), value]));
  }

  dissolve(made: Allocation): void {
    const { unit } = this;
    const methods = methodsOf(made);
    const own = methods.filter(({ kind }) => kind !== 'constructor');
    const factory = this.factory(made, methods.find(({ kind }) => kind === 'constructor')?.value, own);
    const definitions = own.map(({ value }) => {
      const self = this.nameThis(value);
      unit.edit(value, { params: [mention(self), ...value.params] });
      return statement(store(this.functions.get(value)!, value));
    });
    const step = stepOf(made.node!.parent!)!;
    const name = nameOf(made);
    unit.splice(step, [...definitions, statement(store(name, factory))]);
  }

  private nameThis(method: ES.FunctionExpression): Variable {
    const self = this.unit.newVariable('self', mix(method.uid!, 12), method);
    for (const node of receiversIn(method)) if (node.type === 'ThisExpression') this.unit.replace(node, mention(self));
    return self;
  }

  private factory(
    made: Allocation,
    constructor: ES.FunctionExpression | undefined,
    own: readonly ES.MethodDefinition[],
  ): ES.Expression {
    const { unit } = this;
    const parent = made.superclass && this.names.get(made.superclass)!;
    const factory = constructor ?? { ...arrow([], []), uid: mix(made.node!.uid!, 13) };
    const self = constructor ? this.nameThis(constructor) : unit.newVariable('self', factory.uid!, factory);
    const body = (factory.body as ES.BlockStatement).body;
    const position = body.findIndex(isSuperStatement);
    let given =
      position < 0 ? [] : ((body[position] as ES.ExpressionStatement).expression as ES.CallExpression).arguments;
    if (parent && !constructor) {
      const rest = unit.newVariable('rest', mix(factory.uid!, 1), factory);
      factory.params.push({ type: 'RestElement', argument: mention(rest) });
      given = [spread(mention(rest))];
    }
    const start = [
      store(self, parent ? call(mention(parent), given) : record([])),
      ...own
        .filter((method) => method.kind !== 'set' && this.virtualKeys.has(keyOf(method)!))
        .map((method) => assign(member(mention(self), keyOf(method)!), mention(this.functions.get(method.value)!))),
    ].map((part, order) => ({ ...statement(part), uid: mix(self.uid, order) }));
    const statements = [
      ...body.toSpliced(Math.max(position, 0), position < 0 ? 0 : 1, ...start),
      returning(mention(self)),
    ];
    if (constructor) unit.edit(constructor.body, { body: statements });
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
  isGambit: true,
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['ClassExpression'],
  at(node, unit) {
    const family = familyOf(node, unit);
    const uses = family?.every(isPlainClass) && !unit.traits.usesBigInt && methodUsesOf(family, unit);
    if (!family || !uses) return undefined;
    // A method of `null` throws, but a function that is given `null` may not.
    const mayMeetNull = ({ site }: MethodUse): boolean =>
      site.object.type !== 'Super' && Boolean(valueOf(site.object).kinds & NULLISH && site.own!.writes & CONTROL);
    if (uses.some(mayMeetNull)) return undefined;
    const virtualKeys = new Set(uses.filter(({ members }) => members.length > 1).map(({ site }) => keyOf(site)!));
    if (virtualKeys.size > 0 && usesUnfinishedObject(family, uses)) return undefined;
    return () => {
      const lowering = new Lowering(unit, family, virtualKeys);
      const users = family.flatMap((made) => nameOf(made).reads.map((read) => read.parent!));
      for (const use of uses.toReversed()) lowering.redirect(use);
      for (const user of users) {
        if (user.type === 'NewExpression') unit.replace(user, call(user.callee as ES.Expression, user.arguments));
      }
      for (const made of family) lowering.dissolve(made);
    };
  },
});
