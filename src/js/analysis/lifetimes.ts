import { descendants } from '../tree/children.ts';
import { type FunctionNode, isFunction, variableOf } from '../tree/nodes.ts';
import { isCaptured, isWithin, ownerOf } from '../tree/position.ts';
import type { Variable } from '../tree/variable.ts';
import type { Allocation } from './allocation.ts';
import type { Flow } from './flow.ts';
import type { Value } from './value.ts';

/** The closures made inside a function that something may still hold once it has returned. */
function survivors(flow: Flow, home: FunctionNode, captured: readonly Variable[]): Set<FunctionNode> {
  const routine = flow.routines.get(home)!;
  const reached = new Set<Allocation>();
  const closures = new Set<FunctionNode>();
  const reach = (value: Value | undefined): void => {
    for (const allocation of value?.allocations ?? []) {
      if (reached.has(allocation)) continue;
      reached.add(allocation);
      reach(allocation.contents.known);
      for (const relative of [allocation.twin, allocation.superclass]) reach(relative?.value);
      for (const member of allocation.members?.values() ?? [])
        for (const part of Object.values(member)) reach(part.value);
      if (
        !allocation.node ||
        !isFunction(allocation.node) ||
        allocation.node === home ||
        !isWithin(allocation.node, home)
      )
        continue;
      closures.add(allocation.node);
      for (const node of descendants(allocation.node))
        reach(node.type === 'ThisExpression' ? node.known : variableOf(node)?.known);
    }
  };
  reach(routine.returned.known);
  reach(routine.self.known);
  for (const param of home.params) reach(param.known);
  for (const variable of captured) if (!isWithin(variable.home, home)) reach(variable.known);
  for (const allocation of flow.allocations)
    if (allocation.escaped || allocation.routine?.scheduled) reach(allocation.value);
  // An arrow keeps its `this` as it keeps a variable.
  for (const receiver of flow.receivers)
    if (isWithin(receiver, home) || ownerOf(receiver).type === 'ArrowFunctionExpression') reach(receiver.known);
  return closures;
}

/** Finds the variables that each call of their function needs its own copy of, for its closures' sake. */
export function markLifetimes(flow: Flow): void {
  const captured = flow.unit.variables.filter(isCaptured);
  const found = new Map<FunctionNode, Set<FunctionNode>>();
  for (const variable of flow.unit.variables) variable.outlivesCall = false;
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
