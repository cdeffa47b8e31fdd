import { readFileSync } from 'node:fs';
import { InputError, type SourcePlace } from '../base/errors.ts';
import { fileLabel } from '../pipeline/attribution.ts';
import type { Notice } from './protocol.ts';

function sourceLine({ file, line }: SourcePlace): string {
  try {
    return new TextDecoder().decode(readFileSync(file)).split(/\r?\n/)[line - 1] ?? '';
  } catch {
    // The file may be gone again by now, and the message stands without it.
    return '';
  }
}

export function notice(message: string, place?: SourcePlace): Notice {
  return {
    message,
    place: place && { file: fileLabel(place.file), line: place.line, column: place.column, text: sourceLine(place) },
  };
}

export function errorNotice(error: unknown): Notice {
  return error instanceof InputError && error.place
    ? notice(error.problem, error.place)
    : notice((error as Error).message);
}
