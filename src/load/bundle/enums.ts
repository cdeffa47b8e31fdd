import type { AnyNode, Identifier, VariableDeclaration } from 'acorn';
import { isFunction } from '../function-names.ts';
import { type Constant, Constants, constantText } from './constants.ts';
import type { Edit } from './edits.ts';
import { keyOf, type Syntax } from './syntax.ts';

/** `var E; (function (E) { E[E["A"] = 0] = "A"; E["B"] = "b"; })(E || (E = {}));` */
interface CompiledEnum {
  readonly declaration: VariableDeclaration;
  readonly name: Identifier;
  readonly filler: AnyNode;
  readonly members: ReadonlyMap<string, Constant>;
  /** The object as it ends up, where a number leads back to its member's name. */
  readonly entries: ReadonlyMap<string, Constant>;
}

function isName(node: AnyNode | undefined, name: string): boolean {
  return node?.type === 'Identifier' && node.name === name;
}

/** Runs `E[key] = value`, where the key may be such an assignment too, and gives the value. */
function store(
  node: AnyNode,
  object: string,
  entries: Map<string, Constant>,
  constants: Constants,
): Constant | undefined {
  if (node.type !== 'AssignmentExpression') return undefined;
  const { left, operator, right } = node;
  if (operator !== '=' || left.type !== 'MemberExpression' || !isName(left.object, object)) return undefined;
  const key = keyOf(left) ?? store(left.property, object, entries, constants);
  const value = constants.valueOf(right);
  if (key === undefined || key === '__proto__' || value === undefined) return undefined;
  entries.set(String(key), value);
  return value;
}

/** Whether `node` is `E || (E = {})`. */
function createsOnce(node: AnyNode | undefined, name: string): boolean {
  if (node?.type !== 'LogicalExpression' || node.operator !== '||' || !isName(node.left, name)) return false;
  const { right } = node;
  return (
    right.type === 'AssignmentExpression' &&
    isName(right.left, name) &&
    right.right.type === 'ObjectExpression' &&
    right.right.properties.length === 0
  );
}

function readEnum(declaration: AnyNode, filler: AnyNode | undefined, constants: Constants): CompiledEnum | undefined {
  if (declaration.type !== 'VariableDeclaration' || declaration.declarations.length !== 1) return undefined;
  const [{ id: name, init }] = declaration.declarations;
  const call = filler?.type === 'ExpressionStatement' ? filler.expression : undefined;
  if (init || name.type !== 'Identifier' || call?.type !== 'CallExpression') return undefined;
  const { callee } = call;
  if (callee.type !== 'FunctionExpression' || callee.generator || callee.params.length !== 1) return undefined;
  const [parameter] = callee.params;
  if (parameter.type !== 'Identifier' || call.arguments.length !== 1) return undefined;
  if (callee.async || !createsOnce(call.arguments[0], name.name)) return undefined;

  const entries = new Map<string, Constant>();
  for (const statement of callee.body.body) {
    if (statement.type !== 'ExpressionStatement') return undefined;
    if (store(statement.expression, parameter.name, entries, constants) === undefined) return undefined;
  }
  const members = new Map([...entries].filter(([key]) => Number.isNaN(Number(key))));
  return { declaration, name, filler: filler!, members, entries };
}

function enumEdits(compiled: CompiledEnum, syntax: Syntax, learners: readonly Constants[]): Edit[] {
  const { declaration, name, filler, members, entries } = compiled;
  const whole = { start: declaration.start, end: filler.end };
  const uses = syntax.usesOf(name).filter((use) => use.start < filler.start || use.start >= filler.end);
  const reads = uses.map((use) => syntax.plainRead(use)).filter((read) => read && members.has(keyOf(read)!));

  if (reads.length < uses.length) {
    // Another declaration of the name, such as a namespace, may have filled the object already.
    const isInFunction = (node: AnyNode): boolean => syntax.pathTo(node).some(isFunction);
    if (uses.some((use) => use.start < declaration.start && !isInFunction(use))) return [];
    const fields = [...entries].map(([key, value]) => `${JSON.stringify(key)}: ${constantText(value)}`);
    return [{ ...whole, text: `${declaration.kind} ${name.name} = { ${fields.join(', ')} };` }];
  }
  const inlined = reads.map((read): Edit => {
    const value = members.get(keyOf(read!)!)!;
    for (const constants of learners) constants.learn(read!, value);
    const text = constantText(value);
    // The space keeps a dot that follows from joining the number.
    return { start: read!.start, end: read!.end, text: text.startsWith('-') ? `(${text})` : `${text} ` };
  });
  return [{ ...whole, text: ';' }, ...inlined];
}

/**
 * Replaces each enum member by its value. An enum that is also used as an object becomes an object literal.
 * Working on the whole bundle is what lets this see every use, in whichever file or package.
 */
export function dissolveEnums(syntax: Syntax, constants: Constants): Edit[] {
  if (syntax.callsEval) return [];
  // A hint may round a power, but a member must be exact.
  const exact = new Constants(syntax);
  const blocks = syntax.nodes.filter((node) => node.type === 'Program' || node.type === 'BlockStatement');
  return blocks.toReversed().flatMap(({ body }) =>
    body.flatMap((statement, index) => {
      const compiled = readEnum(statement, body[index + 1], exact);
      return compiled ? enumEdits(compiled, syntax, [exact, constants]) : [];
    }),
  );
}
