import type * as ES from 'estree';
import type { Thing } from '../analysis/thing.ts';
import { literal, mention, statement, store } from '../tree/build.ts';
import { hashText, mix } from '../tree/hash.ts';
import { keyOf } from '../tree/nodes.ts';
import { stepOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { rewrite } from './rewrite.ts';
import { familyOf, isBuiltUpon, methodsOf, nameOf, receiversIn } from './support/classes.ts';
import { keyUsedOn } from './support/records.ts';

const staticMethodsOf = (made: Thing): ES.MethodDefinition[] => methodsOf(made).filter((method) => method.static);
const staticUsesOf = (made: Thing): ES.Identifier[] => nameOf(made).reads.filter((read) => !isBuiltUpon(read));

const isInherited = ({ superclass }: Thing, key: string): boolean =>
  superclass !== undefined &&
  (superclass.members!.has(key) || superclass.writtenKeys.has(key) || isInherited(superclass, key));

function hasPlainStatics(made: Thing): boolean {
  const isPlainMethod = ({ kind, value }: ES.MethodDefinition): boolean =>
    kind === 'method' && receiversIn(value).length === 0;
  const isOwnKey = (key: string | undefined): boolean => key !== undefined && !isInherited(made, key);
  return staticMethodsOf(made).every(isPlainMethod) && staticUsesOf(made).every((read) => isOwnKey(keyUsedOn(read)));
}

function lower(program: Program, made: Thing): void {
  const [name, uses, methods] = [nameOf(made), staticUsesOf(made), staticMethodsOf(made)];
  const keys = new Set([...uses.map((read) => keyUsedOn(read)!), ...methods.map((method) => keyOf(method)!)]);
  const variables = new Map(
    [...keys].map((key) => [key, program.newVariable(key, mix(name.uid, hashText(key)), name.home)]),
  );
  for (const read of uses) program.replace(read.parent!, mention(variables.get(keyUsedOn(read)!)!));
  const { body } = made.node as ES.ClassExpression;
  program.edit(body, { body: methodsOf(made).filter((method) => !method.static) });
  const firstValues = [...variables].map(([key, variable]) => {
    const value = methods.findLast((method) => keyOf(method) === key)?.value ?? literal(undefined);
    return { ...statement(store(variable, value)), uid: variable.uid };
  });
  const step = stepOf(made.node!.parent!)!;
  program.splice(step, [...firstValues, step]);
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
  at(node, program) {
    const family = familyOf(node, program);
    const owners = family?.filter((made) => staticUsesOf(made).length + staticMethodsOf(made).length > 0);
    if (!owners?.length || !family!.every(hasPlainStatics)) return undefined;
    return () => owners.forEach((made) => lower(program, made));
  },
});
