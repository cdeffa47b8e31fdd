import { GolfError } from '../base/errors.ts';
import { mix } from '../base/hash.ts';
import { analyse } from '../js/analysis/analyse.ts';
import type { Unit as ScriptUnit } from '../js/analysis/unit.ts';
import { openScript } from '../js/open.ts';
import type { Source } from '../js/read/source.ts';
import { findShaderStrings, type ShaderString } from '../js/shader-strings.ts';
import type { ScriptState } from '../js/state.ts';
import { descendants } from '../js/tree/children.ts';
import type { GiveUp, Opening } from '../text/steps.ts';
import { type Surroundings, UNKNOWN_SURROUNDINGS } from './analysis/traits.ts';
import { Unit } from './analysis/unit.ts';
import { putPlaceholders } from './placeholders.ts';
import { pinHints } from './read/normalise.ts';
import { readShader } from './read/read.ts';
import { surroundingsOf } from './read/surroundings.ts';
import { REWRITES } from './rewrites/all.ts';
import { shaderFactsOf } from './script-facts.ts';
import { PREFIX, Shader, type ShaderOptions } from './shader.ts';
import { ShadersState } from './state.ts';

function optionsFor({ withoutRewrites, speedGuard }: Source, sharesNames: boolean): ShaderOptions {
  return {
    rewrites: REWRITES.filter(({ name }) => !withoutRewrites?.includes(PREFIX + name)),
    sharesNames,
    speedGuard,
  };
}

function openLoneShader(source: Source): Opening {
  const { code: text, hints, host } = source;
  const origins = Array.from({ length: text.length }, (_, offset) => offset);
  const unit = readShader({ text, origins, hints, salt: 0, page: host.shaderPage, ...UNKNOWN_SURROUNDINGS });
  if (!(unit instanceof Unit)) return { origin: { text, origins, reservedNames: [] }, giveUps: [unit] };
  const options = optionsFor(source, false);
  return { origin: ShadersState.of([Shader.of(unit, options)], options.rewrites), giveUps: [] };
}

/** Undefined for a guess that turns out to be no shader. */
function readString(
  string: ShaderString,
  salt: number,
  { hints }: Source,
  surroundings: Surroundings,
): Unit | GiveUp | undefined {
  const { text, origins, isGuess } = string;
  try {
    const read = readShader({ text, origins, hints, salt, ...surroundings });
    return isGuess && !(read instanceof Unit) ? undefined : read;
  } catch (error) {
    if (isGuess && error instanceof GolfError) return undefined;
    throw error;
  }
}

/** The hints in text that is used twice, as a common header is. Its copies could take different picks, so none is made. */
function sharedHints({ hints }: Source, strings: readonly ShaderString[], script: ScriptUnit): Set<string> {
  const kept = descendants(script.root).flatMap(({ type, range }) =>
    range && (type === 'Literal' || type === 'TemplateLiteral') ? [range] : [],
  );
  const usesOf = (offset: number): number =>
    strings.filter(({ origins }) => origins.includes(offset)).length +
    kept.filter(([start, end]) => start < offset && offset < end).length;
  return new Set(hints.filter(({ start }) => usesOf(start) > 1).map(({ key }) => key));
}

function openWithShaders(unit: ScriptUnit, source: Source, stateOf: (unit: ScriptUnit) => ScriptState): Opening {
  const { shaders: strings, lookups, isComplete, hasAllShaders, giveUps: found } = findShaderStrings(unit, source);
  if (hasAllShaders) unit.traits.shaders = shaderFactsOf(strings.map(({ text }) => text));
  if (isComplete) analyse(unit);
  const surroundings = isComplete ? surroundingsOf(unit) : UNKNOWN_SURROUNDINGS;
  const results = strings.map((string, index) => readString(string, mix(index, 1), source, surroundings));
  const units = results.filter((result) => result instanceof Unit);
  const giveUps = [...found, ...results.flatMap((result) => (result instanceof Unit ? [] : (result ?? [])))];
  if (units.length === 0) return { origin: stateOf(unit), giveUps };

  const options = optionsFor(source, isComplete && units.length === strings.length);
  const read = strings.filter((_, index) => results[index] instanceof Unit);
  const placeholders = putPlaceholders(unit, read, options.sharesNames ? lookups : []);
  const state = stateOf(unit);
  const shared = sharedHints(source, strings, state.unit);
  for (const each of units) pinHints(each, shared);
  const shaders = units.map((each) => Shader.of(each, options));
  return { origin: ShadersState.of(shaders, options.rewrites, { state, placeholders }), giveUps };
}

/** Where a search starts: of a shader by itself, or of a script or a module together with any shaders in it. */
export function openProgram(source: Source): Opening {
  return source.kind === 'shader'
    ? openLoneShader(source)
    : openScript(source, (unit, stateOf) => openWithShaders(unit, source, stateOf));
}
