import { scanScript, stringValue } from '../contest/scan.ts';
import type { CheckResult } from '../verify/types.ts';
import type { Program } from './program.ts';

function namesAndWords(code: string): { names: Set<string>; words: Set<string> } {
  const nodes = scanScript(code).nodes.map(({ node }) => node);
  return {
    names: new Set(nodes.flatMap((node) => (node.type === 'Identifier' ? [node.name] : []))),
    words: new Set(nodes.flatMap((node) => stringValue(node)?.match(/[\p{ID_Continue}$]+/gu) ?? [])),
  };
}

/**
 * Why a stock build might be wrong though its pixels were the same. Nothing proves the stock tools right, and their
 * worst mistakes make the smallest files: terser drops a function that only a handler's string calls.
 *
 * @param text The stock build before packing.
 */
export function doubtAboutStock(program: Program, text: string, result: CheckResult): string | undefined {
  if (result.neverRan.length > 0) return 'Only the pixel check vouches for it, and that did not run every function.';
  if (program.kind === 'module') return undefined;
  const { names, words } = namesAndWords(program.code);
  const kept = namesAndWords(text).names;
  const lost = [...names].find((name) => words.has(name) && !kept.has(name));
  return lost && `It has lost the name \`${lost}\`, which a string may need.`;
}
