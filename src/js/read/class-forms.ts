/** The parts of a class, and whether its fields can be taken out of it. */
import type * as ES from 'estree';
import { contains, descendants } from '../tree/children.ts';
import { isFunction, isOutside, isSuperCall, isSuperStatement, type Node } from '../tree/nodes.ts';
import { isInField, isInLoop, isInParameters, isKey, isTarget } from '../tree/position.ts';
import { isPrivateName, probesPrivateName } from './private-names.ts';

export const fieldsOf = (body: ES.ClassBody): ES.PropertyDefinition[] =>
  body.body.filter((member) => member.type === 'PropertyDefinition');

export const constructorOf = (body: ES.ClassBody): ES.FunctionExpression | undefined =>
  body.body.find(
    (member): member is ES.MethodDefinition => member.type === 'MethodDefinition' && member.kind === 'constructor',
  )?.value;

/** The nodes of a field or a function that share its `this`. */
const sharingThis = (holder: Node): Node[] =>
  descendants(holder, (node) => !isFunction(node) || node.type === 'ArrowFunctionExpression');

export const receiversOf = (holder: Node): Node[] =>
  sharingThis(holder).filter((node) => node.type === 'ThisExpression' || node.type === 'Super');

function canMoveStatics(made: ES.ClassExpression | ES.ClassDeclaration, isStrict: boolean): boolean {
  const statics = fieldsOf(made.body).filter((field) => field.static);
  if (statics.length === 0) return true;
  const receivers = statics.flatMap(receiversOf);
  // One variable stands for the class, which will not do where one call makes several that are told apart.
  const namesItself = receivers.length > 0 || (made.type === 'ClassExpression' && Boolean(made.id));
  if (isInParameters(made) || (namesItself && (isInLoop(made) || isInField(made)))) return false;
  const reliesOnMode = (node: Node): boolean =>
    isFunction(node) &&
    node.type !== 'ArrowFunctionExpression' &&
    contains(node, (inner) => inner.type === 'ThisExpression' || isOutside(inner, 'arguments'));
  return (
    receivers.every((node) => node.type !== 'Super') &&
    (isStrict || !statics.some((field) => contains(field, reliesOnMode)))
  );
}

/** Whether a constructor has one place at which its object gets its fields. */
function hasPlaceForFields({ superClass, body }: ES.Class): boolean {
  const constructor = constructorOf(body);
  if (!superClass || !constructor || fieldsOf(body).every((field) => field.static)) return true;
  return sharingThis(constructor).filter(isSuperCall).length === 1 && constructor.body.body.some(isSuperStatement);
}

/** `isStrict` is whether the code around the class is. */
export function canLowerClass(body: ES.ClassBody, isStrict: boolean): boolean {
  const made = body.parent as ES.ClassExpression | ES.ClassDeclaration;
  return (
    !contains(body, probesPrivateName) &&
    fieldsOf(body).every((field) => !field.computed) &&
    canMoveStatics(made, isStrict) &&
    hasPlaceForFields(made)
  );
}

/** The statement that makes the class and names it, if nothing else happens there afterwards. */
export function declarationOf(made: ES.ClassExpression | ES.ClassDeclaration): [Node, ES.Identifier] | undefined {
  if (made.type === 'ClassDeclaration') return [made, made.id];
  const holder = made.parent!;
  if (made.id || holder.type !== 'VariableDeclarator' || holder.id.type !== 'Identifier') return undefined;
  const declaration = holder.parent as ES.VariableDeclaration;
  const isLast = declaration.declarations.at(-1) === holder && !declaration.parent!.type.startsWith('For');
  return isLast && declaration.kind !== 'var' ? [declaration, holder.id] : undefined;
}

/** Whether the fields mean the same outside the class although no name may change, and nothing is analysed. */
export function canLowerFrozenClass(body: ES.ClassBody, isStrict: boolean): boolean {
  const fields = fieldsOf(body);
  const constructor = constructorOf(body);
  const namesIn = (root: Node): ES.Identifier[] =>
    descendants(root).filter((node): node is ES.Identifier => node.type === 'Identifier' && !isKey(node));
  const taken = new Set((constructor ? namesIn(constructor) : []).filter(isTarget).map(({ name }) => name));
  const canMove = (field: ES.PropertyDefinition): boolean =>
    !contains(field, (node) => ['MetaProperty', 'ClassBody'].includes(node.type) || isOutside(node, 'eval')) &&
    (field.static
      ? declarationOf(body.parent as ES.ClassExpression) !== undefined
      : namesIn(field).every(({ name }) => !taken.has(name)));
  const runsNothing = (param: ES.Pattern): boolean =>
    param.type === 'Identifier' ||
    (param.type === 'RestElement' && runsNothing(param.argument)) ||
    (param.type === 'AssignmentPattern' && runsNothing(param.left) && param.right.type === 'Literal');
  return (
    canLowerClass(body, isStrict) &&
    !contains(body, isPrivateName) &&
    fields.every(canMove) &&
    (constructor?.params.every(runsNothing) ?? true)
  );
}
