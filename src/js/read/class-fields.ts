/** Class fields become assignments. */
import type * as ES from 'estree';
import { analyse } from '../analysis/analyse.ts';
import type { Unit } from '../analysis/unit.ts';
import {
  assign,
  block,
  call,
  literal,
  member,
  memberByKey,
  mention,
  outsideName,
  property,
  record,
  sequence,
  spread,
  statement,
  store,
} from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import {
  isFunction,
  isPlainAssignment,
  isSuperStatement,
  keyOf,
  type Node,
  statementsOf,
  variableOf,
} from '../tree/nodes.ts';
import { ownerOf, stepOf } from '../tree/position.ts';
import { canLowerFrozenClass, constructorOf, declarationOf, fieldsOf, receiversOf } from './class-forms.ts';
import { dropPlaceholder, putParametersAfterFields } from './field-order.ts';
import { type FieldStore, Inheritance } from './inherited-fields.ts';
import { renamePrivates } from './private-names.ts';
import { wasStaticBlock } from './static-blocks.ts';

const YEAR_OF_FIELDS = 2022;

type Class = FieldStore['made'];

function addConstructor(unit: Unit, body: ES.ClassBody): ES.FunctionExpression {
  const value: ES.FunctionExpression = {
    type: 'FunctionExpression',
    id: null,
    params: [],
    body: block([]),
    async: false,
    generator: false,
  };
  if ((body.parent as ES.Class).superClass) {
    const rest = unit.newVariable('rest', body.uid!, value);
    value.params.push({ type: 'RestElement', argument: mention(rest) });
    value.body.body.push(statement(call({ type: 'Super' } as unknown as ES.Expression, [spread(mention(rest))])));
  }
  const definition = {
    type: 'MethodDefinition',
    kind: 'constructor',
    key: outsideName('constructor'),
    value,
    computed: false,
    static: false,
  };
  unit.edit(body, { body: [definition as ES.MethodDefinition, ...body.body] });
  return value;
}

/** Takes an added constructor away again if no field is left in it. */
function dropIdleConstructor(unit: Unit, { body }: Class): void {
  if (constructorOf(body)?.body.body.every(isSuperStatement)) unit.edit(body, { body: body.body.slice(1) });
}

function storeFor(unit: Unit, made: Class, object: ES.Expression, field: ES.PropertyDefinition): FieldStore {
  const key = keyOf(field)!;
  const given = field.value ?? literal(undefined);
  // A function takes its name from a field or a literal's key, but not from an assignment.
  const value = unit.traits.frozen && isFunction(given) ? memberByKey(record([property(key, given)]), key) : given;
  const left = memberByKey(object, key);
  return { assignment: { ...assign(left, value), left, uid: field.uid, origin: field.origin }, field, key, made };
}

function lowerOwnFields(unit: Unit, made: Class, fields: readonly ES.PropertyDefinition[]): FieldStore[] {
  if (fields.length === 0) return [];
  const stores = fields.map((field) => storeFor(unit, made, { type: 'ThisExpression' }, field));
  const constructor = constructorOf(made.body) ?? addConstructor(unit, made.body);
  const statements = statementsOf(constructor.body);
  const position = statements.findLastIndex((step) => isSuperStatement(step) || 'directive' in step) + 1;
  unit.edit(constructor.body, {
    body: statements.toSpliced(position, 0, ...stores.map(({ assignment }) => statement(assignment))),
  });
  return stores;
}

/** The statement or assignment that names the class, if the name cannot be used for anything else before that. */
function namingOf(unit: Unit, made: Class): [Node, ES.Identifier] {
  const holder = made.parent!;
  const declared = declarationOf(made);
  if (declared) return declared;
  const variable = isPlainAssignment(holder) ? variableOf(holder.left) : undefined;
  if (variable?.writes.length === 1 && !variable.wasGlobal) return [stepOf(holder) ?? holder, variable.writes[0]];
  const naming = store(unit.newVariable('class', made.body.uid!, ownerOf(made)), made as ES.ClassExpression);
  unit.replace(made, naming);
  return [naming, naming.left as ES.Identifier];
}

function lowerStatics(unit: Unit, made: Class, fields: readonly ES.PropertyDefinition[]): FieldStore[] {
  if (fields.length === 0) return [];
  const [naming, name] = namingOf(unit, made);
  const stores = fields.map((field) => storeFor(unit, made, unit.copy(name, field.uid!), field));
  const parts = stores.map(({ assignment, key }) => (wasStaticBlock(key) ? assignment.right : assignment));
  if (naming.type === 'AssignmentExpression')
    unit.replace(naming, sequence([naming, ...parts, unit.copy(name, made.uid!)]));
  else unit.splice(naming, [naming, ...parts.map(statement)]);
  for (const self of parts.flatMap((part) => receiversOf(statement(part))))
    unit.replace(self, unit.copy(name, self.uid!));
  return stores.filter(({ key }) => !wasStaticBlock(key));
}

/** `object.key = value` → `Object.defineProperty(object, "key", { value, … })` */
function define(unit: Unit, { assignment, key }: FieldStore): void {
  const flags = ['writable', 'enumerable', 'configurable'].map((flag) => property(flag, literal(1)));
  const descriptor = record([property('value', assignment.right), ...flags]);
  const object = assignment.left.object as ES.Expression;
  unit.replace(assignment, call(member(outsideName('Object'), 'defineProperty'), [object, literal(key), descriptor]));
}

/** A frozen program keeps its fields where the contest allows them. */
export function lowerClassFields(unit: Unit): void {
  const { frozen, ecmaVersion, wasStrict } = unit.traits;
  if (frozen && ecmaVersion >= YEAR_OF_FIELDS) return;
  if (!frozen) renamePrivates(unit);
  const ownStores: FieldStore[][] = [];
  const unconstructed: Class[] = [];
  const stores: FieldStore[] = [];
  for (const body of descendants(unit.root).reverse()) {
    if (body.type !== 'ClassBody' || fieldsOf(body).length === 0) continue;
    if (frozen && !canLowerFrozenClass(body, wasStrict)) continue;
    const [made, fields] = [body.parent as Class, fieldsOf(body)];
    if (!constructorOf(body)) unconstructed.push(made);
    unit.edit(body, { body: body.body.filter((part) => part.type !== 'PropertyDefinition') });
    const own = lowerOwnFields(
      unit,
      made,
      fields.filter((field) => !field.static),
    );
    if (own.length > 0) ownStores.push(own);
    stores.push(
      ...own,
      ...lowerStatics(
        unit,
        made,
        fields.filter((field) => field.static),
      ),
    );
  }
  if (stores.length === 0) return;

  analyse(unit);
  if (!frozen && ownStores.filter((own) => putParametersAfterFields(unit, own)).length > 0) analyse(unit);
  const inheritance = new Inheritance(unit);
  const inherited = new Map(stores.map((each) => [each, inheritance.under(each)]));
  const guarded = stores.filter((each) => inherited.get(each) === 'guard');
  for (const each of guarded) define(unit, each);
  if (frozen) return;
  if (guarded.length > 0) analyse(unit);
  for (const each of ownStores.flat())
    if (!each.field.value && !guarded.includes(each)) dropPlaceholder(unit, each, inherited.get(each)!);
  for (const made of unconstructed) dropIdleConstructor(unit, made);
}
