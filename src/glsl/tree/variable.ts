import type { Precision, Type } from './types.ts';

/**
 * - `private`: a local or a global that only the shader sees.
 * - `in`, `out`, `inout`: a parameter.
 * - `linked`: declared as a uniform, an attribute, a varying or an output.
 * - `given`: declared by GLSL or by the page.
 */
export type Storage = 'private' | 'in' | 'out' | 'inout' | 'linked' | 'given';

/** A variable never changes, so every state of a shader shares it. The `Unit` knows where it is used. */
export interface Variable {
  readonly name: string;
  readonly uid: number;
  readonly origin: number;
  readonly type: Type;
  readonly precision: Precision;
  readonly storage: Storage;
  readonly isConst: boolean;
  /** The tokens before a linked variable's precision and type. */
  readonly qualifiers: readonly string[];
}

export const isParameter = ({ storage }: Variable): boolean =>
  storage === 'in' || storage === 'out' || storage === 'inout';

/** Whether a caller gets the parameter's last value. */
export const isResult = ({ storage }: Variable): boolean => storage === 'out' || storage === 'inout';

/** Whether one could hold the other's values, and give the same results. */
export const holdsAlike = (one: Variable, other: Variable): boolean =>
  one.type === other.type && one.precision === other.precision;

export const privateVariable = (like: Omit<Variable, 'storage' | 'isConst' | 'qualifiers'>): Variable => ({
  ...like,
  storage: 'private',
  isConst: false,
  qualifiers: [],
});
