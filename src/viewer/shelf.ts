import type { SourcePlace } from '../build/errors.ts';
import { hashOf } from '../build/fingerprint.ts';
import type { Contest } from '../contest/contests.ts';

/** Something that a frame can run. */
export interface Script {
  readonly code: string;
  readonly contest: Contest;
  readonly isReference: boolean;
  readonly locate: (line: number, column: number) => SourcePlace | undefined;
}

const CAPACITY = 400;

/** An entry's recent scripts by id, so that a frame's errors can be placed after newer scripts have come. */
export class Shelf {
  private readonly scripts = new Map<string, Script>();

  get(id: string): Script | undefined {
    return this.scripts.get(id);
  }

  /** Adds a script, or makes it the newest again, and gives its id. */
  add(script: Script): string {
    const id = hashOf(script.contest.name + script.code);
    this.scripts.delete(id);
    this.scripts.set(id, script);
    if (this.scripts.size > CAPACITY) this.scripts.delete(this.scripts.keys().next().value!);
    return id;
  }
}
