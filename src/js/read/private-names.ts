/** Private names become ordinary ones. */
import type * as ES from 'estree';
import type { Facts } from '../analysis/analyse.ts';
import type { Unit } from '../analysis/unit.ts';
import { outsideName } from '../tree/build.ts';
import { contains, descendants, ownNodes } from '../tree/children.ts';
import type { Node } from '../tree/nodes.ts';

const PRIVATE_MARK = '$private$';
const SEES_KEYS = [
  'Object',
  'JSON',
  'Reflect',
  'Proxy',
  'structuredClone',
  'postMessage',
  'URLSearchParams',
  'hasOwnProperty',
  'propertyIsEnumerable',
];

/** Whether the node may find out which keys an object has, without naming them. */
export const listsKeys = (node: Node): boolean =>
  node.type === 'ForInStatement' ||
  (node.type === 'Identifier' && SEES_KEYS.includes(node.name)) ||
  ((node.type === 'SpreadElement' || node.type === 'RestElement') && node.parent!.type.startsWith('Object'));

export const isPrivateName = (node: Node): node is ES.PrivateIdentifier => node.type === 'PrivateIdentifier';

/** Whether the node asks if an object has a private name, as `#key in object` and `try { object.#key } catch` do. */
export function probesPrivateName(node: Node): boolean {
  if (node.type === 'BinaryExpression') return isPrivateName(node.left);
  const isOnOther = (inner: Node): boolean =>
    inner.type === 'MemberExpression' && isPrivateName(inner.property) && inner.object.type !== 'ThisExpression';
  return node.type === 'TryStatement' && Boolean(node.handler) && ownNodes(node.block).some(isOnOther);
}

export const wasPrivate = (key: string): boolean => key.includes(PRIVATE_MARK);

/** A private name, if the program could notice that one has become an ordinary property, as it has in the trial. */
export function listablePrivateName(root: ES.Program, trial: Facts): Node | undefined {
  const isExposed = trial.allocations.some(
    (allocation) =>
      !allocation.isPrivate && [...allocation.fields.keys(), ...(allocation.members?.keys() ?? [])].some(wasPrivate),
  );
  return isExposed && contains(root, listsKeys) ? descendants(root).find(isPrivateName) : undefined;
}

export function renamePrivates(unit: Unit): void {
  const renamings = descendants(unit.root)
    .filter(isPrivateName)
    .map((node) => {
      const isDeclaration = (member: ES.ClassBody['body'][number]): boolean =>
        'key' in member && isPrivateName(member.key) && member.key.name === node.name;
      let body = node.parent!;
      while (body.type !== 'ClassBody' || !body.body.some(isDeclaration)) body = body.parent!;
      return { node, name: `${node.name}${PRIVATE_MARK}${body.uid!.toString(36)}` };
    });
  for (const { node, name } of renamings) unit.replace(node, outsideName(name));
}
