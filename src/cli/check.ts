import { Command, Option } from 'commander';
import { check } from '../project/project.ts';
import { type Flags, toOptions, withCommonOptions } from './options.ts';
import { type Format, printReports } from './print.ts';
import { runSession } from './session.ts';

export function checkCommand(): Command {
  return withCommonOptions(new Command('check'))
    .description("hold the built files against the budget, the rules and today's source")
    .argument('[entries...]', 'names, or paths of .ts, .js or .frag files (default: all in entries/)')
    .option('--out <dir>', 'where the built files are (default: dist)')
    .addOption(new Option('--size-only', 'check all but the pixels, with no browser').implies({ verify: false }))
    .addOption(new Option('--markdown', 'print the table as Markdown').conflicts('json'))
    .action(async (entries: string[], flags: Flags & Format) => {
      printReports(await runSession((controls) => check(entries, toOptions(flags), controls)), flags);
    });
}
