import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import which from 'which';
import { BrowserError, type BrowserName } from './types.ts';

const PLACES = {
  chromium: {
    variable: 'KILOGOLF_CHROMIUM',
    commands: ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'],
    mac: ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((app) => `${app}.app/Contents/MacOS/${app}`),
    windows: ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'],
  },
  firefox: {
    variable: 'KILOGOLF_FIREFOX',
    commands: ['firefox', 'firefox-esr'],
    mac: ['Firefox.app/Contents/MacOS/firefox'],
    windows: ['Mozilla Firefox/firefox.exe'],
  },
};

/** The path of a browser: the one its variable names, else an installed one, else Playwright's own Chromium. */
export async function findBrowser(name: BrowserName): Promise<string | undefined> {
  const { variable, commands, mac, windows } = PLACES[name];
  const { env } = process;
  if (env[variable]) return env[variable];
  const programFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  const installed = [
    ...commands.map((command) => which.sync(command, { nothrow: true })),
    ...mac.map((path) => join('/Applications', path)),
    ...windows.flatMap((path) => programFolders.map((folder) => folder && join(folder, path))),
  ].find((path) => path && existsSync(path));
  if (installed || name === 'firefox') return installed ?? undefined;
  const downloaded = (await import('playwright-core')).chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

function advice(name: BrowserName): string {
  const { version } = createRequire(import.meta.url)('playwright-core/package.json');
  const install =
    name === 'firefox'
      ? 'Install Firefox (on Debian, `apt install firefox-esr`)'
      : `Install Chrome, Chromium or Edge, or run \`npx playwright-core@${version} install chromium\``;
  return `${install}, or set ${PLACES[name].variable} to a browser's path. --no-verify skips the pixel check.`;
}

/** Starts a headless browser that draws without the GPU, so that pixels repeat, and that reaches no host. */
export async function launchBrowser(name: BrowserName, path?: string): Promise<Browser> {
  const executablePath = path ?? (await findBrowser(name));
  if (!executablePath) throw new BrowserError(`No browser was found for the pixel check. ${advice(name)}`);
  if (!existsSync(executablePath)) throw new BrowserError(`There is no browser at ${executablePath}. ${advice(name)}`);

  const { chromium, firefox } = await import('playwright-core');
  // Playwright's own signal handlers would exit at a Ctrl-C that is only meant to end a deep search.
  const options = { executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  try {
    return name === 'firefox'
      ? await firefox.launch({
          ...options,
          channel: 'moz-firefox',
          env: { ...process.env, TZ: 'UTC' },
          firefoxUserPrefs: {
            'network.dns.disabled': true,
            'media.peerconnection.enabled': false,
            'gfx.canvas.accelerated': false,
            'webgl.force-enabled': true,
            'dom.max_script_run_time': 0,
          },
        })
      : await chromium.launch({
          ...options,
          args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND'],
        });
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0];
    throw new BrowserError(`${executablePath} would not start (${reason}). ${advice(name)}`);
  }
}
