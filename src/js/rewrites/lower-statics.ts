import type * as ES from 'estree';
import { hashText, mix } from '../../base/hash.ts';
import type { Allocation } from '../analysis/allocation.ts';
import type { Unit } from '../analysis/unit.ts';
import { literal, mention, statement, store } from '../tree/build.ts';
import { keyOf } from '../tree/nodes.ts';
import { stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { familyOf, isBuiltUpon, methodsOf, nameOf, receiversIn } from './support/classes.ts';
import { keyUsedOn } from './support/records.ts';

const staticMethodsOf = (made: Allocation): ES.MethodDefinition[] => methodsOf(made).filter((method) => method.static);
const staticUsesOf = (made: Allocation): ES.Identifier[] => nameOf(made).reads.filter((read) => !isBuiltUpon(read));

const isInherited = ({ superclass }: Allocation, key: string): boolean =>
  superclass !== undefined &&
  (superclass.members!.has(key) || superclass.writtenKeys.has(key) || isInherited(superclass, key));

function hasPlainStatics(made: Allocation): boolean {
  const isPlainMethod = ({ kind, value }: ES.MethodDefinition): boolean =>
    kind === 'method' && receiversIn(value).length === 0;
  const isOwnKey = (key: string | undefined): boolean => key !== undefined && !isInherited(made, key);
  return staticMethodsOf(made).every(isPlainMethod) && staticUsesOf(made).every((read) => isOwnKey(keyUsedOn(read)));
}

function lower(unit: Unit, made: Allocation): void {
  const [name, uses, methods] = [nameOf(made), staticUsesOf(made), staticMethodsOf(made)];
  const keys = new Set([...uses.map((read) => keyUsedOn(read)!), ...methods.map((method) => keyOf(method)!)]);
  const variables = new Map(
    [...keys].map((key) => [key, unit.newVariable(key, mix(name.uid, hashText(key)), name.home)]),
  );
  for (const read of uses) unit.replace(read.parent!, mention(variables.get(keyUsedOn(read)!)!));
  const { body } = made.node as ES.ClassExpression;
  unit.edit(body, { body: methodsOf(made).filter((method) => !method.static) });
  const firstValues = [...variables].map(([key, variable]) => {
    const value = methods.findLast((method) => keyOf(method) === key)?.value ?? literal(undefined);
    return { ...statement(store(variable, value)), uid: variable.uid };
  });
  const step = stepOf(made.node!.parent!)!;
  unit.splice(step, [...firstValues, step]);
}

/**
 * `class Tile { static size = 8 }; draw(Tile.size)` → `class Tile {}; size = 8; draw(size)`
 *
 * Safe when each static is only reached by its own class's name, and no static method uses `this`.
 */
export const lowerStatics = rewrite({
  name: 'lower-statics',
  stage: 'tidy',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  on: ['ClassExpression'],
  at(node, unit) {
    const family = familyOf(node, unit);
    const owners = family?.filter((made) => staticUsesOf(made).length + staticMethodsOf(made).length > 0);
    if (!owners?.length || !family!.every(hasPlainStatics)) return undefined;
    return () => owners.forEach((made) => lower(unit, made));
  },
});
