import { MIGRATIONS } from '#migrations';
import type { Config } from '#config';
import {
  errorCode,
  inspectDatabase,
  requireTemporaryTables,
  sql,
  storedIdentity,
  type Cluster,
  type Tx,
} from '#database';
import { Refusal } from '#kernel';
import { harmfulChanges } from '#settings';
import { joinPrivateCluster } from '../cli/private-cluster.js';
import { reportersFor, type Diagnostic } from './diagnostic.js';

const NOTICEABLE_SKEW_SECONDS = 2;
/** A fifth of the 5 minutes that timed signatures allow. */
const HARMFUL_SKEW_SECONDS = 60;

const { ok, warn, fail } = reportersFor('database');

export async function checkDatabase(config: Config | undefined): Promise<Diagnostic[]> {
  let cluster: Cluster | undefined;
  try {
    const url = process.env.DATABASE_URL || (cluster = await joinPrivateCluster()).url;
    return await inspectDatabase(url, MIGRATIONS, async (tx, pending) => [
      ...(cluster ? [ok(`The private cluster, at ${url}`)] : []),
      ...(await checkServer(tx, config)),
      pending === 0
        ? ok('The schema is up to date.')
        : warn(
            `serve will run ${pending} migrations. Until then, the settings cannot be compared with what is booked.`,
          ),
      ...(config && pending < MIGRATIONS.length ? await checkOwnership(tx, config) : []),
      ...(config && pending === 0 ? (await harmfulChanges(tx, config)).map((problem) => fail(problem)) : []),
      ...(await checkTemporaryTables(tx)),
      await checkClock(tx),
    ]);
  } catch (error) {
    if (!(error instanceof Refusal) && !errorCode(error)) throw error;
    return [fail((error as Error).message)];
  } finally {
    await cluster?.stop();
  }
}

async function checkServer(tx: Tx, config: Config | undefined): Promise<Diagnostic[]> {
  const [server] = await sql<{ version: string; standby: boolean; fsync: boolean; autovacuum: boolean }>(
    tx,
    `SELECT current_setting('server_version') AS version, pg_is_in_recovery() AS standby,
            current_setting('fsync')::boolean AS fsync, current_setting('autovacuum')::boolean AS autovacuum`,
  );
  const { version, standby, fsync, autovacuum } = server!;
  const undurable = config?.environment === 'live' ? fail : warn;
  return [
    standby ? fail('It is a standby, and takes no writes.') : ok(`PostgreSQL ${version}, a primary.`),
    ...(fsync ? [] : [undurable('fsync is off, so a power cut can lose acknowledged webhooks.')]),
    ...(autovacuum ? [] : [warn('autovacuum is off, so the queues will get slower and slower.')]),
  ];
}

async function checkTemporaryTables(tx: Tx): Promise<Diagnostic[]> {
  try {
    await requireTemporaryTables(tx);
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [fail(error.message)];
  }
}

async function checkOwnership(tx: Tx, { environment, accounts }: Config): Promise<Diagnostic[]> {
  const { environment: stored, accounts: known } = await storedIdentity(tx);
  return [
    ...(stored && stored !== environment ? [fail(`It belongs to the ${stored} environment, not ${environment}.`)] : []),
    ...known
      .filter(({ id, provider }) => accounts.some((account) => account.id === id && account.provider !== provider))
      .map(({ id, provider }) => fail(`It knows ${id} as a ${provider} account. Give the new one another id.`)),
  ];
}

async function checkClock(tx: Tx): Promise<Diagnostic> {
  const clock = reportersFor('clock');
  const beforeMs = Date.now();
  const [row] = await sql<{ time: Date }>(tx, 'SELECT clock_timestamp() AS time');
  const databaseMs = row!.time.getTime();
  // The round trip does not count against either clock.
  const seconds = Math.round(Math.max(beforeMs - databaseMs, databaseMs - Date.now()) / 1000);
  if (seconds < NOTICEABLE_SKEW_SECONDS) return clock.ok(`${new Date().toISOString()}, as on the database server.`);
  const message = `It is ${seconds} seconds ${databaseMs < beforeMs ? 'ahead of' : 'behind'} the database server's. Run NTP on both.`;
  return seconds < HARMFUL_SKEW_SECONDS ? clock.warn(message) : clock.fail(message);
}
