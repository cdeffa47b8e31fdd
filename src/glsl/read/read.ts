/** From a shader's text to its normal form. */
import { GolfError } from '../../base/errors.ts';
import type { Hint } from '../../js/read/source.ts';
import type { GiveUp } from '../../text/steps.ts';
import type { Surroundings, Traits } from '../analysis/traits.ts';
import { Unit } from '../analysis/unit.ts';
import { block } from '../tree/build.ts';
import { builtinVariables } from '../tree/builtins.ts';
import { descendants } from '../tree/children.ts';
import type { FunctionNode, Node, Statement } from '../tree/nodes.ts';
import type { Precision } from '../tree/types.ts';
import { isStrayJump, openCompoundAssignments, pinHints } from './normalise.ts';
import { preprocess } from './preprocess.ts';
import { Reader } from './reader.ts';
import { readStatement } from './statements.ts';
import { Syntax } from './syntax.ts';
import { type Token, tokenise } from './tokens.ts';
import { Unreadable } from './unreadable.ts';

export interface ShaderSource extends Surroundings {
  readonly text: string;
  /** For each UTF-16 unit of the text, its offset in the optimiser's input. */
  readonly origins: readonly number[];
  /** The program's hints. Those that lie in the text count. */
  readonly hints: readonly Hint[];
  /** Tells this shader's uids from those of the program's others. */
  readonly salt: number;
  /** The GLSL that a page puts round the text. */
  readonly page?: { readonly before: string; readonly after: string };
}

const VERTEX_WORDS = ['gl_Position', 'gl_PointSize', 'gl_VertexID', 'gl_InstanceID', 'attribute'];

function withHints(tokens: readonly Token[], hints: readonly Hint[], originAt: (offset: number) => number): Token[] {
  const byStart = new Map(hints.map((hint) => [hint.start, hint]));
  return tokens.map((token) =>
    token.kind === 'number' ? { ...token, hint: byStart.get(originAt(token.offset)) } : token,
  );
}

const calleesOf = (node: Node): FunctionNode[] =>
  descendants(node).flatMap((inner) => (inner.kind === 'call' ? inner.callee : []));

/** The functions with each after those that it calls. */
function inCallOrder(functions: readonly FunctionNode[], fail: (clause: string, node: Node) => never): FunctionNode[] {
  const ordered = new Set<FunctionNode>();
  const visit = (node: FunctionNode, callers: readonly FunctionNode[]): void => {
    if (ordered.has(node)) return;
    if (callers.includes(node)) fail(`${node.name} calls itself`, node);
    if (!functions.includes(node)) fail(`it calls ${node.name}, which it does not define`, callers.at(-1)!);
    for (const callee of calleesOf(node)) visit(callee, [...callers, node]);
    ordered.add(node);
  };
  for (const node of functions) visit(node, []);
  return [...ordered];
}

/** The shader's own part of the statements, with the functions that are called from outside marked. */
function ownPart(statements: readonly Statement[], fail: (clause: string, node: Node) => never): Statement[] {
  const [own, page] = [true, false].map((isOwn) => statements.filter(({ origin }) => origin! >= 0 === isOwn));
  const shared = page
    .flatMap((node) => descendants(node))
    .find((node) => node.kind === 'name' && node.variable.origin >= 0);
  if (shared) fail('the page uses one of its variables', own[0]);
  const functions = own.filter((node) => node.kind === 'function');
  const called = page.flatMap(calleesOf);
  for (const node of functions) Object.assign(node, { isEntry: node.name === 'main' || called.includes(node) });
  const variables = own.filter((node) => node.kind !== 'function');
  const caller = variables.find((node) => calleesOf(node).length > 0);
  if (caller) fail("a global's value calls a function", caller);
  return [...variables, ...inCallOrder(functions, fail)];
}

function toUnit(source: ShaderSource, text: string, originAt: (offset: number) => number): Unit {
  const { hints, salt, page, origins, clampsColours, widestAttribute } = source;
  const { tokens, version, directives, pinned, lastUse } = preprocess(withHints(tokenise(text), hints, originAt));
  // The page's own GLSL ships as it is, so it would miss the macro.
  if (lastUse && originAt(lastUse.offset) < 0 && page)
    throw new Unreadable(`the page's own GLSL uses the macro ${lastUse.macro.text}`, lastUse.macro.offset);
  const reader = new Reader(new Syntax(tokens, version), originAt, new Set(pinned), salt);
  const isVertex = tokens.some((token) => VERTEX_WORDS.includes(token.text));
  const { defaults } = reader.scope;
  for (const key of ['sampler2D', 'samplerCube']) defaults.set(key, 1);
  if (isVertex) defaults.set('float', 3);
  defaults.set('int', isVertex ? 3 : 2);
  for (const variable of builtinVariables(version === 100)) reader.scope.names.set(variable.name, { variable });

  let given: ReadonlyMap<string, Precision> | undefined;
  const statements = reader.syntax.program.flatMap((node) => {
    if (reader.originOf(node) >= 0) given ??= new Map(defaults);
    reader.container = salt;
    return readStatement(reader, node);
  });
  const fail = (clause: string, { origin }: Node): never => {
    throw new Unreadable(clause, Math.max(0, origins.indexOf(origin!)) + (page ? page.before.length + 1 : 0));
  };
  const root = { ...block(ownPart(statements, fail)), uid: salt, origin: origins[0] ?? 0 };
  if (!root.body.some((node) => node.kind === 'function' && node.isEntry)) fail('it has no main function', root);

  const ownDirectives = directives.filter(([{ offset }]) => originAt(offset) >= 0);
  const oddity = ownDirectives.flat().find((token) => !/^[\w#:(),.]+$/.test(token.text));
  if (oddity) throw new Unreadable(`a directive holds ${oddity.text}`, oddity.offset);
  const traits: Traits = {
    isFirstVersion: version === 100,
    isVertex,
    directives: [
      ...(version === 300 && !page ? [['#version', '300', 'es']] : []),
      ...ownDirectives.map((line) => line.map((token) => token.text)),
    ],
    defaults,
    statedDefaults: [...defaults.keys()].filter((key) => given!.get(key) !== defaults.get(key)),
    structs: reader.structs.filter(({ origin }) => origin! >= 0),
    pageWords:
      page && tokenise(`${page.before}\n${page.after}`).flatMap((token) => (token.kind === 'word' ? token.text : [])),
    origin: root.origin,
    clampsColours,
    widestAttribute,
  };
  const unit = new Unit(root, traits);
  const stray = unit.nodes.find(isStrayJump);
  if (stray) fail('a jump does not fit its place', stray);
  pinHints(unit, reader.pinned);
  openCompoundAssignments(unit);
  return unit;
}

/** The shader in normal form, or why it must stay as it is. A syntax error is a `GolfError`. */
export function readShader(source: ShaderSource): Unit | GiveUp {
  const { text, origins, page } = source;
  const before = page ? `${page.before}\n` : '';
  const originAt = (offset: number): number => origins[offset - before.length] ?? -1;
  const nearestTo = (offset: number): number =>
    origins[Math.max(0, Math.min(offset - before.length, text.length - 1))] ?? 0;
  try {
    return toUnit(source, page ? `${before}${text}\n${page.after}` : text, originAt);
  } catch (error) {
    if (error instanceof GolfError) throw new GolfError(error.message, nearestTo(error.offset));
    if (!(error instanceof Unreadable)) throw error;
    return { reason: `a shader is left as it is, because ${error.message}`, offset: nearestTo(error.offset) };
  }
}
