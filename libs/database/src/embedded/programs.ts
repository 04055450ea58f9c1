import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { Refusal } from '#kernel';

const OLDEST_MAJOR = 15;

/** Packages keep each version in a folder of its own, off PATH: Debian's, Red Hat's and Homebrew's. */
const VERSION_FOLDERS: readonly (readonly [parent: string, name: RegExp])[] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/home/linuxbrew/.linuxbrew/opt', /^postgresql/],
];

interface PostgresPrograms {
  readonly directory: string;
  readonly major: number;
}

/** The newest PostgreSQL server on this machine, or the given major version: a cluster opens with no other. */
export function findPostgres(major?: number): PostgresPrograms | undefined {
  return candidateDirectories()
    .filter((directory) => existsSync(join(directory, 'initdb')))
    .map((directory) => ({ directory, major: Number(/\d+/.exec(output(join(directory, 'postgres'), '--version'))) }))
    .filter((found) => (major === undefined ? found.major >= OLDEST_MAJOR : found.major === major))
    .sort((a, b) => b.major - a.major)[0];
}

export function requirePostgres(major?: number): PostgresPrograms {
  const programs = findPostgres(major);
  if (programs) return programs;
  const wanted = major === undefined ? `${OLDEST_MAJOR} or newer` : `${major}, which wrote the existing data,`;
  const command = installCommand(major);
  throw new Refusal(
    'unavailable',
    'postgres_missing',
    `PostgreSQL ${wanted} is not installed. Set DATABASE_URL to use a server that you already run, or install it` +
      (command === undefined ? ' and put its programs on PATH.' : `:\n  ${command}`),
  );
}

/** The shell command that installs PostgreSQL here, if this machine has apt or is a Mac. */
export function installCommand(major?: number): string | undefined {
  if (process.platform === 'darwin') return `brew install postgresql@${major ?? 17}`;
  if (!existsSync('/usr/bin/apt-get')) return undefined;
  const apt = process.getuid?.() === 0 ? 'apt-get' : 'sudo apt-get';
  return `${apt} update && ${apt} install -y postgresql${major === undefined ? '' : `-${major}`}`;
}

function candidateDirectories(): string[] {
  const named = [...(process.env.PATH ?? '').split(delimiter), output('pg_config', '--bindir')];
  const packaged = VERSION_FOLDERS.filter(([parent]) => existsSync(parent)).flatMap(([parent, name]) =>
    readdirSync(parent)
      .filter((entry) => name.test(entry))
      .map((entry) => join(parent, entry, 'bin')),
  );
  return [...new Set([...named.filter(Boolean).map((directory) => resolve(directory)), ...packaged])];
}

function output(program: string, argument: string): string {
  return spawnSync(program, [argument], { encoding: 'utf8' }).stdout?.trim() ?? '';
}
