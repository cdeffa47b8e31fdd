import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';

export interface ProcessInfo {
  readonly id: number;
  readonly parent: number;
  readonly residentBytes: number;
  readonly command: string;
}

const WINDOWS_QUERY =
  'Get-CimInstance Win32_Process | ForEach-Object ' +
  "{ '{0} {1} {2} {3}' -f $_.ProcessId, $_.ParentProcessId, [long]($_.WorkingSetSize / 1024), $_.CommandLine }";

/** Undefined for a process that has ended since it was listed, or that is another user's secret. */
function readProc(id: string, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${id}/${file}`, 'latin1');
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}

/** A small Linux image has no `ps`. */
function linuxProcesses(): ProcessInfo[] {
  const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return ids.map((id) => {
    const status = readProc(id, 'status') ?? '';
    const field = (name: string): number => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    const parent = field('PPid');
    const command = parent === process.pid ? (readProc(id, 'cmdline') ?? '') : '';
    return { id: Number(id), parent, residentBytes: field('VmRSS') * 1024, command };
  });
}

/** Runs a command that prints each process's id, parent, resident kilobytes and command line. */
async function listedProcesses(program: string, args: string[]): Promise<ProcessInfo[]> {
  const { stdout } = await promisify(execFile)(program, args, { maxBuffer: Infinity, windowsHide: true });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, id, parent, kilobytes, command]) => ({
    id: Number(id),
    parent: Number(parent),
    residentBytes: Number(kilobytes) * 1024,
    command,
  }));
}

async function allProcesses(): Promise<ProcessInfo[]> {
  if (process.platform === 'linux') return linuxProcesses();
  if (process.platform === 'win32') return listedProcesses('powershell', ['-NoProfile', '-Command', WINDOWS_QUERY]);
  return listedProcesses('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'rss=', '-o', 'command=']);
}

/** The child of this process that has `marker` in its command line, and all that it started in turn. */
export async function markedProcesses(marker: string): Promise<ProcessInfo[]> {
  const all = await allProcesses();
  const family = new Set(all.filter(({ parent, command }) => parent === process.pid && command.includes(marker)));
  for (const { id } of family) for (const each of all) if (each.parent === id) family.add(each);
  return [...family];
}
