import type * as ES from 'estree';
import { idOfCanvas } from '../analysis/canvases.ts';
import { isPure, valueOf } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { FOREIGN, OBJECT } from '../analysis/value.ts';
import { literal } from '../tree/build.ts';
import { keyOf, methodOf, type Node, numberOf, stringOf } from '../tree/nodes.ts';
import { isCallee } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { nodesBefore } from './support/start-up.ts';

/** The attribute that an assignment sets, with its text and the element. */
function settingOf({
  left,
  right,
}: ES.AssignmentExpression): { element: Node; name: string; text: string } | undefined {
  if (left.type !== 'MemberExpression') return undefined;
  const member = keyOf(left) === 'cssText' && left.object.type === 'MemberExpression' ? left.object : left;
  const name = keyOf(member);
  const [size, style] = [numberOf(right), stringOf(right)];
  const isSize = member === left && (name === 'width' || name === 'height') && /^\d{1,5}$/.test(`${size}`);
  if (isSize) return { element: member.object, name, text: `${size}` };
  return name === 'style' && style && /^[ -~]+$/.test(style)
    ? { element: member.object, name, text: style }
    : undefined;
}

/** Whether a node that runs earlier may see the attribute missing, or do what setting it would undo. */
function mayNotice(node: Node, name: string, unit: Unit): boolean {
  if (node.type === 'SpreadElement' || node.type === 'ObjectPattern') return true;
  if (node.type === 'CallExpression' || node.type === 'NewExpression') {
    // A WebGL context takes its viewport from the size that the canvas has when it is made.
    if (methodOf(node) === 'getContext') return name !== 'style' && stringOf(node.arguments[0]) !== '2d';
    return node.invokes?.includes(unit.facts.outside) ?? false;
  }
  if (node.type !== 'MemberExpression') return false;
  const { kinds, allocations } = valueOf(node.object);
  if (!(kinds & FOREIGN) && allocations.every((each) => each.kind !== 'builtin' || each.name === 'Math')) return false;
  const key = keyOf(node) ?? '';
  const isOtherSetting = ['width', 'height', 'style', 'cssText'].includes(key) && key !== name;
  return !(isOtherSetting || (key === 'getContext' && isCallee(node)));
}

/**
 * `c.width = 960` → `<canvas id=c width=960>`, and the same for `height` and `style`
 *
 * Safe for a constant that start-up always sets, before anything is drawn or measured.
 */
export const attributeToMarkup = rewrite({
  name: 'attribute-to-markup',
  stage: 'shape',
  reshapes: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const setting = unit.canvases.length > 0 && node.operator === '=' ? settingOf(node) : undefined;
    if (!setting || !isPure(setting.element)) return undefined;
    const { element, name, text } = setting;
    const { kinds, allocations } = valueOf(element);
    const id = kinds === OBJECT && allocations.length === 1 ? idOfCanvas(allocations[0]) : undefined;
    const canvas = unit.canvases.find((each) => each.id === id);
    const isOwnTarget = (other: Node): boolean => other === node.left || other === element.parent;
    const before = canvas && nodesBefore(node, unit);
    if (!before || before.some((each) => !isOwnTarget(each) && mayNotice(each, name, unit))) return undefined;
    return () => {
      const changed = { ...canvas, attributes: { ...canvas.attributes, [name]: text } };
      unit.canvases = unit.canvases.map((each) => (each === canvas ? changed : each));
      unit.replace(node, literal(name === 'style' ? text : Number(text)));
    };
  },
});
