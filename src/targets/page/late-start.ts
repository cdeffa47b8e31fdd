/** Makes a program that waits for its page to load call its listeners itself, so that it is right whenever it starts. */
import type { AnyNode, CallExpression } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { parseScript, propertyName, type Scan, scanScript, stringValue } from '../rules/scan.ts';
import type { Start } from '../target.ts';
import { loadingUses } from './loading.ts';

/** With these, some of the program may run, or be waited for, between the end of the script and `load`. */
const DELAYS = /^(Promise|then|queueMicrotask|MutationObserver|Image|src|srcset|FontFace|stopImmediatePropagation)$/;
const HOLDS_RESOURCE = /url\(|<(img|image|iframe|link|object|embed|video|audio|script)\b/i;
/** What a listener could learn from a real event, and not from a new one. */
const EVENT_DETAILS = /^(target|currentTarget|srcElement|isTrusted|eventPhase|bubbles)$/;

/** In the order that they are called. */
const TURNS = ['document DOMContentLoaded', 'window DOMContentLoaded', 'window load'];

/** A place that adds a listener, up to the listener itself. */
interface Site {
  readonly turn: string;
  readonly node: AnyNode;
  readonly listener: AnyNode;
  /** The end of the part to be written again. */
  readonly headEnd: number;
  readonly isTopLevel: boolean;
}

function ownerOf(member: AnyNode, scan: Scan): string | undefined {
  const isGlobal = (node: AnyNode): boolean => scan.globals.some(({ offset }) => offset === node.start);
  if (member.type === 'Identifier') return isGlobal(member) ? 'window' : undefined;
  if (member.type !== 'MemberExpression' || member.optional || !isGlobal(member)) return undefined;
  const { object } = member;
  if (object.type === 'Identifier') return ['self', 'globalThis'].includes(object.name) ? 'window' : object.name;
  return propertyName(object) === 'body' && ownerOf(object, scan) === 'document' ? 'body' : undefined;
}

const nameOf = (node: AnyNode): string | undefined => (node.type === 'Identifier' ? node.name : propertyName(node));

/** `once` makes no difference to an event that comes once. */
const hasPlainOptions = ({ arguments: [, , options, extra] }: CallExpression): boolean =>
  !extra &&
  (!options ||
    (options.type === 'Literal' && options.value === false) ||
    (options.type === 'ObjectExpression' &&
      options.properties.every(
        (each) => each.type === 'Property' && nameOf(each.key) === 'once' && each.value.type === 'Literal',
      )));

function siteAt(node: AnyNode, ancestors: readonly AnyNode[], scan: Scan): Site | undefined {
  const isTopLevel = ancestors.length === 3;
  if (node.type === 'AssignmentExpression' && node.operator === '=' && nameOf(node.left) === 'onload') {
    const isOfWindow = ['window', 'body'].includes(ownerOf(node.left, scan) ?? '');
    return isOfWindow ? { turn: TURNS[2], node, listener: node.right, headEnd: node.left.end, isTopLevel } : undefined;
  }
  if (node.type !== 'CallExpression' || nameOf(node.callee) !== 'addEventListener' || !hasPlainOptions(node))
    return undefined;
  const [type, listener] = node.arguments;
  const turn = `${ownerOf(node.callee, scan)} ${type?.type === 'Literal' && type.value}`;
  const isStatement = ancestors.at(-2)!.type === 'ExpressionStatement';
  return TURNS.includes(turn) && listener && isStatement
    ? { turn, node, listener, headEnd: type.end, isTopLevel }
    : undefined;
}

/** The function that a listener is sure to be. */
function functionOf(listener: AnyNode, scan: Scan): (AnyNode & { params: unknown[] }) | undefined {
  const value = scan.constants.get(listener) ?? listener;
  if (value.type !== 'Identifier') return 'params' in value ? value : undefined;
  const sets = ({ type, ...node }: AnyNode): boolean =>
    type !== 'BinaryExpression' && ['id', 'left'].some((key) => Reflect.get(node, key)?.name === value.name);
  const isParameter = (node: AnyNode): boolean =>
    'params' in node && JSON.stringify(node.params).includes(JSON.stringify(value.name));
  const [only, other] = scan.nodes.map(({ node }) => node).filter((node) => sets(node) || isParameter(node));
  return only?.type === 'FunctionDeclaration' && only.id?.name === value.name && !other ? only : undefined;
}

/** How to call a listener, after its name. Undefined if it might tell that the event is not the browser's. */
function argumentsFor({ turn, listener }: Site, scan: Scan): string | undefined {
  const called = functionOf(listener, scan);
  if (!called || scan.globals.some(({ name }) => name === 'event')) return undefined;
  const inside = scan.nodes.filter(({ node }) => node.start >= called.start && node.end <= called.end);
  const isContext = ({ node }: (typeof inside)[number]): boolean =>
    node.type === 'ThisExpression' || (node.type === 'Identifier' && node.name === 'arguments');
  if (called.params.length === 0 && (called.type === 'ArrowFunctionExpression' || !inside.some(isContext))) return '()';
  if (scan.nodes.some(({ node }) => EVENT_DETAILS.test(nameOf(node.type === 'Property' ? node.key : node) ?? '')))
    return undefined;
  const [owner, type] = turn.split(' ');
  return `.call(${owner}, new Event('${type}'))`;
}

function mayDelay({ nodes }: Scan): boolean {
  return nodes.some(
    ({ node, property }) =>
      ('async' in node && node.async) ||
      DELAYS.test(property ?? nameOf(node) ?? '') ||
      HOLDS_RESOURCE.test(stringValue(node) ?? ''),
  );
}

/** Keeps each listener in a variable, and calls them at the end. Every offset in the code stays as it is. */
function callListeners(code: string, scan: Scan): { code: string; ending: string } | undefined {
  const sites: Site[] = [];
  fullAncestor(parseScript(code)!, (node, _state, ancestors) => {
    const site = siteAt(node, ancestors, scan);
    if (site) sites.push(site);
  });
  sites.sort((one, other) => TURNS.indexOf(one.turn) - TURNS.indexOf(other.turn) || one.node.start - other.node.start);
  const edited = new MagicString(code);
  let ending = '';
  for (const [index, site] of sites.entries()) {
    const { node, listener, headEnd, isTopLevel } = site;
    const name = `$$l${index}`;
    const call = argumentsFor(site, scan);
    const rivals = sites.filter((other) => other !== site && other.turn === site.turn);
    if (!call || rivals.length > 0 || code.includes(name)) return undefined;
    const overwrite = (start: number, end: number, text: string): unknown =>
      edited.overwrite(start, end, text.padEnd(end - start));
    const isHandler = node.type === 'AssignmentExpression';
    // A site inside a function may add a new listener each time that it runs.
    const isList = !isHandler && !isTopLevel;
    if (isHandler) overwrite(node.start, headEnd, name);
    else overwrite(node.start, headEnd, isList ? `${name}=[...${name}??[]` : `${name}=(0`);
    if (!isHandler) overwrite(listener.end, node.end, isList ? ']' : ')');
    const calls = isList
      ? `for (const each of new Set(${name})) each${call}`
      : `${isTopLevel ? '' : `if (${name}) `}${name}${call}`;
    ending += `\n;var ${name}; ${calls};`;
  }
  return { code: edited.toString(), ending };
}

/** @param needsRealEvents As when the markup holds up `load`, or the source throws and the listeners would still be called. */
export function lateStart(code: string, needsRealEvents: boolean): Start {
  const scan = scanScript(code);
  const [use] = loadingUses(scan);
  if (!use) return { code };
  const changed = needsRealEvents || mayDelay(scan) ? undefined : callListeners(code, scan);
  const isSound = changed && parseScript(changed.code) && loadingUses(scanScript(changed.code)).length === 0;
  if (isSound) return { code: changed.code + changed.ending };
  return {
    code,
    early: { message: `it uses \`${use.message}\`, which depends on the page's loading`, offset: use.offset },
  };
}
