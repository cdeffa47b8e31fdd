import { valueOf } from '../analysis/constants.ts';
import { isPure } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { swizzle } from '../tree/build.ts';
import type { Expression, FieldAccess, Indexing, Swizzle } from '../tree/nodes.ts';
import { isVector } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';
import { isExact, pick, sourceOf } from './support/lanes.ts';

function shorten(node: Swizzle | FieldAccess | Indexing, unit: Unit): Expression | undefined {
  const { object } = node;
  const made = object.kind === 'construct' && isPure(object, unit) ? object : undefined;
  if (node.kind === 'field') return made?.args[object.type.fields!.indexOf(node.field)];
  if (node.kind === 'index') {
    const [index] = valueOf(node.index) ?? [-1];
    if (object.type.element) return made?.args[index];
    return isVector(object.type) && index >= 0 && index < object.type.rows ? swizzle(object, [index]) : undefined;
  }
  if (object.kind === 'swizzle')
    return swizzle(
      object.object,
      node.lanes.map((lane) => object.lanes[lane]),
    );
  if (pick(object, node.lanes) === object) return object;
  const source = made && isExact(made) ? sourceOf(made, node.lanes) : undefined;
  return source && pick(made!.args[source.position], source.lanes);
}

/**
 * `p.zyx.x` → `p.z`, `p[1]` → `p.y` and `vec2(a, b).y` → `b`
 *
 * Safe when what is left out has no effect, and nothing becomes less precise.
 */
export const shortenAccess = rewrite({
  name: 'shorten-access',
  stage: 'tidy',
  on: ['swizzle', 'field', 'index'],
  at: (node, unit) => replacing(unit, node, shorten(node, unit)),
});
