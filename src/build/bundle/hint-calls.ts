import type { AnyNode, CallExpression, FunctionDeclaration } from 'acorn';
import { InputError } from '../errors.ts';
import type { Locator } from '../parse.ts';
import { type Constant, type Constants, constantText } from './constants.ts';
import { nearbyNumbers } from './nearby-numbers.ts';
import type { Syntax } from './syntax.ts';

const HINT_NAMES = ['roughly', 'oneOf'] as const;
type HintName = (typeof HINT_NAMES)[number];

const DEFAULT_TOLERANCE = 0.05;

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

function markerFunction(hint: HintName, syntax: Syntax): FunctionDeclaration | undefined {
  const marker = syntax.nodes.find((node) => node.type === 'Identifier' && node.name === markerOf(hint));
  return marker && (syntax.pathTo(marker)[1] as FunctionDeclaration);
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

/** Finds the calls of `roughly` and `oneOf`, in order, and the functions that stood in for them. */
export function findHints(context: Context): { calls: HintCall[]; markers: FunctionDeclaration[] } {
  const { syntax } = context;
  const found = HINT_NAMES.flatMap((hint) => {
    const marker = markerFunction(hint, syntax);
    return marker ? [{ hint, marker, calls: callsOf(hint, marker, context) }] : [];
  });
  const tolerances = new Set<AnyNode>(
    found.flatMap(({ hint, calls }) => (hint === 'roughly' ? calls.map((call) => call.arguments[1]) : [])),
  );
  const used = new Set(
    syntax.nodes.flatMap((node) =>
      node.type === 'Literal' && typeof node.value === 'number' && !tolerances.has(node) ? [node.value] : [],
    ),
  );
  const calls = found.flatMap(({ hint, calls: ofHint }) =>
    ofHint.map((call) => ({ call, options: optionsOf(hint, call, used, context).map(constantText) })),
  );
  return {
    calls: calls.sort((first, second) => first.call.start - second.call.start),
    markers: found.map(({ marker }) => marker),
  };
}
