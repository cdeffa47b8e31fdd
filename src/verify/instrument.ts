import { type AnyNode, getLineInfo } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { parseScript } from '../contest/scan.ts';
import type { FunctionSpan, Thrown } from './types.ts';

/** The page's name for the runner's counters. */
export const COUNTS = '$kilogolfCounts';

export interface Instrumented {
  readonly code: string;
  /** Function `n` adds up its work in counter `n + 1`. Loops share counter 0. */
  readonly functions: readonly FunctionSpan[];
  /** Moves an exception's position from the instrumented code to the original. */
  readonly restore: (thrown: Thrown) => Thrown;
}

const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement']);

/** The work of running a node once, in units of a few nanoseconds. Calls and allocations are the dear ones. */
const WORK: Partial<Record<AnyNode['type'], number>> = {
  CallExpression: 3,
  NewExpression: 10,
  ArrayExpression: 6,
  ObjectExpression: 6,
  SpreadElement: 10,
  TemplateLiteral: 20,
};
const PLAIN_WORK = 0.25;

function functionName(code: string, node: AnyNode, parent: AnyNode): string {
  const named =
    ('id' in node && node.id) ||
    (parent.type === 'VariableDeclarator' && parent.id) ||
    (parent.type === 'AssignmentExpression' && parent.left) ||
    ('key' in parent && parent.key);
  return named ? code.slice(named.start, named.end) : '(anonymous)';
}

/** Makes each function and loop of a script add up the work it does, which also tells what never ran. */
export function instrument(code: string): Instrumented {
  const functions: FunctionSpan[] = [];
  const insertions: { offset: number; text: string }[] = [];
  // Nodes arrive innermost first, so a wrapper's opening goes before, and its closing after, all the earlier ones.
  const wrap = (node: AnyNode, before: string, after: string): void => {
    insertions.unshift({ offset: node.start, text: before });
    insertions.push({ offset: node.end, text: after });
  };

  const ownWork = new Map<AnyNode | undefined, number>();
  const program = parseScript(code);
  if (program) {
    fullAncestor(program, (node, _state, ancestors) => {
      const repeater = ancestors.findLast((outer) => LOOPS.has(outer.type) || 'params' in outer);
      ownWork.set(repeater, (ownWork.get(repeater) ?? 0) + (WORK[node.type] ?? PLAIN_WORK));
      const work = ownWork.get(node);
      if (LOOPS.has(node.type) && 'body' in node) wrap(node.body as AnyNode, `{${COUNTS}[0]+=${work};`, '}');
      if (!('params' in node)) return;
      const name = functionName(code, node, ancestors.at(-2)!);
      const count = `${COUNTS}[${functions.push({ name, start: node.start, end: node.end })}]+=${work}`;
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
