import { createRequire } from 'node:module';
import type TypeScript from 'typescript';
import { InputError } from '../../base/errors.ts';
import { placeInText } from '../../base/lines.ts';
import { TOO_DEEP } from '../parse.ts';

/** The JavaScript of one file, with its source map. */
export interface Compiled {
  readonly code: string;
  readonly map: string;
}

export const TYPESCRIPT_FILE: RegExp = /\.([cm]?ts|tsx)$/;
export const DECLARATION_FILE: RegExp = /\.d\.([cm]?)ts$/;

/** Loaded on first use, since it takes longer than a whole small build. `import` would scan all of it for exports. */
export function loadCompiler(): typeof TypeScript {
  return createRequire(import.meta.url)('typescript');
}

/** @param fallback The file to name if the diagnostic has none. */
export function diagnosticError(kind: string, diagnostic: TypeScript.Diagnostic, fallback: string): InputError {
  const { file, start = 0, messageText } = diagnostic;
  const message = loadCompiler().flattenDiagnosticMessageText(messageText, ' ');
  return new InputError(`${kind}: ${message}`, file ? placeInText(file.fileName, file.text, start) : fallback);
}

/** The compiler works by recursion, and has no limit of its own. */
export function withinStack<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? new InputError(TOO_DEEP, file) : error;
  }
}

/** The compiler always ends its output with a comment that points to a map file. */
export function compiledOf(output: string, map: string): Compiled {
  return { code: output.slice(0, output.lastIndexOf('//# sourceMappingURL=')), map };
}
