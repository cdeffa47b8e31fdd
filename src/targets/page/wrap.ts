/** Makes a page of a script, in the fewest bytes that run it as a script element at the end of the body would. */
import { isAscii } from 'node:buffer';
import type { AnyNode } from 'acorn';
import { recursive } from 'acorn-walk';
import { fromBytes, toBytes } from '../../base/bytes.ts';
import { shortestAttribute } from '../../base/html-attribute.ts';
import { bare } from '../../compress/bare.ts';
import { parseScript, scanScript } from '../rules/scan.ts';
import { loadingUses } from './loading.ts';

export const BYTE_ORDER_MARK = '\ufeff';
/** In a handler these are the function's own. */
const HANDLER_NAMES = ['event', 'arguments', 'eval'];
/** From disk, a browser takes a 7-bit file with one of these for ISO-2022-JP. */
// oxlint-disable-next-line no-control-regex
const JAPANESE_ESCAPE = /\x1b(\$|\([BIJ])/;

function declaresGlobals(tree: AnyNode): boolean {
  let declares = false;
  recursive(tree, undefined, {
    Function: (node) => void (declares ||= node.type === 'FunctionDeclaration'),
    VariableDeclaration: ({ kind }) => void (declares ||= kind === 'var'),
  });
  return declares;
}

/**
 * Whether text runs the same from `<body onload>`. That handler is the window's, so no element or document is in its
 * scope. But it is a function, and it runs late.
 */
function suitsHandler(text: string): boolean {
  const tree = parseScript(text);
  const scan = scanScript(text);
  return (
    tree !== undefined &&
    !declaresGlobals(tree) &&
    !scan.globals.some(({ name, isBare }) => isBare && HANDLER_NAMES.includes(name)) &&
    loadingUses(scan).length === 0
  );
}

/** A page's bytes. With no charset a browser guesses, so any page that is not plain ASCII says that it is UTF-8. */
export function encodePage(page: string): Uint8Array {
  const isPlain = isAscii(toBytes(page)) && !JAPANESE_ESCAPE.test(page);
  return toBytes(isPlain || page.startsWith(BYTE_ORDER_MARK) ? page : BYTE_ORDER_MARK + page);
}

/** @param text What the script is, or unpacks to. */
export function wrapScript(script: string, text: string, markup: string): Uint8Array {
  const element = `${markup || '<body>'}<script>${fromBytes(bare(script).file)}</script>`;
  const handler = `${markup}<body ${shortestAttribute('onload', script)}>`;
  const isShorter = Buffer.byteLength(handler) < Buffer.byteLength(element);
  return encodePage(isShorter && !script.includes('\0') && suitsHandler(text) ? handler : element);
}
