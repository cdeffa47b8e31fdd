/** From a request's code to a program in normal form. */
import type * as ES from 'estree';
import { analyse, type Facts } from '../analysis/analyse.ts';
import { CANCELLERS, DESKTOP_EVENTS, TIMERS } from '../analysis/builtins.ts';
import { detachedReceivers, introspection } from '../analysis/introspection.ts';
import { outsideName } from '../tree/build.ts';
import { contains, descendants, mapChildren } from '../tree/children.ts';
import { isAccessor, isOutside, keyOf, type Node } from '../tree/nodes.ts';
import { Program } from '../tree/program.ts';
import { GolfError, type Job } from '../types.ts';
import { lowerClassFields } from './class-fields.ts';
import { vacateDocumentName } from './document-name.ts';
import { because, type GiveUp, giveUpsOf } from './give-ups.ts';
import { type Binding, declarationHolding, isWritten, resolveNames } from './names.ts';
import { lowerNewOperators } from './new-operators.ts';
import { normalise } from './normalise.ts';
import { parseRequest } from './parse.ts';
import { listablePrivateName } from './private-names.ts';
import { findReach, isBrowserGlobal } from './reach.ts';
import { nameRestArguments } from './rest-arguments.ts';
import { freeze, type Setting } from './setting.ts';
import { openStaticBlocks } from './static-blocks.ts';
import { keepStrictMode } from './strict-mode.ts';
import { survey } from './survey.ts';
import { openTimerStrings } from './timer-strings.ts';
import { unsetGlobals } from './unset-globals.ts';

/** Names that every browser's window has, so that `window.name` and `name` cannot differ by one of them throwing. */
const ALWAYS_ON_WINDOW = new Set([
  ...TIMERS,
  ...CANCELLERS,
  'innerWidth',
  'innerHeight',
  'devicePixelRatio',
  'document',
  'performance',
  'Math',
  'Date',
  'AudioContext',
  'addEventListener',
  'removeEventListener',
  'onresize',
  'onload',
  'onwheel',
  ...DESKTOP_EVENTS.map((event) => `on${event}`),
]);

/** `window.setTimeout` → `setTimeout`, where nothing else in the program has either name. */
function dropWindowPrefix(root: ES.Program): ES.Program {
  const declared = new Set(
    resolveNames(root)
      .filter(({ kind }) => kind !== 'undeclared')
      .map(({ name }) => name),
  );
  if (declared.has('window') || descendants(root).some((node) => node.type === 'WithStatement')) return root;
  const visit = (node: Node): Node => {
    const key =
      node.type === 'MemberExpression' && isOutside(node.object, 'window') && !node.optional ? keyOf(node) : undefined;
    const isBare =
      key !== undefined && ALWAYS_ON_WINDOW.has(key) && !declared.has(key) && node.parent!.type !== 'UnaryExpression';
    return isBare ? { ...outsideName(key), origin: node.origin, range: node.range } : mapChildren(node, visit);
  };
  return visit(root) as ES.Program;
}

/** Code in strings cannot see a global `let` that is declared inside the unpacker's `eval`, but it can see a `var`. */
function exposeToStrings(binding: Binding, setting: Setting): void {
  const declaration = [...binding.mentions].map(declarationHolding).find(Boolean);
  if (declaration && !setting.strict && !isBrowserGlobal(binding.name) && !(binding.name in setting.shimGlobals)) {
    declaration.kind = 'var';
    return;
  }
  throw new GolfError(
    `"${binding.name}" may be reached from a string or through the window, but once packed it would not be global. ` +
      'Pass a function instead of a string, or declare it with a sloppy-mode var under a name of its own.',
    [...binding.mentions][0].origin!,
  );
}

/** Whether a getter or setter belongs to an object that analysis loses sight of. */
function hasLostAccessor(facts: Facts): boolean {
  return [...facts.routines.values()].some(({ node, thing }) => thing?.escaped && isAccessor(node!.parent!));
}

function parseAndSurvey(request: Job): { root: ES.Program; bindings: Binding[]; setting: Setting } {
  const root = parseRequest(request, (parsed) =>
    dropWindowPrefix(
      nameRestArguments(openStaticBlocks(request.kind === 'script' ? openTimerStrings(parsed) : parsed)),
    ),
  );
  const bindings = resolveNames(root);
  return { root, bindings, setting: survey(root, bindings, request) };
}

function toProgram(root: ES.Program, bound: readonly Binding[], setting: Setting): Program {
  const program = new Program(root, setting);
  normalise(program, bound);
  lowerClassFields(program);
  lowerNewOperators(program);
  return program;
}

/** An analysis that takes every name to be what it seems, to learn what the program does with strings and functions. */
function trialAnalysis(request: Job): Facts {
  const { root, bindings, setting } = parseAndSurvey(request);
  const isOwn = (binding: Binding): boolean =>
    binding.kind !== 'undeclared' || (isWritten(binding) && !isBrowserGlobal(binding.name));
  const program = toProgram(root, bindings.filter(isOwn), setting);
  analyse(program, true);
  return program.facts;
}

export interface Reading {
  /** Absent when the program reads its own source, and so must keep its text. */
  readonly program: Program | undefined;
  readonly giveUps: readonly GiveUp[];
}

export function read(request: Job): Reading {
  const trial = trialAnalysis(request);
  const { name, arity, source } = introspection(trial);
  if (source)
    return { program: undefined, giveUps: giveUpsOf('text', because('a function may be made a string', source)) };
  const { root, bindings, setting } = parseAndSurvey(request);
  setting.readsArity = arity !== undefined;
  keepStrictMode(root, bindings, setting, detachedReceivers(trial));
  for (const unset of unsetGlobals(bindings, setting, trial)) setting.unsetNames.add(unset);
  freeze(setting, [
    ...because("a function's name may be read", name),
    ...because('the keys of an object with private names may be listed', listablePrivateName(root, trial)),
  ]);
  setting.accessorsRunCode ||= hasLostAccessor(trial);
  let reach = findReach(root, bindings, setting, trial);
  // A fixed name could capture a field's value on its way into the constructor, or the code of a timer's string.
  const mustStayPut = (node: Node): boolean =>
    node.type === 'PropertyDefinition' || (node.type === 'ArrowFunctionExpression' && Boolean(node.quoted));
  const stuck = !setting.frozen && setting.hasFixedScopes ? descendants(root).find(mustStayPut) : undefined;
  if (stuck) {
    freeze(setting, because("a class field or a timer's string is used along with local names that must stay", stuck));
    reach = findReach(root, bindings, setting, trial);
  }
  if (!setting.frozen)
    setting.giveUps.push(...giveUpsOf(setting.isScript ? 'globals' : 'declarations', reach.watchers));
  // What a fixed name holds is out of sight too, which the trial did not know.
  setting.accessorsRunCode ||= setting.isScript && setting.overwritten.size > 0 && contains(root, isAccessor);
  vacateDocumentName(root, reach.fixed, setting, trial);
  for (const binding of reach.exposed) exposeToStrings(binding, setting);
  const free = bindings.filter((binding) => !reach.fixed.has(binding));
  return { program: toProgram(root, free, setting), giveUps: setting.giveUps };
}

export const readProgram = (request: Job): Program | undefined => read(request).program;
