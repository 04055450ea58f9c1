import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Settings, type AccountConfig, type Config } from '#config';
import { Refusal, startOfDay } from '#kernel';
import { Database } from './database.js';
import { sql, type Tx } from './sql.js';

/** Whose database it is. It reads only what every release has, as `doctor` asks before the migrations have run. */
export async function storedIdentity(
  tx: Tx,
): Promise<{ environment: string | null; accounts: Pick<AccountConfig, 'id' | 'provider'>[] }> {
  const [own] = await sql<{ environment: string | null }>(tx, 'SELECT environment FROM installation');
  return { environment: own!.environment, accounts: await sql(tx, 'SELECT id, provider FROM provider_accounts') };
}

/** What the database remembers of the config, and the start-up checks that the two belong together. */
@Injectable()
export class Installation implements OnModuleInit {
  private booksFromByAccount = new Map<string, Date>();
  private salt = '';

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    const rows = await this.database.query<{ id: string; books_from: Date }>(
      'SELECT id, books_from FROM provider_accounts',
    );
    this.booksFromByAccount = new Map(rows.map((row) => [row.id, row.books_from]));
    const [own] = await this.database.query<{ salt: string }>('SELECT event_salt AS salt FROM installation');
    this.salt = own!.salt;
  }

  /** Tells this installation's derived ids from another's. It is in the database, so a restore keeps it. */
  get eventSalt(): string {
    return this.salt;
  }

  /** Call it before anything is booked under these settings. `admit` may refuse them, and runs in one process at a time. */
  async adoptSettings(admit: (tx: Tx, config: Config) => Promise<void>, config = this.settings.current): Promise<void> {
    await this.database.transaction(async (tx) => {
      await this.checkEnvironment(tx, config);
      await admit(tx, config);
      for (const account of config.accounts) await this.saveAccount(tx, account, config);
    });
    await this.onModuleInit();
  }

  /** Also known for an account that has left the config. */
  booksFrom(account: string): Date {
    return this.booksFromByAccount.get(account) ?? new Date(0);
  }

  private async checkEnvironment(tx: Tx, { environment }: Config): Promise<void> {
    const [stored] = await sql<{ environment: string; fsync: string }>(
      tx,
      `UPDATE installation SET environment = coalesce(environment, $1)
       RETURNING environment, current_setting('fsync') AS fsync`,
      [environment],
    );
    if (stored!.environment !== environment) {
      const message = `This database belongs to the ${stored!.environment} environment. Use another for ${environment}.`;
      throw new Refusal('conflict', 'wrong_environment', message);
    }
    if (environment === 'live' && stored!.fsync === 'off') {
      const message = 'This PostgreSQL server has fsync off and could lose acknowledged payments. Turn it on for live.';
      throw new Refusal('conflict', 'fsync_off', message);
    }
  }

  private async saveAccount(tx: Tx, { id, provider, booksFrom }: AccountConfig, { timeZone }: Config): Promise<void> {
    const stated = booksFrom && startOfDay(booksFrom, timeZone);
    // Whole seconds, as providers count: a payment in the second of the first start is not an old one.
    const [stored] = await sql<{ provider: string }>(
      tx,
      `INSERT INTO provider_accounts AS a (id, provider, books_from)
       VALUES ($1, $2, coalesce($3, date_trunc('second', now())))
       ON CONFLICT (id) DO UPDATE SET books_from = coalesce($3, a.books_from) RETURNING provider`,
      [id, provider, stated],
    );
    if (stored!.provider !== provider) {
      const message = `The account ${id} has been a ${stored!.provider} account. Give the ${provider} one a new id.`;
      throw new Refusal('conflict', 'provider_changed', message);
    }
  }
}
