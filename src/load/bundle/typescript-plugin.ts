import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Plugin } from 'rollup';
import { DECLARATION_FILE, TYPESCRIPT_FILE } from './compiler.ts';
import { HINTS_FILE } from './own-modules.ts';
import { nearestConfig } from './tsconfig.ts';
import { TypeScriptProject } from './typescript.ts';

export function needsCompiling(id: string): boolean {
  return TYPESCRIPT_FILE.test(id) && !DECLARATION_FILE.test(id);
}

/** Finds and compiles modules as `tsc` would, under the `tsconfig.json` nearest to the entry that imports them. */
export function typeScript(): Plugin {
  const entries = new Map<string, string>();
  const projects = new Map<string, TypeScriptProject>();
  const entryOf = (id: string): string => entries.get(id) ?? id;

  function adopt(id: string, importer: string): void {
    if (!entries.has(id)) entries.set(id, entryOf(importer));
  }

  function projectOf(id: string): TypeScriptProject {
    const entry = entryOf(id);
    if (!projects.has(entry)) projects.set(entry, new TypeScriptProject(entry));
    return projects.get(entry)!;
  }

  /** Plain JavaScript with no config does not wait for the compiler to load. */
  function followsCompiler(importer: string): boolean {
    if (!isAbsolute(importer)) return false;
    return TYPESCRIPT_FILE.test(importer) || (!importer.includes('node_modules') && !!nearestConfig(entryOf(importer)));
  }

  return {
    name: 'kilogolf:typescript',
    buildStart: () => projects.clear(),
    async resolveId(source, importer, options) {
      if (importer === undefined || source.startsWith('\0')) return null;
      // JavaScript that names a file in full means that file, even if TypeScript of the same name lies beside it.
      const namesFile = source.startsWith('.') && existsSync(join(dirname(importer), source));
      const asks = followsCompiler(importer) && (TYPESCRIPT_FILE.test(importer) || !namesFile);
      const file = asks ? projectOf(importer).resolve(source, importer) : undefined;
      // Before it is resolved further, since the CommonJS plugin then loads it at once.
      if (file) adopt(file, importer);
      const resolved = await this.resolve(file ?? source, importer, options);
      if (resolved) adopt(resolved.id, importer);
      return resolved;
    },
    // A file's output depends on others, and on the config.
    shouldTransformCachedModule: ({ id }) => needsCompiling(id) || null,
    transform: (code, id) => (needsCompiling(id) && id !== HINTS_FILE ? projectOf(id).compile(code, id) : null),
    buildEnd() {
      for (const project of projects.values()) for (const file of project.files) this.addWatchFile(file);
    },
  };
}
