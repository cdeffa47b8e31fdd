import type { AnyNode } from 'acorn';
import { type Scan, stringValue, syntaxProblem } from '../rules/scan.ts';
import type { RuleBreak } from '../target.ts';
import type { Contest } from './contests.ts';

/** JS1K's last Firefox, 65, had all of ES2018 but its additions to regular expressions. */
const JS1K_PATTERN_YEAR = 2017;

const wholeString = (node: AnyNode | undefined): string | undefined =>
  node?.type === 'BinaryExpression' ? undefined : stringValue(node);

/** A pattern and its flags as a literal would write them. */
function patternLiteral(source: string, flags: string): string {
  const escapes: Record<string, string> = { '/': '\\/', '\n': '\\n', '\r': '\\r' };
  return `/(?:)${source.replace(/\\.|[/\n\r]/gs, (part) => escapes[part] ?? part)}/${flags}`;
}

/** Regular expressions that the contest's Firefox could not read. */
export function patternBreaks({ globals, nodes }: Scan, contest: Contest): RuleBreak[] {
  if (contest.site !== 'js1k') return [];
  const written = nodes.flatMap(({ node, offset }) =>
    node.type === 'Literal' && node.regex ? [{ literal: node.raw!, offset }] : [],
  );
  const constructed = globals.flatMap(({ name, callArguments: given, offset }) =>
    name === 'RegExp' && given
      ? [{ literal: patternLiteral(stringValue(given[0]) ?? '', wholeString(given[1]) ?? ''), offset }]
      : [],
  );
  const message = `${contest.title}'s Firefox has no lookbehind, named group, \`\\p\` or \`s\` flag in a regular expression`;
  return [...written, ...constructed]
    .filter(({ literal }) => syntaxProblem(literal, JS1K_PATTERN_YEAR) && !syntaxProblem(literal, contest.ecmaVersion))
    .map(({ offset }) => ({ rule: 'syntax', message, offset }));
}
