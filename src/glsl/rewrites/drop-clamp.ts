import { isAll } from '../analysis/constants.ts';
import type { Unit } from '../analysis/unit.ts';
import { type BuiltinCall, type Node, rootOf, variableOf } from '../tree/nodes.ts';
import { replacing, rewrite } from './rewrite.ts';

/** Whether the value goes to a colour output as it is, and no further. */
function isColour(node: Node, unit: Unit): boolean {
  const parent = node.parent!;
  if (parent.kind === 'construct') return parent.type.base === 'float' && isColour(parent, unit);
  const isStored = parent.kind === 'assign' && parent.operator === '=' && parent.parent!.kind === 'evaluate';
  const output = isStored && parent.value === node ? variableOf(rootOf(parent.target)) : undefined;
  const isOutput = output?.name === 'gl_FragColor' || output?.qualifiers.includes('out') === true;
  return isOutput && unit.usesOf(output!).reads.length === 0;
}

function isUnitBound({ name, args }: BuiltinCall): boolean {
  if (name === 'clamp') return isAll(args[1], 0) && isAll(args[2], 1);
  return (name === 'min' || name === 'max') && isAll(args[1], name === 'min' ? 1 : 0);
}

/**
 * `gl_FragColor = vec4(clamp(c, 0., 1.), 1)` → `gl_FragColor = vec4(c, 1)`
 *
 * Safe when the program cannot draw to floats, so that every target clamps what it is given, and the shader does not
 * read its output back.
 */
export const dropClamp = rewrite({
  name: 'drop-clamp',
  stage: 'tidy',
  on: ['builtin'],
  at(node, unit) {
    const { clampsColours, isVertex } = unit.traits;
    const applies =
      clampsColours && !isVertex && node.type.base === 'float' && isUnitBound(node) && isColour(node, unit);
    return replacing(unit, node, applies && node.args[0]);
  },
});
