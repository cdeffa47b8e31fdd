/** Between the body that a venue takes and a program with a frame hook, for code that is not to be optimised. */
import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';
import { FRAME_HOLDER, FRAME_HOOK, TIME } from '../tree/frame.ts';

/** The venue puts statements of its own first, so a body can have no directive. */
export const FRAME_HEAD = `${FRAME_HOOK}(function(${TIME}){;`;
const FRAME_TAIL = '\n})';

/** A part of a body, with its offset in the program, or -1. */
export type Excerpt = readonly [text: string, offset: number];

export const programOfBody = (body: string): string => FRAME_HEAD + body + FRAME_TAIL;

function hookIn(tree: AnyNode): (AnyNode & { type: 'CallExpression' }) | undefined {
  let hook;
  full(tree, (node) => {
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === FRAME_HOOK)
      hook = node;
  });
  return hook;
}

/** The body that does what the program does. Undefined if it has no frame hook. */
export function bodyOfProgram(code: string): Excerpt[] | undefined {
  if (!code.includes(FRAME_HOOK)) return undefined;
  const excerpt = (start: number, end: number): Excerpt => [code.slice(start, end), start];
  if (code.startsWith(FRAME_HEAD) && code.endsWith(FRAME_TAIL))
    return [excerpt(FRAME_HEAD.length, code.length - FRAME_TAIL.length)];

  const tree = parse(code, { ecmaVersion: 'latest', allowReturnOutsideFunction: true });
  const hook = hookIn(tree);
  if (!hook) return undefined;
  const [only, ...others] = tree.body;
  const [frame] = hook.arguments;
  const isAlone = others.length === 0 && only.type === 'ExpressionStatement' && only.expression === hook;
  if (isAlone && (frame.type === 'ArrowFunctionExpression' || frame.type === 'FunctionExpression')) {
    const { params, body } = frame;
    const braces = body.type === 'BlockStatement' ? 1 : 0;
    if (params.every((param) => param.type === 'Identifier' && param.name === TIME))
      return [excerpt(body.start + braces, body.end - braces)];
  }
  const holder = FRAME_HOLDER.join('.');
  return [
    [`${TIME}||(()=>{`, -1],
    excerpt(0, hook.start),
    [`${holder}=`, -1],
    excerpt(hook.callee.end, code.length),
    [`})(),${holder}(${TIME})`, -1],
  ];
}
