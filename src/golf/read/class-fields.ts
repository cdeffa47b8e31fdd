/** Class fields become assignments, and private names become ordinary ones. */
import type * as ES from 'estree';
import type { Facts } from '../analysis/analyse.ts';
import {
  assign,
  block,
  call,
  literal,
  memberByKey,
  mention,
  outsideName,
  sequence,
  spread,
  statement,
  store,
} from '../tree/build.ts';
import { contains, descendants } from '../tree/children.ts';
import { keyOf, statementsOf, type Node } from '../tree/nodes.ts';
import { ownerOf, statementHolding } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';

const PRIVATE_MARK = '$private$';
const LISTS_KEYS = ['Object', 'JSON', 'Reflect', 'structuredClone'];

const isSuperCall = (node: Node): boolean => node.type === 'CallExpression' && node.callee.type === 'Super';
const isSuperStatement = (node: Node): boolean => node.type === 'ExpressionStatement' && isSuperCall(node.expression);
const fieldsOf = (body: ES.ClassBody): ES.PropertyDefinition[] =>
  body.body.filter((member) => member.type === 'PropertyDefinition');

const constructorOf = (body: ES.ClassBody): ES.FunctionExpression | undefined =>
  body.body.find(
    (member): member is ES.MethodDefinition => member.type === 'MethodDefinition' && member.kind === 'constructor',
  )?.value;

const listsKeys = (node: Node): boolean =>
  node.type === 'ForInStatement' ||
  (node.type === 'Identifier' && LISTS_KEYS.includes(node.name)) ||
  ((node.type === 'SpreadElement' || node.type === 'RestElement') && node.parent!.type.startsWith('Object'));

/** A private name, if the program could notice that a private name has become an ordinary property, as it has in the trial. */
export const listablePrivateName = (root: ES.Program, trial: Facts): Node | undefined =>
  trial.things.some(
    (thing) => !thing.isPrivate && [...thing.fields.keys()].some((key) => key.includes(PRIVATE_MARK)),
  ) && contains(root, listsKeys)
    ? descendants(root).find((node) => node.type === 'PrivateIdentifier')
    : undefined;

/** Whether the class extends another, or another may extend it. */
function hasRelatives(made: ES.ClassExpression, root: ES.Program): boolean {
  const holder = made.parent!;
  const name = holder.type === 'VariableDeclarator' ? holder.id : made.id;
  const mayBeIt = (parent: Node): boolean =>
    parent.type !== 'Identifier' || name?.type !== 'Identifier' || parent.name === name.name;
  return (
    Boolean(made.superClass) ||
    contains(root, (node) => 'superClass' in node && Boolean(node.superClass) && mayBeIt(node.superClass!))
  );
}

export function canLowerClass(body: ES.ClassBody, root: ES.Program): boolean {
  if (body.body.some((member) => member.type === 'StaticBlock')) return false;
  if (contains(body, (node) => node.type === 'BinaryExpression' && node.left.type === 'PrivateIdentifier'))
    return false;
  const relatives = hasRelatives(body.parent as ES.ClassExpression, root) ? root : body;
  const fields = fieldsOf(body);
  const isSimple = (field: ES.PropertyDefinition): boolean =>
    !field.computed &&
    !(
      field.static &&
      (['name', 'length'].includes(keyOf(field)!) ||
        contains(field, (node) => node.type === 'ThisExpression' || node.type === 'Super'))
    ) &&
    !contains(
      relatives,
      (node) =>
        node.type === 'MethodDefinition' &&
        (node.kind === 'set' || node.kind === 'get') &&
        keyOf(node) === (keyOf(field) ?? '#'),
    );
  const constructor = constructorOf(body);
  if (!fields.every(isSimple)) return false;
  if (!constructor || fields.every((field) => field.static)) return true;
  const superCalls = descendants(constructor).filter(isSuperCall);
  if (superCalls.length > 0) return superCalls.length === 1 && constructor.body.body.some(isSuperStatement);
  // A base class sets its fields before it evaluates the defaults of its parameters.
  const runsCode = (node: Node): boolean =>
    contains(node, (inner) =>
      ['CallExpression', 'NewExpression', 'ThisExpression', 'UpdateExpression', 'AssignmentExpression'].includes(
        inner.type,
      ),
    );
  return !constructor.params.some(
    (param) =>
      runsCode(param) ||
      (contains(param, (node) => node.type === 'AssignmentPattern' && node.right.type !== 'Literal') &&
        fields.some(runsCode)),
  );
}

function renamePrivates(program: Program): void {
  const nameOf = (member: ES.ClassBody['body'][number]): string | undefined =>
    'key' in member && member.key.type === 'PrivateIdentifier' ? member.key.name : undefined;
  const renamings = descendants(program.root).flatMap((node) => {
    if (node.type !== 'PrivateIdentifier') return [];
    let body = node.parent!;
    while (body.type !== 'ClassBody' || !body.body.some((member) => nameOf(member) === node.name)) body = body.parent!;
    return [{ node, name: `${node.name}${PRIVATE_MARK}${body.uid!.toString(36)}` }];
  });
  for (const { node, name } of renamings) program.replace(node, outsideName(name));
}

function addConstructor(program: Program, body: ES.ClassBody): ES.FunctionExpression {
  const value: ES.FunctionExpression = {
    type: 'FunctionExpression',
    id: null,
    params: [],
    body: block([]),
    async: false,
    generator: false,
  };
  if ((body.parent as ES.Class).superClass) {
    const rest = program.newVariable('rest', body.uid!, value);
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
  program.edit(body, { body: [definition as ES.MethodDefinition, ...body.body] });
  return value;
}

function lowerFields(program: Program, body: ES.ClassBody): void {
  const fields = fieldsOf(body);
  const setField = (object: ES.Expression, field: ES.PropertyDefinition): ES.Expression => ({
    ...assign(memberByKey(object, keyOf(field)!), field.value ?? literal(undefined)),
    uid: field.uid,
    origin: field.origin,
  });
  program.edit(body, { body: body.body.filter((member) => member.type !== 'PropertyDefinition') });
  const own = fields
    .filter((field) => !field.static)
    .map((field) => statement(setField({ type: 'ThisExpression' }, field)));
  if (own.length > 0) {
    const constructor = constructorOf(body) ?? addConstructor(program, body);
    const statements = statementsOf(constructor.body);
    program.edit(constructor.body, {
      body: statements.toSpliced(statements.findIndex(isSuperStatement) + 1, 0, ...own),
    });
  }
  const statics = fields.filter((field) => field.static);
  if (statics.length === 0) return;
  const made = body.parent as ES.ClassExpression | ES.ClassDeclaration;
  const holder = made.parent!;
  const name =
    made.type === 'ClassDeclaration'
      ? made.id
      : holder.type === 'AssignmentExpression'
        ? holder.left
        : holder.type === 'VariableDeclarator'
          ? holder.id
          : undefined;
  const step = statementHolding(made);
  if (name?.type === 'Identifier' && (step === made || step === holder.parent)) {
    program.splice(step, [step, ...statics.map((field) => statement(setField(program.copy(name, field.uid!), field)))]);
  } else {
    const temporary = program.newVariable('class', body.uid!, ownerOf(made));
    const sets = statics.map((field) => setField(mention(temporary), field));
    program.replace(made, sequence([store(temporary, made as ES.ClassExpression), ...sets, mention(temporary)]));
  }
}

export function lowerClassFields(program: Program): void {
  renamePrivates(program);
  for (const node of descendants(program.root).reverse()) {
    if (node.type === 'ClassBody' && fieldsOf(node).length > 0) lowerFields(program, node);
  }
}
