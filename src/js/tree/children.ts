import { isFunction, type Node } from './nodes.ts';

/** Each node's children, in the order they are first evaluated. */
export const CHILD_KEYS: Readonly<Record<string, readonly string[]>> = {
  ArrayExpression: ['elements'],
  ArrayPattern: ['elements'],
  ArrowFunctionExpression: ['params', 'body'],
  AssignmentExpression: ['left', 'right'],
  AssignmentPattern: ['right', 'left'],
  AwaitExpression: ['argument'],
  BinaryExpression: ['left', 'right'],
  BlockStatement: ['body'],
  BreakStatement: [],
  CallExpression: ['callee', 'arguments'],
  CatchClause: ['param', 'body'],
  ChainExpression: ['expression'],
  ChoiceExpression: ['options'],
  ClassBody: ['body'],
  ClassDeclaration: ['id', 'superClass', 'body'],
  ClassExpression: ['id', 'superClass', 'body'],
  ConditionalExpression: ['test', 'consequent', 'alternate'],
  ContinueStatement: [],
  DebuggerStatement: [],
  DoWhileStatement: ['body', 'test'],
  EmptyStatement: [],
  ExpressionStatement: ['expression'],
  ForInStatement: ['right', 'left', 'body'],
  ForOfStatement: ['right', 'left', 'body'],
  ForStatement: ['init', 'test', 'body', 'update'],
  FunctionDeclaration: ['id', 'params', 'body'],
  FunctionExpression: ['id', 'params', 'body'],
  Identifier: [],
  IfStatement: ['test', 'consequent', 'alternate'],
  ImportExpression: ['source', 'options'],
  LabeledStatement: ['body'],
  Literal: [],
  LogicalExpression: ['left', 'right'],
  MemberExpression: ['object', 'property'],
  MetaProperty: [],
  MethodDefinition: ['key', 'value'],
  NewExpression: ['callee', 'arguments'],
  ObjectExpression: ['properties'],
  ObjectPattern: ['properties'],
  PrivateIdentifier: [],
  Program: ['body'],
  Property: ['key', 'value'],
  PropertyDefinition: ['key', 'value'],
  RestElement: ['argument'],
  ReturnStatement: ['argument'],
  SequenceExpression: ['expressions'],
  SpreadElement: ['argument'],
  StaticBlock: ['body'],
  Super: [],
  SwitchCase: ['test', 'consequent'],
  SwitchStatement: ['discriminant', 'cases'],
  TaggedTemplateExpression: ['tag', 'quasi'],
  TemplateLiteral: ['expressions'],
  ThisExpression: [],
  ThrowStatement: ['argument'],
  TryStatement: ['block', 'handler', 'finalizer'],
  UnaryExpression: ['argument'],
  UpdateExpression: ['argument'],
  VariableDeclaration: ['declarations'],
  VariableDeclarator: ['init', 'id'],
  WhileStatement: ['test', 'body'],
  WithStatement: ['object', 'body'],
  YieldExpression: ['argument'],
};

/** A node seen as a holder of children, for code that treats all kinds alike. */
export type Slots = Record<string, Node | (Node | null)[] | null | undefined>;
export const slotsOf = (node: Node): Slots => node as unknown as Slots;

export function childrenOf(node: Node): Node[] {
  // The commonest kinds skip the table, as every analysis comes through here.
  switch (node.type) {
    case 'Identifier':
    case 'Literal':
      return [];
    case 'BinaryExpression':
    case 'AssignmentExpression':
    case 'LogicalExpression':
      return [node.left, node.right];
    case 'MemberExpression':
      return [node.object, node.property];
    case 'ExpressionStatement':
      return [node.expression];
    case 'CallExpression':
      return [node.callee, ...node.arguments];
  }
  const children: Node[] = [];
  for (const key of CHILD_KEYS[node.type]) {
    const slot = slotsOf(node)[key];
    if (Array.isArray(slot)) {
      for (const child of slot) if (child) children.push(child);
    } else if (slot) children.push(slot);
  }
  return children;
}

/** A shallow copy of the node with each child passed through `change`. */
export function mapChildren<Kind extends Node>(node: Kind, change: (child: Node) => Node): Kind {
  const copy = { ...node };
  for (const key of CHILD_KEYS[node.type]) {
    const slot = slotsOf(node)[key];
    if (slot) slotsOf(copy)[key] = Array.isArray(slot) ? slot.map((child) => child && change(child)) : change(slot);
  }
  return copy;
}

/** The node and all below it, parents first. `enters` can keep the walk out of a node. */
export function descendants(root: Node, enters?: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    if (!enters || node === root || enters(node)) for (const child of childrenOf(node)) visit(child);
  };
  visit(root);
  return found;
}

/** The nodes that run as part of `root`: nested functions are listed but not entered. */
export const ownNodes = (root: Node): Node[] => descendants(root, (node) => !isFunction(node));

export function contains(root: Node, test: (node: Node) => boolean): boolean {
  return test(root) || childrenOf(root).some((child) => contains(child, test));
}
