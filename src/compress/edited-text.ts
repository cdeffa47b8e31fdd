import type { Edits } from './compressor.ts';

/** A text that takes a step's edits, for a compressor with no better way to keep it. No version is changed once made. */
export class EditedText {
  private committed: Uint8Array;
  private kept: Uint8Array;
  bytes: Uint8Array;

  constructor(text: Uint8Array) {
    this.bytes = this.committed = this.kept = text.slice();
  }

  get length(): number {
    return this.bytes.length;
  }

  edit({ list, count, source }: Edits): void {
    const old = this.bytes;
    const last = list[count - 1];
    if (!last) return;
    const bytes = new Uint8Array(last.newStart + last.to - last.from + old.length - last.end);
    let done = 0;
    for (let index = 0; index < count; index++) {
      const { start, end, from, to, newStart } = list[index];
      bytes.set(old.subarray(done, start), newStart - (start - done));
      bytes.set(source.subarray(from, to), newStart);
      done = end;
    }
    bytes.set(old.subarray(done), bytes.length - (old.length - done));
    this.bytes = bytes;
  }

  commit(): void {
    this.committed = this.bytes;
  }

  rollBack(): void {
    this.bytes = this.committed;
  }

  keep(): void {
    this.kept = this.committed;
  }

  restore(): void {
    this.bytes = this.committed = this.kept;
  }
}
