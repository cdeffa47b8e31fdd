/** What a script does with WebGL that its shaders may count on. */
import { valueOf } from '../../js/analysis/effects.ts';
import type { Unit as ScriptUnit } from '../../js/analysis/unit.ts';
import { FOREIGN, isOnly, NULLISH, NUMBERS } from '../../js/analysis/value.ts';
import { mayBeContext } from '../../js/analysis/webgl/contexts.ts';
import { descendants } from '../../js/tree/children.ts';
import { keyOf, type Node, numberOf, stringOf } from '../../js/tree/nodes.ts';
import { type Surroundings, UNKNOWN_SURROUNDINGS } from '../analysis/traits.ts';

const wordOf = (node: Node): string =>
  (node.type === 'Identifier' && !node.variable ? node.name : stringOf(node)) ?? '';

function mayPickMethod(node: Node): boolean {
  if (node.type !== 'MemberExpression' || keyOf(node) !== undefined) return false;
  const object = valueOf(node.object);
  return (mayBeContext(object) || (object.kinds & FOREIGN) !== 0) && !isOnly(valueOf(node.property), NUMBERS | NULLISH);
}

/** How many lanes the call of a method named `vertexAttrib…` gives. */
function lanesGivenBy(word: Node): number {
  const call = word.parent!.parent;
  const isPointer =
    wordOf(word) === 'vertexAttribPointer' && call?.type === 'CallExpression' && call.callee === word.parent;
  const isPlain = isPointer && call.arguments[0]?.type !== 'SpreadElement';
  return (isPlain && call.arguments[1] && numberOf(call.arguments[1])) || 4;
}

/** @param unit Analysed, and known to run no strings as code. */
export function surroundingsOf(unit: ScriptUnit): Surroundings {
  const nodes = descendants(unit.root);
  if (nodes.some(mayPickMethod)) return UNKNOWN_SURROUNDINGS;
  const givers = nodes.filter((node) => /^vertexAttrib(?!Divisor)/.test(wordOf(node)));
  return {
    // Drawing to floats takes an extension, in WebGL 2 too.
    clampsColours: !nodes.some((node) => wordOf(node) === 'getExtension'),
    widestAttribute: Math.max(1, ...givers.map(lanesGivenBy)),
  };
}
