export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Edited {
  readonly code: string;
  /** Where an edit's text begins in `code`. */
  readonly startOf: (edit: Edit) => number;
  /** Where an offset of `code` came from. All of an edit's text comes from the start of what it replaced. */
  readonly toOriginal: (offset: number) => number;
}

/** Replaces spans of `original`. An edit that lies inside another is dropped with the rest of that span. */
export function applyEdits(original: string, edits: readonly Edit[]): Edited {
  const starts = new Map<Edit, number>();
  let code = '';
  let copied = 0;
  for (const edit of edits.toSorted((first, second) => first.start - second.start || second.end - first.end)) {
    if (edit.start < copied) continue;
    code += original.slice(copied, edit.start);
    starts.set(edit, code.length);
    code += edit.text;
    copied = edit.end;
  }
  const applied = [...starts];
  const toOriginal = (offset: number): number => {
    const last = applied.findLast(([, start]) => start <= offset);
    if (!last) return offset;
    const [edit, start] = last;
    const beyond = offset - start - edit.text.length;
    return beyond < 0 ? edit.start : edit.end + beyond;
  };
  return { code: code + original.slice(copied), startOf: (edit) => starts.get(edit)!, toOriginal };
}
