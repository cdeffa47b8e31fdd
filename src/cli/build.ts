import { Command } from 'commander';
import { build } from '../project/project.ts';
import { type Flags, toOptions, withCommonOptions } from './options.ts';
import { printReports } from './print.ts';
import { runSession } from './session.ts';

export function buildCommand(): Command {
  return withCommonOptions(new Command('build'))
    .description('bundle, optimise, pack, check and write entries')
    .argument('[entries...]', 'names, or paths of .ts, .js or .frag files (default: all in entries/)')
    .option('--out <dir>', 'where to write (default: dist)')
    .option('--no-recipe', 'neither use nor save a recipe')
    .action(async (entries: string[], flags: Flags) => {
      printReports(await runSession((controls) => build(entries, toOptions(flags), controls)), flags);
    });
}
