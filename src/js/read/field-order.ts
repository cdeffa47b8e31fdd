/** Settles the order of a constructor's first steps, once its fields are among them. The facts must be fresh. */
import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { commute, type Effects, effectsOf, effectsOfAll, valueOf } from '../analysis/effects.ts';
import { OBJECT_KEYS } from '../analysis/inherited-keys.ts';
import { CANVAS_SIZE, CONTROL, DRAWING } from '../analysis/locations.ts';
import type { Unit } from '../analysis/unit.ts';
import { FOREIGN } from '../analysis/value.ts';
import { assign, binary, branch, conditional, literal, mention, statement } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import { isPlainAssignment, keyOf, type Node, statementsOf, variableOf } from '../tree/nodes.ts';
import { ownerOf, statementHolding } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import { receiversOf } from './class-forms.ts';
import type { FieldStore, Inherited } from './inherited-fields.ts';
import { listsKeys } from './private-names.ts';

const isMissing = (variable: Variable): ES.Expression => binary(mention(variable), '===', literal(undefined));

/**
 * A base class sets its fields before it looks at its parameters. Where that can be noticed, defaults and patterns
 * move into the body, behind the fields. Returns whether they did.
 */
export function putParametersAfterFields(unit: Unit, stores: readonly FieldStore[]): boolean {
  const last = stores.at(-1)!.assignment;
  const constructor = ownerOf(last) as ES.FunctionExpression;
  const seesObject = constructor.params.some((param) => receiversOf(param).length > 0);
  const fieldEffects = effectsOfAll(stores.map(({ assignment }) => assignment.right));
  if (stores[0].made.superClass || (!seesObject && commute(effectsOfAll(constructor.params), fieldEffects)))
    return false;
  const steps: ES.Statement[] = [];
  const flatten = (param: ES.Pattern): ES.Pattern => {
    if (param.type === 'Identifier') return param;
    if (param.type === 'RestElement') return { ...param, argument: flatten(param.argument) };
    const [target, fallback] = param.type === 'AssignmentPattern' ? [param.left, param.right] : [param];
    const given = variableOf(target) ?? unit.newVariable('given', mix(param.uid!, 1), constructor);
    const step = variableOf(target)
      ? branch(isMissing(given), [statement(assign(target, fallback!))])
      : statement(assign(target, fallback ? conditional(isMissing(given), fallback, mention(given)) : mention(given)));
    steps.push({ ...step, uid: mix(param.uid!, 2), origin: param.origin });
    return mention(given);
  };
  const params = constructor.params.map(flatten);
  const { body } = constructor.body;
  const position = body.indexOf(statementHolding(last)) + 1;
  unit.edit(constructor, { params, body: { ...constructor.body, body: body.toSpliced(position, 0, ...steps) } });
  return true;
}

/** The key and the value of a statement `this.key = value` that calls no setter. */
function ownStore(step: Node): { key: string; value: ES.Expression } | undefined {
  if (step.type !== 'ExpressionStatement' || !isPlainAssignment(step.expression)) return undefined;
  const { left, right } = step.expression;
  const key = left.type === 'MemberExpression' && left.object.type === 'ThisExpression' ? keyOf(left) : undefined;
  return key === undefined || left.invokes ? undefined : { key, value: right };
}

const probesKeys = (node: Node): boolean =>
  listsKeys(node) || (node.type === 'BinaryExpression' && node.operator === 'in');

/**
 * `this.x = undefined; this.x = x` → `this.x = x`
 *
 * TypeScript declares every field and parameter property so. The first store goes if the second follows before
 * anything looks, or if it hides nothing and the program cannot tell a missing key from an undefined one.
 */
export function dropPlaceholder(unit: Unit, { assignment, key }: FieldStore, inherited: Inherited): void {
  const step = statementHolding(assignment);
  const steps = statementsOf(step.parent);
  const [earlier, later] = [steps.slice(0, steps.indexOf(step)), steps.slice(steps.indexOf(step) + 1)];
  const place = assignment.left.own!.writes & ~(CONTROL | DRAWING | CANVAS_SIZE);
  // An object that is out of sight is one location, but a store under another key is known not to be this one.
  const effectsBeside = (others: readonly Node[]): Effects =>
    effectsOfAll(
      others.map((other) => (ownStore(other) && ownStore(other)!.key !== key ? ownStore(other)!.value : other)),
    );
  const position = later.findIndex((other) => ownStore(other)?.key === key);
  const between = effectsBeside(later.slice(0, Math.max(position, 0)));
  const value = position < 0 ? undefined : effectsOf(ownStore(later[position])!.value);
  const isOverwritten =
    value && !((between.reads | value.reads) & place) && !((between.writes | value.writes) & CONTROL);

  const { allocations, kinds } = valueOf(assignment.left.object);
  const isInSight = !(kinds & FOREIGN) && allocations.every((allocation) => allocation.isPrivate);
  if (isInSight || !(unit.traits.watchesGlobals || contains(unit.root, probesKeys))) {
    const hidesNothing = inherited === 'nothing' && !OBJECT_KEYS.has(key) && !(effectsBeside(earlier).writes & place);
    if (isOverwritten || hidesNothing) unit.splice(step, []);
  } else if (isOverwritten && commute(value, between) && !((between.writes | value.writes) & place)) {
    // The keys are listed in the order in which they were first set.
    unit.splice(later[position], []);
    unit.splice(step, [later[position]]);
  }
}
