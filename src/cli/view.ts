import { Command, InvalidArgumentError } from 'commander';
import { END_SIGNALS } from '../verify/signals.ts';
import { type Flags, toOptions, withCommonOptions } from './options.ts';

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

export function viewCommand(): Command {
  return withCommonOptions(new Command('view'))
    .description('open the workbench, which rebuilds on each save')
    .argument('[entry]', 'the name or path of the entry to show first')
    .option('--port <n>', 'the port to serve on (default: the first free one from 10240)', portNumber)
    .option('--no-open', 'do not open a browser')
    .option('--no-recipe', 'do not use recipes')
    .action(async (entry: string | undefined, flags: Flags & { port?: number; open: boolean }) => {
      // Loaded here, so that the other commands do not wait for a server they never start.
      const { serveWorkbench } = await import('../workbench/server.ts');
      const { url, close } = await serveWorkbench(entry, toOptions(flags), flags.port);
      for (const signal of END_SIGNALS) process.on(signal, () => close().then(() => process.exit()));
      console.log(flags.json ? JSON.stringify({ url }) : `The workbench is at ${url}  (Ctrl-C ends it)`);
      if (!flags.open) return;
      const { default: open } = await import('open');
      const browser = await open(url);
      browser.on('error', () => console.error('No browser would open. Visit that address yourself.'));
    });
}
