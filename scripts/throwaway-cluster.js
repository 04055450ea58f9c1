// A PostgreSQL cluster for tests and benchmarks. A process of its own keeps it, and removes it when its standard
// input closes, so nothing is left behind however the caller dies.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const THIS_FILE = fileURLToPath(import.meta.url);

/** The server that DATABASE_URL names, or else a new cluster with these settings, which `stop` removes. */
export async function databaseServer(settings = []) {
  if (process.env.DATABASE_URL) return { url: process.env.DATABASE_URL, stop: async () => undefined };
  const keeper = spawn(process.execPath, [THIS_FILE, ...settings], {
    detached: true,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(keeper, 'exit');
  for await (const url of createInterface({ input: keeper.stdout })) {
    const stop = async () => {
      keeper.stdin.end();
      await exited;
    };
    return { url, stop };
  }
  throw new Error('PostgreSQL did not start.');
}

async function keep(settings) {
  const { startCluster } = await import('../dist/libs/database/src/embedded/index.js');
  const directory = mkdtempSync(join(tmpdir(), 'paidonce-cluster-'));
  try {
    let cluster = await startCluster(directory);
    if (settings.length > 0) {
      await cluster.stop();
      appendFileSync(join(directory, 'postgres/data/postgresql.conf'), `${settings.join('\n')}\n`);
      cluster = await startCluster(directory);
    }
    console.log(cluster.url);
    await text(process.stdin);
    await cluster.stop();
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

if (process.argv[1] === THIS_FILE) await keep(process.argv.slice(2));
