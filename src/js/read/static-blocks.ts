import type * as ES from 'estree';
import { arrow, call } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';

const BLOCK_NAME = 'staticBlock$';

/** Whether the field with this key is there only to run its initialiser. */
export const wasStaticBlock = (key: string): boolean => key.startsWith(BLOCK_NAME);

/** `static { … }` → `static #block = (() => { … })()`, so that a block is lowered like any field. */
export function openStaticBlocks(root: ES.Program): ES.Program {
  for (const node of descendants(root)) {
    if (node.type !== 'StaticBlock') continue;
    const place = { range: node.range, origin: node.origin };
    const run = { ...arrow([], node.body), ...place };
    Object.assign(run.body, place);
    Object.assign(node, {
      type: 'PropertyDefinition',
      key: { type: 'PrivateIdentifier', name: `${BLOCK_NAME}${node.origin}`, ...place },
      value: { ...call(run, []), ...place },
      static: true,
      computed: false,
      body: undefined,
    });
  }
  return root;
}
