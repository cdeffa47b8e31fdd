import type * as ES from 'estree';
import { isBuiltin, valueOf } from '../analysis/effects.ts';
import type { Unit } from '../analysis/unit.ts';
import { FOREIGN } from '../analysis/value.ts';
import { WEBGL_2_CONSTANTS } from '../analysis/webgl/constants.ts';
import { contextVersion } from '../analysis/webgl/contexts.ts';
import { assign, block, index, mention, statement } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import { keyOf, methodOf, type Node, receiverOf } from '../tree/nodes.ts';
import { definitionOf, stepOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { KEYS_ADDED_IN_WEBGL_2, KEYS_OF_2D, KEYS_OF_WEBGL } from './support/context-keys.ts';
import { bestHashing, expressionOf, hashOf } from './support/method-hashes.ts';
import { sameTree } from './support/same.ts';

/** Newer browsers have some of WebGL 2's constants in WebGL 1 too. */
const WEBGL_KEYS = [...KEYS_OF_WEBGL, ...WEBGL_2_CONSTANTS.keys()];

function keysOf(context: Node): readonly string[] | undefined {
  if (isBuiltin(context, 'context2d') || isBuiltin(context, 'own context2d')) return KEYS_OF_2D;
  const { allocations } = valueOf(context);
  const version = allocations.length === 1 ? contextVersion(valueOf(context)) : undefined;
  return version && (version === 1 ? WEBGL_KEYS : [...WEBGL_KEYS, ...KEYS_ADDED_IN_WEBGL_2]);
}

/** How many statements of the top level must run before the name holds its context for good. */
function readyAfter(context: Node, { root }: Unit): number | undefined {
  if (context.type !== 'Identifier') return undefined;
  if (!context.variable) return root.body.findIndex((step) => !('directive' in step));
  const definition = definitionOf(context.variable);
  const step = definition && stepOf(definition);
  return step?.parent === root ? (root.body as Node[]).indexOf(step) + 1 : undefined;
}

/** Whether the program may list the keys of a context, or use keys that it does not spell. */
function mayNoticeKeys(nodes: readonly Node[], { facts, traits }: Unit): boolean {
  const mayBeOutside = (node: Node): boolean =>
    (valueOf(node).kinds & FOREIGN) !== 0 || valueOf(node).allocations.some(({ kind }) => kind === 'builtin');
  const listsKeys = (node: Node): boolean =>
    (node.type === 'ForInStatement' && mayBeOutside(node.right)) ||
    (node.type === 'MemberExpression' && keyOf(node) === undefined && keysOf(node.object) !== undefined);
  return (
    facts.storesComputedObjects || traits.accessorsRunCode || traits.canvasSize !== undefined || nodes.some(listsKeys)
  );
}

/**
 * `g.createShader(…)` → `for (k in g) g[k[0] + k[6]] = g[k]; g.cS(…)`, only with the setting `hashMethods`
 *
 * Safe in the versions of Chromium and Firefox whose keys kilogolf lists, where no other key has the same hash. A
 * browser with another key may break it.
 */
export const hashMethods = rewrite({
  name: 'hash-methods',
  stage: 'polish',
  needsFreshFacts: true,
  reshapes: true,
  crossesScopes: true,
  oneAtATime: true,
  on: ['CallExpression'],
  at(node, unit) {
    const context = unit.traits.mayHashMethods && !unit.root.opened && methodOf(node) ? receiverOf(node) : undefined;
    const keys = context && keysOf(context);
    const position = keys && readyAfter(context, unit);
    if (!keys || position === undefined || !unit.root.body[position]) return undefined;
    const nodes = descendants(unit.root);
    const calls = nodes.filter(
      (other): other is ES.CallExpression =>
        methodOf(other) !== undefined && sameTree(receiverOf(other as never), context),
    );
    if (calls[0] !== node || mayNoticeKeys(nodes, unit)) return undefined;
    const { foreignKeys } = unit.facts;
    const methods = [...new Set(calls.map((call) => methodOf(call)!))].filter(
      (name) => keys.includes(name) && !foreignKeys.has(name),
    );
    // What the program reads or keeps on the context must neither be overwritten nor overwrite.
    const read = nodes.flatMap((other) =>
      other.type === 'MemberExpression' && keysOf(other.object) ? keyOf(other)! : [],
    );
    const allKeys = [...new Set([...keys, ...foreignKeys, ...read])];
    const hashing = bestHashing(methods.sort(), allKeys);
    if (!hashing) return undefined;
    return () => {
      const key = unit.newVariable('key', node.uid! ^ 1, unit.root);
      const theContext = (): ES.Expression => ({ ...context, parent: undefined, uid: undefined });
      const alias = index(
        theContext(),
        expressionOf(hashing.hash, () => mention(key)),
      );
      const body = block([statement(assign(alias, index(theContext(), mention(key))))]);
      const aliases = allKeys.map((each) => hashOf(hashing.hash, each));
      const next = unit.root.body[position];
      unit.splice(next, [{ type: 'ForInStatement', left: mention(key), right: theContext(), body, aliases }, next]);
      for (const { callee } of calls) {
        const { property, computed } = callee as ES.MemberExpression;
        if (!computed && property.type === 'Identifier') property.shortName = hashing.shortNames.get(property.name);
      }
    };
  },
});
