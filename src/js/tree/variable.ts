import type { Identifier } from 'estree';
import type { Scope } from './nodes.ts';

export class Variable {
  /** Every mention that reads it. `x += 1` is in both lists. */
  readonly reads: Identifier[] = [];
  /** Every mention that sets it, including its place in a parameter list or declaration. */
  readonly writes: Identifier[] = [];
  lastRead = 0;
  /** Whether a closure may use it after its function has returned, or while another call of that function runs. */
  outlivesCall = true;
  /** It was a property of the global object in the source, and so cannot get any slower. */
  wasGlobal = false;
  /** A script's global that may be read before it exists, which throws. It is the exception to the normal form. */
  startsUnset = false;

  constructor(
    /** The name in the source. */
    readonly name: string,
    readonly uid: number,
    /** Each call of this function has its own copy of the variable. */
    public home: Scope,
    /** Its place in sets of locations. */
    readonly bit: bigint,
  ) {}

  get mentions(): Identifier[] {
    return [...new Set([...this.writes, ...this.reads])];
  }
}
