import { mention } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import { mix } from '../tree/hash.ts';
import { isFunction, variableOf, type FunctionNode, type Node } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';
import { rewrite } from './rewrite.ts';
import { hasPlainParameters } from './support/functions.ts';

const isPaddable = (node: Node): node is FunctionNode =>
  isFunction(node) &&
  hasPlainParameters(node) &&
  !('kind' in node.parent! && (node.parent.kind === 'get' || node.parent.kind === 'set'));

const paddables = (program: Program): FunctionNode[] =>
  program.setting.usesArguments ? [] : descendants(program.root).filter(isPaddable);

function pad(program: Program, node: FunctionNode, length: number): void {
  const spares = Array.from({ length: length - node.params.length }, (_, order) => {
    const uid = mix(node.uid!, 70 + node.params.length + order);
    return { ...mention(program.newVariable('spare', uid, node)), uid };
  });
  program.edit(node, { params: [...node.params, ...spares] });
}

/**
 * `f = (x) => …; g = (x, y, s) => …` → `f = (x, y, s) => …; g = (x, y, s) => …`, so that the packer stores one head
 *
 * Safe because nothing reads the added parameters. The first function of each length offers it to all shorter ones.
 */
export const padSignatures = rewrite({
  name: 'pad-signatures',
  stage: 'polish',
  oneAtATime: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, program) {
    const functions = paddables(program);
    const { length } = node.params;
    const shorter = functions.filter((other) => other.params.length < length);
    if (functions.find((other) => other.params.length === length) !== node || shorter.length === 0) return undefined;
    return () => shorter.forEach((other) => pad(program, other, length));
  },
});

/** The same for one function, up to the next length that another has. */
export const padSignature = rewrite({
  name: 'pad-signature',
  stage: 'polish',
  oneAtATime: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, program) {
    const functions = paddables(program);
    const longer = functions.map((other) => other.params.length).filter((length) => length > node.params.length);
    return longer.length > 0 && functions.includes(node) ? () => pad(program, node, Math.min(...longer)) : undefined;
  },
});

/** Takes the padding off one function again. */
export const unpadSignature = rewrite({
  name: 'unpad-signature',
  stage: 'polish',
  oneAtATime: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, program) {
    const length = node.params.findLastIndex((param) => variableOf(param)?.mentions.length !== 1) + 1;
    const isPadded = length < node.params.length && paddables(program).includes(node);
    return isPadded ? () => program.edit(node, { params: node.params.slice(0, length) }) : undefined;
  },
});
