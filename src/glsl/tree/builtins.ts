/** GLSL's own functions and variables. */
import { hashText } from '../../base/hash.ts';
import {
  arrayOf,
  type Base,
  BOOL,
  BUILTIN_TYPES,
  FLOAT,
  matrixOf,
  type Precision,
  sizeOf,
  type Type,
  UINT,
  vectorOf,
} from './types.ts';
import type { Variable } from './variable.ts';

export interface Builtin {
  readonly returns: (args: readonly Type[]) => Type;
  /** Every GPU gives the same result, which is then the one that a compiler works out. */
  readonly isExact?: boolean;
  /** Each lane of the result comes from that lane of the arguments. */
  readonly isLaneWise?: boolean;
  /** It reads a texture or the neighbouring pixels. It is never constant, and must not move into a branch. */
  readonly samples?: boolean;
  /** Its result's precision, where that is not its arguments'. */
  readonly precision?: Precision | 'first';
}

const widest = (args: readonly Type[]): Type =>
  args.reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
const first = ([type]: readonly Type[]): Type => type;
const lanesOf =
  (base: Base) =>
  ([type]: readonly Type[]): Type =>
    vectorOf(base, type.rows || 1);
const texel = ([{ name }]: readonly Type[]): Type =>
  name.endsWith('Shadow') ? FLOAT : vectorOf(name[0] === 'i' ? 'int' : name[0] === 'u' ? 'uint' : 'float', 4);
const matrixFrom = (columns: number, rows: number): Type => matrixOf(Math.max(2, columns), Math.max(2, rows));

const GROUPS: readonly [string, Builtin][] = [
  [
    'abs sign floor ceil trunc roundEven fract min max clamp step',
    { returns: widest, isExact: true, isLaneWise: true },
  ],
  [
    'radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt ' +
      'inversesqrt round mod mix smoothstep',
    { returns: widest, isLaneWise: true },
  ],
  ['normalize cross faceforward reflect refract matrixCompMult inverse modf', { returns: first }],
  ['length distance dot determinant', { returns: () => FLOAT }],
  ['outerProduct', { returns: (args) => matrixFrom(args.at(-1)!.rows, args[0].rows) }],
  ['transpose', { returns: ([type]) => matrixFrom(type.rows, type.columns), isExact: true }],
  [
    'lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual not isnan isinf',
    { returns: lanesOf('bool'), isExact: true },
  ],
  ['any all', { returns: () => BOOL, isExact: true }],
  ['floatBitsToInt', { returns: lanesOf('int'), precision: 3 }],
  ['floatBitsToUint', { returns: lanesOf('uint'), precision: 3 }],
  ['intBitsToFloat uintBitsToFloat', { returns: lanesOf('float'), precision: 3 }],
  ['packSnorm2x16 packUnorm2x16 packHalf2x16', { returns: () => UINT, precision: 3 }],
  ['unpackSnorm2x16 unpackUnorm2x16', { returns: () => vectorOf('float', 2), precision: 3 }],
  ['unpackHalf2x16', { returns: () => vectorOf('float', 2), precision: 2 }],
  ['dFdx dFdy fwidth', { returns: first, samples: true }],
  [
    'texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod texture2DLodEXT ' +
      'texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT texture ' +
      'textureProj textureLod textureOffset texelFetch texelFetchOffset textureProjOffset textureLodOffset ' +
      'textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset',
    { returns: texel, samples: true, precision: 'first' },
  ],
  [
    'textureSize',
    { returns: ([{ name }]) => vectorOf('int', /3D|Array/.test(name) ? 3 : 2), samples: true, precision: 3 },
  ],
];

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  GROUPS.flatMap(([names, builtin]) => names.split(' ').map((name) => [name, builtin])),
);

function given(name: string, type: Type, precision: Precision): Variable {
  return { name, uid: hashText(name), origin: -1, type, precision, storage: 'given', isConst: false, qualifiers: [] };
}

/** Some are only mediump in GLSL ES 1.0. */
export function builtinVariables(isFirstVersion: boolean): Variable[] {
  const [vec2, vec4, int] = ['vec2', 'vec4', 'int'].map((name) => BUILTIN_TYPES.get(name)!);
  const raised = isFirstVersion ? 2 : 3;
  return [
    given('gl_Position', vec4, 3),
    given('gl_PointSize', FLOAT, raised),
    given('gl_VertexID', int, 3),
    given('gl_InstanceID', int, 3),
    given('gl_FragCoord', vec4, raised),
    given('gl_FrontFacing', BOOL, 0),
    given('gl_PointCoord', vec2, 2),
    given('gl_FragColor', vec4, 2),
    given('gl_FragData', arrayOf(vec4, NaN), 2),
    given('gl_FragDepth', FLOAT, 3),
    given('gl_FragDepthEXT', FLOAT, 3),
  ];
}
