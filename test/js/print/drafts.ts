import { parse } from 'acorn';
import type { Node, Program } from 'estree';
import { fromBytes } from '../../../src/base/bytes.ts';
import type { Random } from '../../../src/base/random.ts';
import { draftOf as draftOfTree } from '../../../src/js/print/draft.ts';
import { forEachChild } from '../../../src/js/print/survey.ts';
import type { Draft, Slot } from '../../../src/text/draft.ts';
import { Layout } from '../../../src/text/layout.ts';
import { LETTERS } from '../../../src/text/name-table.ts';
import { MARK_CHOICE, MARK_SIZE } from '../../../src/text/render.ts';

export const parseScript = (code: string) => parse(code, { ecmaVersion: 2025 }) as unknown as Program;

export function walk(node: Node, visit: (node: any) => void) {
  forEachChild(node, (child) => walk(child, visit));
  visit(node);
}

/**
 * Test scripts mark their own freedoms. A name that ends in `_` is a slot, and all slots conflict. `*` commutes,
 * `pick(…)` is a choice, `anyOrder(…)` is a sequence to shuffle, and `code(()=>…)` is a quoted arrow.
 */
export function draftOf(code: string, adjust: (slot: Slot) => Partial<Slot> = () => ({})) {
  const tree = parseScript(code);
  const keys: string[] = [];
  walk(tree, (node) => {
    node.origin = node.start;
    if (node.type === 'Property' && node.shorthand) node.key = { type: 'Identifier', name: node.key.name };
    if (node.type === 'Identifier' && /[a-z\d]_$/.test(node.name)) {
      if (!keys.includes(node.name)) keys.push(node.name);
      node.slot = keys.indexOf(node.name);
    }
    if (node.operator === '*') node.commutes = true;
    const { callee, arguments: given } = node;
    const become = (other: object) => Object.assign(node, { callee: null, arguments: null }, other);
    if (callee?.name === 'pick') become({ type: 'ChoiceExpression', key: `pick${given.length}`, options: given });
    if (callee?.name === 'anyOrder')
      become({ type: 'SequenceExpression', expressions: given, after: given.map(() => []) });
    if (callee?.name === 'code') become({ ...given[0], quoted: true });
  });
  const slots = keys.map((key, index) => {
    const slot = {
      key,
      conflicts: keys.map((_, other) => other).filter((other) => other !== index),
      alphabet: LETTERS,
      forbidden: ['f'],
    };
    return { ...slot, ...adjust(slot) };
  });
  return { ...draftOfTree({ tree, slots, reservedNames: ['f'] }), tree };
}

/** Prints with every choice but names and order taken at random, including those that other choices uncover. */
export function printAtRandom(draft: Draft, random: Random): string {
  const layout = new Layout(draft);
  const { renderer, choices } = layout;
  for (let round = 0; round < 3; round++) {
    layout.render();
    for (let mark = 0; mark < renderer.marked; mark += MARK_SIZE) {
      const index = renderer.marks[mark + MARK_CHOICE];
      const { count, order } = choices.all[index];
      if (count > 0 && !order && random.chance(0.5)) choices.values[index] = random.below(count);
    }
  }
  return fromBytes(layout.render());
}
