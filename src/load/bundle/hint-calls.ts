import type { AnyNode, CallExpression, FunctionDeclaration } from 'acorn';
import { InputError } from '../../base/errors.ts';
import type { Locator } from '../parse.ts';
import { type Constant, type Constants, constantText } from './constants.ts';
import type { Edit } from './edits.ts';
import { nearbyNumbers } from './nearby-numbers.ts';
import type { Syntax } from './syntax.ts';

const HINT_NAMES = ['roughly', 'oneOf'] as const;
type HintName = (typeof HINT_NAMES)[number];

export const DEFAULT_TOLERANCE = 0.05;

function markerOf(hint: HintName): string {
  return `kilogolf$${hint}`;
}

/**
 * What a bundle gets in place of the hints module. Each body is opaque, so that rollup neither folds a call into its
 * first argument nor drops the others, and names a global by which the function can be recognised after renaming.
 */
export const HINT_MARKERS: string = HINT_NAMES.map(
  (hint) => `/*@__NO_SIDE_EFFECTS__*/ export function ${hint}(...values) { return ${markerOf(hint)}(values); }`,
).join('\n');

export interface HintCall {
  readonly call: CallExpression;
  /** Source text of each value allowed. The first is the author's own. */
  readonly options: readonly string[];
}

interface Context {
  readonly syntax: Syntax;
  readonly constants: Constants;
  readonly locate: Locator;
}

function isMarker(node: AnyNode): boolean {
  return node.type === 'Identifier' && HINT_NAMES.some((hint) => node.name === markerOf(hint));
}

function markerFunction(hint: HintName, syntax: Syntax): FunctionDeclaration | undefined {
  const marker = syntax.nodes.find((node) => node.type === 'Identifier' && node.name === markerOf(hint));
  return marker && (syntax.pathTo(marker)[1] as FunctionDeclaration);
}

/** Whether the function that is called stands in for a hint. */
export function isHintCall({ callee }: CallExpression, syntax: Syntax): boolean {
  const [definition] = (callee.type === 'Identifier' && syntax.variableOf(callee)?.defs) || [];
  return definition?.type === 'FunctionName' && syntax.within(definition.node as AnyNode).some(isMarker);
}

/** Makes the functions that stand in for hints give their first argument, for the calls whose value nothing uses. */
export function markerEdits(syntax: Syntax): Edit[] {
  return syntax.nodes.filter(isMarker).map(({ start, end }) => ({ start, end, text: '(([first]) => first)' }));
}

function argumentsOf(hint: HintName, call: CallExpression, { constants, locate }: Context): Constant[] {
  if (call.arguments.length === 0) throw new InputError(`${hint}() needs a value.`, locate(call.start));
  return call.arguments.map((argument: AnyNode) => {
    const value = constants.valueOf(argument);
    if (value !== undefined) return value;
    throw new InputError(
      `${hint}() takes only constants: literals, a \`const\` that holds one, or arithmetic on those.`,
      locate(argument.start),
    );
  });
}

function callsOf(hint: HintName, marker: FunctionDeclaration, { syntax, locate }: Context): CallExpression[] {
  return syntax.usesOf(marker.id).map((use) => {
    const call = syntax.parentOf(use);
    if (call?.type === 'CallExpression' && call.callee === use) return call;
    throw new InputError(`${hint} can only be called, not passed on or stored.`, locate(use.start));
  });
}

function optionsOf(hint: HintName, call: CallExpression, used: ReadonlySet<number>, context: Context): Constant[] {
  const values = argumentsOf(hint, call, context);
  if (hint === 'oneOf') return [...new Set(values)];
  const [value, tolerance = DEFAULT_TOLERANCE] = values;
  if (typeof value !== 'number' || typeof tolerance !== 'number' || tolerance < 0) {
    throw new InputError('roughly() takes a number, and a tolerance of 0 or more.', context.locate(call.start));
  }
  return nearbyNumbers(value, tolerance, used);
}

/** The numbers that a bundle spells, apart from the tolerances of `roughly`. */
export function spelledNumbers(syntax: Syntax): Set<number> {
  const marker = markerFunction('roughly', syntax);
  const calls = (marker ? syntax.usesOf(marker.id) : []).map((use) => syntax.parentOf(use));
  const tolerances = new Set(calls.map((call): unknown => call?.type === 'CallExpression' && call.arguments[1]));
  return new Set(
    syntax.nodes.flatMap((node) =>
      node.type === 'Literal' && typeof node.value === 'number' && !tolerances.has(node) ? [node.value] : [],
    ),
  );
}

export interface FoundHints {
  /** In order. */
  readonly calls: readonly HintCall[];
  /** The functions that stood in for the hints. */
  readonly markers: readonly FunctionDeclaration[];
}

/** Finds the calls of `roughly` and `oneOf`. `roughly` favours the numbers in `used`. */
export function findHints(context: Context, used: ReadonlySet<number>): FoundHints {
  const found = HINT_NAMES.flatMap((hint) => {
    const marker = markerFunction(hint, context.syntax);
    return marker ? [{ hint, marker }] : [];
  });
  const calls = found.flatMap(({ hint, marker }) =>
    callsOf(hint, marker, context).map((call) => ({
      call,
      options: optionsOf(hint, call, used, context).map(constantText),
    })),
  );
  return {
    calls: calls.sort((first, second) => first.call.start - second.call.start),
    markers: found.map(({ marker }) => marker),
  };
}
