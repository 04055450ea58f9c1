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

/** The server that DATABASE_URL names, or else a new cluster in `parent`, which `stop` removes. */
export async function databaseServer({ settings = [], parent = tmpdir() } = {}) {
  if (process.env.DATABASE_URL) return { url: process.env.DATABASE_URL, stop: async () => undefined };
  const keeper = spawn(process.execPath, [THIS_FILE, parent, ...settings], {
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

async function keep([parent, ...settings]) {
  const { createIfMissing, prepareHome, startCluster } = await import('../dist/libs/database/src/embedded/index.js');
  const directory = mkdtempSync(join(parent, 'paidonce-cluster-'));
  try {
    const home = prepareHome(directory);
    await createIfMissing(home);
    appendFileSync(join(home.data, 'postgresql.conf'), `${settings.join('\n')}\n`);
    const cluster = await startCluster(directory);
    console.log(cluster.url);
    await text(process.stdin);
    await cluster.stop();
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

if (process.argv[1] === THIS_FILE) await keep(process.argv.slice(2));
