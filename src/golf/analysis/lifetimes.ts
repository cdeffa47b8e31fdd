import { descendants } from '../tree/children.ts';
import { type FunctionNode, isFunction, variableOf } from '../tree/nodes.ts';
import { isCaptured, isWithin, ownerOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import type { Flow } from './flow.ts';
import type { Thing } from './thing.ts';
import type { Value } from './value.ts';

/** The closures made inside a function that something may still hold once it has returned. */
function survivors(flow: Flow, home: FunctionNode, captured: readonly Variable[]): Set<FunctionNode> {
  const routine = flow.routines.get(home)!;
  const reached = new Set<Thing>();
  const closures = new Set<FunctionNode>();
  const reach = (value: Value | undefined): void => {
    for (const thing of value?.things ?? []) {
      if (reached.has(thing)) continue;
      reached.add(thing);
      reach(thing.contents.known);
      for (const relative of [thing.twin, thing.superclass]) reach(relative?.value);
      for (const member of thing.members?.values() ?? []) for (const part of Object.values(member)) reach(part.value);
      if (!thing.node || !isFunction(thing.node) || thing.node === home || !isWithin(thing.node, home)) continue;
      closures.add(thing.node);
      for (const node of descendants(thing.node))
        reach(node.type === 'ThisExpression' ? node.known : variableOf(node)?.known);
    }
  };
  reach(routine.returned.known);
  reach(routine.self.known);
  for (const param of home.params) reach(param.known);
  for (const variable of captured) if (!isWithin(variable.home, home)) reach(variable.known);
  for (const thing of flow.things) if (thing.escaped || thing.routine?.scheduled) reach(thing.value);
  // An arrow keeps its `this` as it keeps a variable.
  for (const receiver of flow.receivers)
    if (isWithin(receiver, home) || ownerOf(receiver).type === 'ArrowFunctionExpression') reach(receiver.known);
  return closures;
}

/** Finds the variables that each call of their function needs its own copy of, for its closures' sake. */
export function markLifetimes(flow: Flow): void {
  const captured = flow.program.variables.filter(isCaptured);
  const found = new Map<FunctionNode, Set<FunctionNode>>();
  for (const variable of flow.program.variables) variable.outlivesCall = false;
  for (const variable of captured) {
    const { home } = variable;
    if (home.type === 'Program') continue;
    if (!found.has(home)) found.set(home, survivors(flow, home, captured));
    const closures = [...found.get(home)!];
    variable.outlivesCall =
      flow.routines.get(home)!.isRecursive ||
      variable.mentions.some(
        (mention) => ownerOf(mention) !== home && closures.some((closure) => isWithin(mention, closure)),
      );
  }
}
