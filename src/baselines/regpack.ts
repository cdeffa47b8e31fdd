import { createRequire } from 'node:module';
import { toBytes } from '../base/bytes.ts';
import { isDeliverable } from '../base/delivery.ts';
import type { PackOptions } from '../compress/compressor.ts';
import { findRepeats } from '../compress/dictionary/repeats.ts';
import { runUnpacker } from '../load/unpack.ts';

export interface RegPackOptions extends Pick<PackOptions, 'reservedNames'> {
  /** Whether to try twelve of RegPack's settings, or only its default. */
  readonly thorough: boolean;
  /** The host's WebGL contexts, whose constants the stock build turns into numbers. */
  readonly webGlNames?: readonly string[];
}

interface RegPack {
  runPacker(input: string, options: object): RegPackRun[];
  readonly preprocessor: {
    readonly contextDescriptor: { readonly canvasGLContextDescription: { readonly constants: object } };
    replaceWebGLconstants(data: object, contexts: readonly string[], constants: object): void;
  };
}

interface RegPackRun {
  readonly contents: string;
  readonly result: readonly (readonly [bytes: number, code: string])[];
}

/** Weights of gain, length and copies. */
const FACTORS = [
  [2, 1, 0],
  [1, 0, 0],
  [1, 1, 0],
  [1, 0, 1],
  [2, 0, 1],
  [1, 0, 3],
];
/** RegPack searches the whole text for every repeated substring, after every rule. This much is about a second. */
const MOST_WORK = 280e6;

const loadRegPack = (): RegPack => createRequire(import.meta.url)('regpack').packer;

/** RegPack's options offer this only with hashed method names, which depend on the browser's version. */
function withWebGlConstants(text: string, contexts: readonly string[]): string {
  const { preprocessor } = loadRegPack();
  const data = { contents: text, log: '', thermalMapping: [] };
  preprocessor.replaceWebGLconstants(
    data,
    contexts,
    preprocessor.contextDescriptor.canvasGLContextDescription.constants,
  );
  return data.contents;
}

/** RegPack in the place of our packer. Its file counts only if it is deliverable and unpacks to exactly `text`. */
export function packWithRegPack(text: string, options: RegPackOptions): string | undefined {
  for (const code of runRegPack(text, options.thorough, { reassignVars: false })) {
    const run = isDeliverable(code) ? runUnpacker(code) : undefined;
    if (run?.text !== text || run.variables.some((name) => options.reservedNames.includes(name))) continue;
    return code;
  }
  return undefined;
}

/**
 * RegPack's smallest file as its users would make it, renaming variables. Nothing proves it right.
 * Undefined if RegPack fails or would take too long.
 */
export function stockRegPack(minified: string, options: RegPackOptions): string | undefined {
  const varsNotReassigned = options.reservedNames.filter((name) => name.length === 1);
  const text = withWebGlConstants(minified, options.webGlNames ?? []);
  return runRegPack(text, options.thorough, { reassignVars: true, varsNotReassigned })[0];
}

/** Every output, the smallest first. */
function runRegPack(text: string, thorough: boolean, preprocessing: object): string[] {
  const bytes = toBytes(text);
  const substrings = findRepeats(bytes).reduce((sum, { length }) => sum + (length * length) / 2, bytes.length);
  if (substrings * bytes.length > MOST_WORK) return [];

  const packer = loadRegPack();
  const settings = FACTORS.flatMap(([crushGainFactor, crushLengthFactor, crushCopiesFactor]) =>
    [1, -1].map((crushTiebreakerFactor) => ({
      crushGainFactor,
      crushLengthFactor,
      crushCopiesFactor,
      crushTiebreakerFactor,
    })),
  );
  const globalsBefore = new Set(Object.keys(globalThis));
  const outputs = settings.slice(0, thorough ? undefined : 1).flatMap((setting) => {
    try {
      const runs = packer.runPacker(text, { ...preprocessing, ...setting });
      return runs.flatMap((run) => [run.contents, ...run.result.map(([, code]) => code)]);
    } catch {
      // It throws when no character is free, and on half a surrogate pair.
      return [];
    }
  });
  // It assigns to variables that it never declares.
  for (const name of Object.keys(globalThis)) if (!globalsBefore.has(name)) Reflect.deleteProperty(globalThis, name);
  return outputs.filter(Boolean).sort((one, other) => Buffer.byteLength(one) - Buffer.byteLength(other));
}
