import type * as ES from 'estree';
import type { Thing } from '../analysis/thing.ts';
import { memberByKey, mention, store } from '../tree/build.ts';
import { mix } from '../tree/hash.ts';
import { isFunction, variableOf, type FunctionNode, type Node } from '../tree/nodes.ts';
import { isDiscarded, isInParameters, ownerOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import { rewrite } from './rewrite.ts';
import { callsOf, hasPlainParameters, isOrdinaryFunction } from './support/functions.ts';
import { MOST_SCALARS, Scalars, fieldsOf, fixedShapeOf, type Shape } from './support/records.ts';

/** The shape of a parameter that can be passed field by field. */
function shapeOfParameter(param: Node): Shape | undefined {
  const [variable, owner] = [variableOf(param), param.parent!];
  if (!variable?.known || !isFunction(owner) || !owner.params.includes(param as ES.Pattern)) return undefined;
  const shape = fixedShapeOf(variable.known);
  const calls = shape && shape.keys.length > 0 && shape.keys.length <= MOST_SCALARS && callsOf(owner);
  const isSetPlainly = variable.writes.every(
    (write) => write === param || (write.parent!.type === 'AssignmentExpression' && isDiscarded(write.parent!)),
  );
  return calls && isSetPlainly && isOrdinaryFunction(owner) && hasPlainParameters(owner) && !calls.some(isInParameters)
    ? shape
    : undefined;
}

function fieldArguments(program: Program, argument: ES.Expression, { keys }: Shape): ES.Expression[] {
  const fields = fieldsOf(argument);
  if (fields) return [...fields.values()];
  const variable = variableOf(argument) ?? program.newVariable('whole', mix(argument.uid!, 9), ownerOf(argument));
  return keys.map((key, position) =>
    memberByKey(position > 0 || variableOf(argument) ? mention(variable) : store(variable, argument), key),
  );
}

function split(program: Program, param: ES.Pattern, shape: Shape): void {
  const owner = param.parent as FunctionNode;
  const position = owner.params.indexOf(param);
  const scalars = new Scalars(program, variableOf(param)!, shape);
  scalars.replaceReads();
  scalars.replaceAssignments();
  program.edit(owner, { params: owner.params.toSpliced(position, 1, ...[...scalars.parts.values()].map(mention)) });
  for (const call of callsOf(owner)!) {
    program.edit(call, {
      arguments: call.arguments.toSpliced(position, 1, ...fieldArguments(program, call.arguments[position], shape)),
    });
  }
}

/** The parameters that hand the same objects to one another. Splitting only some would join them up again. */
function family(program: Program, first: ES.Pattern): ES.Pattern[] {
  const things = new Set<Thing>(variableOf(first)!.known!.things);
  const params = [...program.facts.routines.keys()].flatMap((node) =>
    isFunction(node) && program.holds(node) ? node.params : [],
  );
  const members = new Set([first]);
  for (let size = 0; size < members.size;) {
    size = members.size;
    for (const param of params) {
      const held = variableOf(param)?.known?.things ?? [];
      if (members.has(param) || !held.some((thing) => things.has(thing)) || !shapeOfParameter(param)) continue;
      members.add(param);
      for (const thing of held) things.add(thing);
    }
  }
  return params.filter((param) => members.has(param));
}

const splitter = (
  name: string,
  choose: (program: Program, param: ES.Pattern) => ES.Pattern[],
): ReturnType<typeof rewrite> =>
  rewrite({
    name,
    stage: 'shape',
    reshapes: true,
    oneAtATime: true,
    on: ['Identifier'],
    at(node, program) {
      const params = shapeOfParameter(node) ? choose(program, node) : [];
      if (params[0] !== node) return undefined;
      const shapes = params.map((param) => shapeOfParameter(param)!);
      return () => params.forEach((param, position) => split(program, param, shapes[position]));
    },
  });

/**
 * `at = (p) => p[0] + p[1]; at([x, y])` → `at = (px, py) => px + py; at(x, y)`
 *
 * Safe when every call is known, and all that is passed has the same keys and is never changed or compared.
 */
export const splitParameter = splitter('split-parameter', (_, param) => [param]);

/** The same for all parameters that pass the same objects around. */
export const splitParameters = splitter('split-parameters', (program, param) => {
  const members = family(program, param);
  return members.length > 1 ? members : [];
});
