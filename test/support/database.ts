import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { closeLater } from './clean-up.js';
import { eventually } from './eventually.js';
import { createKey } from './program.js';

let ownServerUrl: string | undefined;

/** Puts this file's databases on a server that it has started. */
export function useServer(url: string): void {
  ownServerUrl = url;
}

/** Otherwise they are on this jest worker's server, on which nothing else runs meanwhile. */
export function serverUrl(): string {
  if (ownServerUrl) return ownServerUrl;
  const urls = process.env.PAIDONCE_TEST_DATABASE_URLS;
  if (!urls) throw new Error('A test that needs PostgreSQL lives in test/, or is named *.e2e-spec.ts.');
  return JSON.parse(urls)[Number(process.env.JEST_WORKER_ID) - 1];
}

const urlOf = (name: string) => Object.assign(new URL(serverUrl()), { pathname: `/${name}` }).href;

/** A migrated database with an admin key, to be copied. The worker's first test makes it, by the real command. */
async function migratedTemplate(): Promise<{ name: string; adminKey: string }> {
  const name = process.env.PAIDONCE_TEST_TEMPLATE!;
  const comment = `SELECT shobj_description(oid, 'pg_database') AS key FROM pg_database WHERE datname = $1`;
  const [made] = await queryOnce(serverUrl(), comment, [name]);
  if (made?.key) return { name, adminKey: made.key };

  if (!made) await queryOnce(serverUrl(), `CREATE DATABASE ${name}`);
  const adminKey = await createKey('admin', 'admin', { env: { DATABASE_URL: urlOf(name) } });
  await queryOnce(serverUrl(), `COMMENT ON DATABASE ${name} IS '${adminKey}'`);
  return { name, adminKey };
}

let administrators: pg.Pool | undefined;
afterAll(() => administrators?.end());

/** A server of the file's own may have been restarted or replaced since its last statement. */
async function administer(statement: string): Promise<unknown> {
  if (ownServerUrl) return queryOnce(ownServerUrl, statement);
  administrators ??= new pg.Pool({ connectionString: serverUrl() }).on('error', () => undefined);
  return administrators.query(statement);
}

let template: ReturnType<typeof migratedTemplate> | undefined;

/** A database of a test's own. */
export class TestDatabase {
  readonly name = `paidonce_test_${randomBytes(8).toString('hex')}`;
  readonly url = urlOf(this.name);
  private readonly pool = new pg.Pool({ connectionString: this.url }).on('error', () => undefined);

  private heldCount = 0;

  static empty(): Promise<TestDatabase> {
    return new TestDatabase().copy('template1');
  }

  static async migrated(): Promise<TestDatabase> {
    const { name, adminKey } = await (template ??= migratedTemplate());
    return new TestDatabase(adminKey).copy(name);
  }

  private constructor(readonly adminKey?: string) {}

  private async copy(source: string): Promise<this> {
    await administer(`CREATE DATABASE ${this.name} TEMPLATE ${source} STRATEGY file_copy`);
    closeLater(() => administer(`DROP DATABASE IF EXISTS ${this.name} WITH (FORCE)`));
    closeLater(() => void this.pool.end());
    return this;
  }

  /** Plain reads and writes are polled, so they share connections. Any other statement may change its session, and gets its own. */
  async sql<Row = any>(text: string, values?: unknown[]): Promise<Row[]> {
    if (/^\s*(SELECT|TABLE|INSERT|UPDATE|DELETE)\s/.test(text)) return (await this.pool.query(text, values)).rows;
    return queryOnce(this.url, text, values);
  }

  /** The feed shows an event only once every older transaction has ended. This waits for those that no test holds. */
  async olderTransactionsEnded(): Promise<void> {
    const [{ next }] = await this.sql('SELECT pg_snapshot_xmax(pg_current_snapshot()) AS next');
    const ended = 'SELECT WHERE pg_snapshot_xmin(pg_current_snapshot()) >= $1';
    await eventually(async () => this.heldCount > 0 || (await this.sql(ended, [next])).length > 0);
  }

  /** The tests' own servers have fsync off, which a live installation refuses. */
  async turnFsyncOn(): Promise<void> {
    const isOn = async () => (await queryOnce(this.url, 'SHOW fsync'))[0].fsync === 'on';
    const set = (value: string) =>
      this.sql(`ALTER SYSTEM SET fsync = ${value}`).then(() => this.sql('SELECT pg_reload_conf()'));
    if (await isOn()) return;
    await set('on');
    closeLater(() => set('off'));
    await eventually(isOn);
  }

  /** Every row of every table, as text. Binary columns show as hex. */
  async dump(): Promise<string> {
    const tables = await this.sql('SELECT relid::regclass AS name FROM pg_stat_user_tables');
    const rows = await this.sql(tables.map(({ name }) => `SELECT t::text AS row FROM ${name} t`).join(' UNION ALL '));
    return rows.map(({ row }) => row).join('\n');
  }

  /**
   * Runs a statement that takes a lock, and keeps its transaction open. The product then stops at its next use of
   * that row or table, which lets a test crash or pause it at an exact point.
   */
  async hold(statement: string, values?: unknown[]) {
    const client = await connect(this.url);
    this.heldCount++;
    client.once('end', () => this.heldCount--);
    closeLater(() => client.end());
    const end = (ending: string) => client.query(ending).then(() => client.end());
    await client.query('BEGIN');
    await client.query(statement, values);
    const { pid } = (await client.query('SELECT pg_backend_pid() AS pid')).rows[0];
    const waiters = 'SELECT pid FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))';
    return {
      /** Resolves once this many other connections wait for the lock. */
      blocking: (count = 1) => eventually(async () => (await this.sql(waiters, [pid])).length >= count),
      /** Ends the waiting connections, whose statements would otherwise still run after their process has died. */
      endWaiters: () => this.sql(`SELECT pg_terminate_backend(pid, 30000) FROM (${waiters}) AS waiter`, [pid]),
      commit: () => end('COMMIT'),
      release: () => end('ROLLBACK'),
    };
  }
}

async function connect(url: string) {
  const client = new pg.Client(url);
  // A lost connection also fails the query in progress.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

export async function queryOnce(url: string, text: string, values?: unknown[]): Promise<any[]> {
  const client = await connect(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}
