import { hashOf } from '../base/digest.ts';
import type { SourcePlace } from '../base/errors.ts';
import type { Target } from '../targets/target.ts';

/** Something that a frame can run. */
export interface Script {
  /** A reference, or an entry's file. */
  readonly content: Uint8Array;
  readonly target: Target;
  readonly isReference: boolean;
  readonly locate: (line: number, column: number) => SourcePlace | undefined;
}

const CAPACITY = 400;

/** An entry's recent scripts by id, so that a frame's errors can be placed after newer scripts have come. */
export class ScriptCache {
  private readonly scripts = new Map<string, Script>();

  get(id: string): Script | undefined {
    return this.scripts.get(id);
  }

  /** Adds a script, or makes it the newest again, and gives its id. */
  add(script: Script): string {
    const id = hashOf(script.target.name + hashOf(script.content));
    this.scripts.delete(id);
    this.scripts.set(id, script);
    if (this.scripts.size > CAPACITY) this.scripts.delete(this.scripts.keys().next().value!);
    return id;
  }
}
