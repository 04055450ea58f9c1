import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { becomesTrue } from '../becomes-true.js';

const RECOVERY_MS = 120_000;

/** The simulation's own cluster. Whoever started it also restarts it. */
export class Postgres {
  constructor(readonly url: string) {}

  async sql<Row extends object>(text: string): Promise<Row[]> {
    return this.connected(async (client) => (await client.query<Row>(text)).rows);
  }

  /** Ends the connections that have written in a transaction and not yet committed, once there are some. */
  async cutTransactions(): Promise<void> {
    const cut = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                 WHERE datname = current_database() AND backend_type = 'client backend' AND backend_xid IS NOT NULL`;
    await this.connected(async (client) => {
      if (await becomesTrue(async () => (await client.query(cut)).rowCount! > 0, 1000)) return;
      await client.query(cut.replace('backend_xid IS NOT NULL', 'pid <> pg_backend_pid()'));
    });
  }

  /** SIGKILL for all of the server's processes, which loses whatever they had not yet written. Waits for recovery. */
  async crash(): Promise<void> {
    const [{ data_directory }] = (await this.sql('SHOW data_directory')) as [{ data_directory: string }];
    const server = Number.parseInt(await readFile(join(data_directory, 'postmaster.pid'), 'utf8'), 10);
    const children = await this.sql<{ pid: number }>('SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()');
    for (const pid of [server, ...children.map((child) => child.pid)]) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
      }
    }
    if (!(await becomesTrue(async () => (await this.sql('SELECT')).length > 0, RECOVERY_MS))) {
      throw new Error('PostgreSQL did not recover from a crash');
    }
  }

  private async connected<T>(use: (client: pg.Client) => Promise<T>): Promise<T> {
    // A lost connection also fails the query in progress.
    const client = new pg.Client(this.url).on('error', () => undefined);
    await client.connect();
    return use(client).finally(() => client.end());
  }
}
