import type { Unit } from '../analysis/unit.ts';
import { swizzle } from '../tree/build.ts';
import { isExpression, type Node } from '../tree/nodes.ts';
import { isMatrix, structsIn, type Type, vectorOf } from '../tree/types.ts';
import type { Variable } from '../tree/variable.ts';
import { type Change, rewrite } from './rewrite.ts';
import { allLanes } from './support/lanes.ts';

const variablesIn = (node: Node): readonly Variable[] =>
  node.kind === 'declare' ? [node.variable] : node.kind === 'function' ? node.parameters : [];

const typesIn = (node: Node): Type[] => [
  ...variablesIn(node).map(({ type }) => type),
  ...(node.kind === 'function' ? [node.returns] : isExpression(node) ? [node.type] : []),
];

function convert(struct: Type, unit: Unit): Change | undefined {
  const fields = struct.fields!;
  const { precision } = fields[0];
  const rows = fields.reduce((total, { type }) => total + type.rows, 0);
  const isSimple = fields.every(
    (field) => field.type.base === 'float' && !isMatrix(field.type) && field.precision === precision,
  );
  if (!isSimple || fields.length < 2 || rows > 4) return undefined;
  const { nodes } = unit;
  const types = nodes.flatMap(typesIn);
  const variables = nodes.flatMap(variablesIn).filter(({ type }) => type === struct);
  if (!types.includes(struct) || types.some((type) => type !== struct && structsIn(type).includes(struct)))
    return undefined;
  // A vector's constructor is only as precise as its arguments, which shows unless it is stored at once.
  const isUnstored = ({ parent }: Node): boolean =>
    isExpression(parent) && parent.kind !== 'call' && parent.kind !== 'assign';
  if (nodes.some((node) => node.kind === 'construct' && node.type === struct && isUnstored(node))) return undefined;
  if (variables.some(({ storage }) => storage === 'linked')) return undefined;
  return () => {
    const type = vectorOf('float', rows);
    for (const variable of variables) unit.rename(variable, { ...variable, type, precision });
    for (const node of nodes) {
      if (node.kind === 'function' && node.returns === struct) Object.assign(node, { returns: type, precision });
      else if (isExpression(node) && node.type === struct) node.type = type;
      else if (node.kind === 'field' && fields.includes(node.field)) {
        const start = fields.slice(0, fields.indexOf(node.field)).reduce((total, field) => total + field.type.rows, 0);
        unit.replace(
          node,
          swizzle(
            node.object,
            allLanes(node.type.rows).map((lane) => start + lane),
          ),
        );
      }
    }
  };
}

/**
 * `struct Hit { float far; vec3 colour; }; hit.colour` → `vec4 hit; hit.yzw`
 *
 * Safe when the fields are up to four floats of one precision, and the struct is in no uniform, array or other struct.
 */
export const structToVector = rewrite({
  name: 'struct-to-vector',
  stage: 'tidy',
  on: ['block'],
  at: (node, unit) => (node === unit.root ? unit.traits.structs.map((struct) => convert(struct, unit)) : undefined),
});
