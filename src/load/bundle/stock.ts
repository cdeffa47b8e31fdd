import { type ModuleInfo, type Plugin, type PluginContext, rollup } from 'rollup';
import { OUTPUT_OPTIONS, STOCK_INPUT_OPTIONS } from './options.ts';

/** Rollup lists a module's imports in the order in which it first names them. */
function importsOf({ ast, importedIds }: ModuleInfo): Map<unknown, string> {
  const sources = ast!.body.flatMap((statement) => ('source' in statement ? (statement.source?.value ?? []) : []));
  return new Map([...new Set(sources)].map((source, index) => [source, importedIds[index]]));
}

/** Serves the modules of a finished build as its plugins left them, so that none of those runs twice. */
function modulesOf(build: PluginContext): Plugin {
  const imports = new Map<string, Map<unknown, string>>();
  return {
    name: 'kilogolf:modules',
    resolveId(source, importer) {
      const id = importer === undefined ? source : imports.get(importer)!.get(source)!;
      return { id, external: build.getModuleInfo(id)!.isExternal };
    },
    resolveDynamicImport: () => false,
    load(id) {
      const module = build.getModuleInfo(id)!;
      imports.set(id, importsOf(module));
      const { code, moduleSideEffects, syntheticNamedExports } = module;
      return { code: code!, moduleSideEffects, syntheticNamedExports };
    },
  };
}

/** The entry as rollup shakes it. That can change what it does, so this is only what other tools would start from. */
export async function stockBundle(build: PluginContext, entryId: string): Promise<string> {
  const plugins = [modulesOf(build)];
  const modules = await rollup({ ...STOCK_INPUT_OPTIONS, input: entryId, plugins, logLevel: 'silent' });
  const { output } = await modules.generate({ ...OUTPUT_OPTIONS, sourcemap: false });
  await modules.close();
  return output[0].code;
}
