import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findPostgres } from '#database';

let directory: string | undefined;

/** Taken from beside the server's own programs, so that the versions agree. */
export function postgresTool(name: 'pg_dump' | 'pg_restore' | 'psql', args: string[], input?: Buffer): Buffer {
  directory ??= dirname(realpathSync(join(findPostgres()!.directory, 'initdb')));
  return execFileSync(join(directory, name), args, { input, maxBuffer: Infinity });
}
