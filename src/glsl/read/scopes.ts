import type { FunctionNode } from '../tree/nodes.ts';
import type { Precision, Type } from '../tree/types.ts';
import type { Variable } from '../tree/variable.ts';

/** What a name stands for. Functions of one name differ in their parameters' types. */
export type Meaning = { variable: Variable } | { struct: Type } | { overloads: FunctionNode[] };

export class Scope {
  readonly names = new Map<string, Meaning>();
  /** What its `precision` statements have said so far. */
  readonly defaults = new Map<string, Precision>();

  constructor(readonly outer?: Scope) {}

  meaningOf(name: string): Meaning | undefined {
    return this.names.get(name) ?? this.outer?.meaningOf(name);
  }

  defaultFor(key: string): Precision | undefined {
    return this.defaults.get(key) ?? this.outer?.defaultFor(key);
  }
}
