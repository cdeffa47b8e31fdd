import { isCanvasElement, isDocument, isOnlyEver } from '../../analysis/canvases.ts';
import { isBuiltin } from '../../analysis/effects.ts';
import type { Unit } from '../../analysis/unit.ts';
import { isPlainAssignment, methodOf, type Node, receiverOf, variableOf } from '../../tree/nodes.ts';
import { definitionOf } from '../../tree/position.ts';
import { isBody } from './start-up.ts';

/** Whether the node gives what the document's `createElement` has made. */
export function isMadeElement(node: Node, unit: Unit): boolean {
  const value = isPlainAssignment(node) ? node.right : (definitionOf(variableOf(node))?.right ?? node);
  return (
    value.type === 'CallExpression' &&
    methodOf(value) === 'createElement' &&
    isDocument(receiverOf(value), unit) &&
    !unit.facts.foreignKeys.has('createElement')
  );
}

/** Whether the node is an element, or else missing. */
export const isElement = (node: Node, unit: Unit): boolean =>
  isOnlyEver(node, isCanvasElement) || isBuiltin(node, 'body') || isBody(node, unit) || isMadeElement(node, unit);
