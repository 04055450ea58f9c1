import { hash } from 'node:crypto';
import type { SandboxAccount } from '../account.js';
import type { Postgres } from './postgres.js';

/** Remembers every 2xx that a provider got, to hold the database to it afterwards. */
export class InboxAudit {
  /** How often each body was acknowledged, by its SHA-256. */
  private readonly acknowledged = new Map<string, number>();

  constructor(
    private readonly postgres: Postgres,
    accounts: readonly SandboxAccount[],
    /** Receipts up to this id came from a dump, which does not keep the transaction that wrote each row. */
    private readonly lastRestoredReceipt: number,
  ) {
    for (const { courier } of accounts) {
      courier.onAcknowledged = ({ body }) => {
        const sha256 = hash('sha256', body, 'base64');
        this.acknowledged.set(sha256, (this.acknowledged.get(sha256) ?? 0) + 1);
      };
    }
  }

  /** Notes which receipts leave a hint, since following one is rightly a second transaction. */
  async begin(): Promise<void> {
    await this.postgres.sql(
      `CREATE TABLE simulation.hinted (source_id text);
       CREATE FUNCTION simulation.note_hints() RETURNS trigger LANGUAGE plpgsql AS
         'BEGIN INSERT INTO simulation.hinted SELECT receipt_id FROM added; RETURN NULL; END';
       CREATE TRIGGER simulation AFTER INSERT ON inbox_hints REFERENCING NEW TABLE AS added
         EXECUTE FUNCTION simulation.note_hints()`,
    );
  }

  async differences(): Promise<string[]> {
    const [lost, workedTwice] = await Promise.all([this.lost(), this.workedTwice()]);
    return [
      ...(lost > 0 ? [`${lost} acknowledged webhooks are not stored`] : []),
      ...(workedTwice > 0 ? [`${workedTwice} receipts were committed by more than one transaction`] : []),
    ];
  }

  /** A queue that the status route does not show. */
  async hintsLeft(): Promise<string[]> {
    const rows = await this.postgres.sql('SELECT FROM inbox_hints');
    return rows.length > 0 ? [`${rows.length} hints are not followed`] : [];
  }

  private async lost(): Promise<number> {
    const rows = await this.postgres.sql<{ sha256: string; copies: number }>(
      `SELECT encode(sha256, 'base64') AS sha256, count(*)::int AS copies
       FROM (SELECT sha256 FROM receipts UNION ALL SELECT sha256 FROM redeliveries) deliveries GROUP BY 1`,
    );
    const stored = new Map(rows.map(({ sha256, copies }) => [sha256, copies]));
    let lost = 0;
    for (const [sha256, times] of this.acknowledged) lost += Math.max(0, times - (stored.get(sha256) ?? 0));
    return lost;
  }

  /** Working a receipt leaves a fact or a repeat of one, and PostgreSQL marks each row with the transaction that wrote it. */
  private async workedTwice(): Promise<number> {
    const rows = await this.postgres.sql(
      `SELECT source_id FROM (
         SELECT source_id, xmin::text FROM facts WHERE source = 'webhook'
         UNION SELECT source_id, xmin::text FROM sightings WHERE source = 'webhook'
       ) evidence WHERE source_id::bigint > ${this.lastRestoredReceipt} GROUP BY 1 HAVING count(*) > 1
       EXCEPT SELECT source_id FROM simulation.hinted`,
    );
    return rows.length;
  }
}
