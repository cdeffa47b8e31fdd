/** Between the body that a venue takes and a program with a frame hook, for code that is not to be optimised. */
import { type AnyNode, parse, type Program } from 'acorn';
import { full } from 'acorn-walk';
import type { Span } from '../../base/span.ts';
import { FRAME_HOLDER, FRAME_HOOK, TIME } from '../tree/frame.ts';

/** The venue puts statements of its own first, so a body can have no directive. */
export const FRAME_HEAD = `${FRAME_HOOK}(function(${TIME}){;`;
const FRAME_TAIL = '\n})';

/** A part of a body, with its offset in the program, or -1. */
export type Excerpt = readonly [text: string, offset: number];

export const programOfBody = (body: string): string => FRAME_HEAD + body + FRAME_TAIL;

function parseAsBody(code: string): Program | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', allowReturnOutsideFunction: true });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function hookIn(tree: AnyNode): (AnyNode & { type: 'CallExpression' }) | undefined {
  let hook;
  full(tree, (node) => {
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === FRAME_HOOK)
      hook = node;
  });
  return hook;
}

const isTime = (node: AnyNode): boolean => node.type === 'Identifier' && node.name === TIME;

/** The code inside a function of the time, and inside any such function that it only calls. */
function bodyOf(node: AnyNode): Span | undefined {
  const isFunction = node.type === 'ArrowFunctionExpression' || (node.type === 'FunctionExpression' && !node.id);
  if (!isFunction || node.async || node.generator || !node.params.every(isTime)) return undefined;
  const { body } = node;
  if (body.type !== 'BlockStatement') return body;
  const [only, ...others] = body.body;
  const made = only?.type === 'ExpressionStatement' && others.length === 0 ? only.expression : undefined;
  const passesTime = made?.type === 'CallExpression' && made.arguments.length === 1 && isTime(made.arguments[0]);
  return (passesTime && bodyOf(made.callee)) || { start: body.start + 1, end: body.end - 1 };
}

/** A minifier's helpers are made anew in each frame, as their author would have them. */
const declaresFunctions = (node: AnyNode): boolean =>
  node.type === 'FunctionDeclaration' ||
  (node.type === 'VariableDeclaration' &&
    node.declarations.every(({ init }) => init?.type === 'ArrowFunctionExpression'));

/** The body that does what the program does. Undefined if it has no frame hook. */
export function bodyOfProgram(code: string): Excerpt[] | undefined {
  if (!code.includes(FRAME_HOOK)) return undefined;
  const excerpt = (start: number, end: number): Excerpt => [code.slice(start, end), start];
  if (code.startsWith(FRAME_HEAD) && code.endsWith(FRAME_TAIL))
    return [excerpt(FRAME_HEAD.length, code.length - FRAME_TAIL.length)];

  const tree = parseAsBody(code);
  const hook = tree && hookIn(tree);
  if (!hook) return undefined;
  const last = tree.body.at(-1)!;
  const body = last.type === 'ExpressionStatement' && last.expression === hook ? bodyOf(hook.arguments[0]) : undefined;
  if (body && tree.body.slice(0, -1).every(declaresFunctions))
    return [excerpt(0, last.start), excerpt(body.start, body.end)];
  const holder = FRAME_HOLDER.join('.');
  return [
    [`${TIME}||(()=>{`, -1],
    excerpt(0, hook.start),
    [`${holder}=`, -1],
    excerpt(hook.callee.end, code.length),
    [`})(),${holder}(${TIME})`, -1],
  ];
}
