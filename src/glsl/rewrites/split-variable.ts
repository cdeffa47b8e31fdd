import { mix } from '../../base/hash.ts';
import { declare, name } from '../tree/build.ts';
import type { Construction, Node } from '../tree/nodes.ts';
import { isStep } from '../tree/position.ts';
import { isPlain, isScalar, isVector } from '../tree/types.ts';
import { rewrite } from './rewrite.ts';
import { isExact, pick, sourceOf } from './support/lanes.ts';

/** The argument that an access reads, and the lanes of it if not all. */
function partFor(access: Node, made: Construction): { position: number; lanes?: number[] } | undefined {
  if (access.kind === 'field') return { position: made.type.fields!.indexOf(access.field) };
  const source = access.kind === 'swizzle' ? sourceOf(made, access.lanes) : undefined;
  return source && isScalar(made.args[source.position].type) && source.lanes.length > 1 ? undefined : source;
}

/**
 * `vec4 a = vec4(b, c); a.x * a.yzw` → `float d = b; vec3 e = c; d * e`
 *
 * Safe for a vector or a struct whose every use stays within one argument of its constructor.
 */
export const splitVariable = rewrite({
  name: 'split-variable',
  stage: 'shape',
  on: ['declare'],
  at(node, unit) {
    const { variable, value } = node;
    const { type } = variable;
    if (!isStep(node) || value?.kind !== 'construct' || value.args.length < 2) return undefined;
    if (type.fields ? !isPlain(type) : !isVector(type) || !isExact(value)) return undefined;
    const accesses = unit.usesOf(variable).mentions.map(({ parent }) => parent!);
    const parts = accesses.map((access) => partFor(access, value));
    if (parts.includes(undefined) || value.args.some((arg) => type.base && arg.type.base !== type.base))
      return undefined;
    return () => {
      const variables = value.args.map((arg, position) => ({
        ...variable,
        uid: mix(variable.uid, position),
        type: arg.type,
        precision: type.fields?.[position].precision ?? variable.precision,
      }));
      accesses.forEach((access, at) => {
        const { position, lanes } = parts[at]!;
        const part = name(variables[position]);
        unit.replace(access, lanes ? pick(part, lanes)! : part);
      });
      unit.replace(node, ...variables.map((part, position) => declare(part, value.args[position])));
    };
  },
});
