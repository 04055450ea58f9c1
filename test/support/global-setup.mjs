import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { ROOT } from '../../scripts/set-up.js';
import { databaseServer } from '../../scripts/throwaway-cluster.js';
import { bundleProgram } from './bundle.mjs';

/** Tests of durability start servers of their own. */
const THROWAWAY_SETTINGS = [
  'fsync = off',
  'full_page_writes = off',
  'wal_init_zero = off',
  'wal_level = minimal',
  'max_wal_senders = 0',
  // Each of thousands of connections would load it.
  'shared_preload_libraries = plpgsql',
  // Making and dropping a database looks through every buffer.
  'shared_buffers = 64MB',
];
const MEMORY_DISK = '/dev/shm';
const ROOM_FOR_A_CLUSTER_BYTES = 2 ** 30;

/** A container's memory disk is often too small. */
function placeFor(clusterCount) {
  const { bavail = 0, bsize = 0 } = existsSync(MEMORY_DISK) ? statfsSync(MEMORY_DISK) : {};
  return bavail * bsize >= clusterCount * ROOM_FOR_A_CLUSTER_BYTES ? MEMORY_DISK : tmpdir();
}

export default async function globalSetup({ maxWorkers }) {
  // End-to-end tests run the built program, so bring it up to date: jest may have been started directly.
  const compiler = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--noCheck'];
  if (!process.env.PAIDONCE_TEST_BUILT) execFileSync(process.execPath, compiler, { cwd: ROOT, stdio: 'inherit' });

  const directory = mkdtempSync(join(tmpdir(), 'paidonce-bundle-'));
  const template = `paidonce_template_${randomBytes(8).toString('hex')}`;
  const options = { settings: THROWAWAY_SETTINGS, parent: placeFor(maxWorkers) };
  // A server for each worker, since a transaction in any of a server's databases holds back the feed in all of them.
  const [bundle, ...servers] = await Promise.all([
    bundleProgram(directory),
    ...Array.from({ length: maxWorkers }, () => databaseServer(options)),
  ]);
  process.env.PAIDONCE_TEST_BUNDLE = bundle;
  process.env.PAIDONCE_TEST_TEMPLATE = template;
  process.env.PAIDONCE_TEST_DATABASE_URLS = JSON.stringify(servers.map(({ url }) => url));

  globalThis.tearDown = async () => {
    rmSync(directory, { recursive: true });
    await execute(servers[0].url, `DROP DATABASE IF EXISTS ${template}`);
    await Promise.all(servers.map((server) => server.stop()));
  };
}

async function execute(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement);
  await client.end();
}
