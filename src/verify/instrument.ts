import { type AnyNode, getLineInfo } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { parseScript } from '../contest/scan.ts';
import type { FunctionSpan, Thrown } from './types.ts';

/** The page's name for the runner's counters. */
export const COUNTS = '$kilogolfCounts';

export interface Instrumented {
  readonly code: string;
  /** Function `n` counts its calls in counter `n + 1`. Loops share counter 0. */
  readonly functions: readonly FunctionSpan[];
  /** Moves an exception's position from the instrumented code to the original. */
  readonly restore: (thrown: Thrown) => Thrown;
}

const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement']);

function functionName(code: string, node: AnyNode, parent: AnyNode): string {
  const named =
    ('id' in node && node.id) ||
    (parent.type === 'VariableDeclarator' && parent.id) ||
    (parent.type === 'AssignmentExpression' && parent.left) ||
    ('key' in parent && parent.key);
  return named ? code.slice(named.start, named.end) : '(anonymous)';
}

/** Makes a script count its calls and loop iterations, which tell what ran and how much work that was. */
export function instrument(code: string): Instrumented {
  const functions: FunctionSpan[] = [];
  const insertions: { offset: number; text: string }[] = [];
  // Nodes arrive innermost first, so a wrapper's opening goes before, and its closing after, all the earlier ones.
  const wrap = (node: AnyNode, before: string, after: string): void => {
    insertions.unshift({ offset: node.start, text: before });
    insertions.push({ offset: node.end, text: after });
  };

  const program = parseScript(code);
  if (program) {
    fullAncestor(program, (node, _state, ancestors) => {
      if (LOOPS.has(node.type) && 'body' in node) wrap(node.body as AnyNode, `{${COUNTS}[0]++;`, '}');
      if (!('params' in node)) return;
      const name = functionName(code, node, ancestors.at(-2)!);
      const count = `${COUNTS}[${functions.push({ name, start: node.start, end: node.end })}]++`;
      if (node.body.type !== 'BlockStatement') return wrap(node.body, `(${count},`, ')');
      const lastDirective = node.body.body.findLast((statement) => 'directive' in statement);
      insertions.unshift({ offset: lastDirective?.end ?? node.body.start + 1, text: `;${count};` });
    });
  }
  insertions.sort((one, other) => one.offset - other.offset);

  let instrumented = '';
  let copied = 0;
  for (const { offset, text } of insertions) {
    instrumented += code.slice(copied, offset) + text;
    copied = offset;
  }

  function restore(thrown: Thrown): Thrown {
    if (thrown.column === undefined) return thrown;
    let { column } = thrown;
    for (const { offset, text } of insertions) {
      const place = getLineInfo(code, offset);
      if (place.line === thrown.line && place.column < column) column = Math.max(place.column, column - text.length);
    }
    return { ...thrown, column };
  }

  return { code: instrumented + code.slice(copied), functions, restore };
}
