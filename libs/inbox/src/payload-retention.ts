import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, RetentionJob, sql, type Tx } from '#database';
import { log } from '#kernel';
import { RECEIPT_SUBJECT, REDELIVERY_SUBJECT } from './receipt.js';
import { replacePayloads } from './payload-store.js';

const BATCH_SIZE = 2000;

/**
 * The receipts whose payloads someone may still need: those that are unfinished, those that an open case is about, and
 * those that told us of an open case's order or payment.
 */
const NEEDED = `
  open AS MATERIALIZED (SELECT scope, account, order_reference, payment_id FROM published_open_cases
  ), subjects AS (
    SELECT account, payment_id AS subject FROM open
    UNION SELECT f.account, f.subject FROM open JOIN published_facts f USING (order_reference)
    UNION SELECT p.account COLLATE "C", p.id COLLATE "C" FROM open, payments_of_order(order_reference) p
  ), sources AS (
    SELECT source, source_id FROM subjects JOIN published_facts USING (subject, account)
    UNION ALL SELECT source, source_id FROM subjects JOIN published_repeats USING (subject, account)
    UNION ALL SELECT source, source_id FROM open JOIN published_repeats ON subject = order_reference
  ), needed (id) AS MATERIALIZED (
    SELECT receipt_id FROM inbox_work
    UNION SELECT receipt_id FROM inbox_hints
    UNION SELECT receipt_id FROM receipt_outcomes WHERE outcome = 'needs_review'
    UNION SELECT ${RECEIPT_SUBJECT.sqlValueIn('scope')}::bigint FROM open
    UNION SELECT ${REDELIVERY_SUBJECT.sqlValueIn('scope')}::bigint FROM open
    UNION SELECT source_id::bigint FROM sources WHERE source IN ('webhook', 'replay')
  )`;

/** Clears old payloads. The receipt itself stays, with its hash, and goes on refusing its event's duplicates. */
@Injectable()
export class PayloadRetention extends RetentionJob {
  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    super('retention', settings);
  }

  protected async purgeBatch(): Promise<boolean> {
    const { payloadDays } = this.settings.current.retention;
    if (payloadDays === 'forever') return false;
    const batch = await this.database.transaction(async (tx) => {
      // The cursor's lock keeps other processes out.
      const [cursor] = await sql<{ through: string }>(
        tx,
        'SELECT through FROM retention_cursor FOR UPDATE SKIP LOCKED',
      );
      if (!cursor) return undefined;
      const passed = await this.advance(tx, cursor.through, payloadDays);
      return { passed, ...(await this.purge(tx, payloadDays)) };
    });
    if (!batch) return false;
    const { passed, receipts, copies } = batch;
    if (receipts + copies > 0) log.info({ receipts, copies }, 'payloads purged');
    return Math.max(passed, receipts, copies) > 0;
  }

  /** Ids rise with time, so the primary key finds the old receipts, and each is passed once. */
  private async advance(tx: Tx, through: string, days: number): Promise<number> {
    const passed = await sql(
      tx,
      `WITH next AS MATERIALIZED (SELECT id, received_at FROM receipts WHERE id > $1 ORDER BY id LIMIT $3
       ), moved AS (
         UPDATE retention_cursor SET through = last
         FROM (SELECT max(id) AS last FROM next WHERE received_at < now() - make_interval(days => $2)) old
         WHERE last IS NOT NULL RETURNING through
       )
       INSERT INTO retained_payloads SELECT id FROM next, moved WHERE id <= through RETURNING 1`,
      [through, days, BATCH_SIZE],
    );
    return passed.length;
  }

  /** What must be kept stays in `retained_payloads`, and is looked at again each time. */
  private async purge(tx: Tx, days: number): Promise<{ receipts: number; copies: number }> {
    const [purged] = await sql<{ receiptIds: string[]; copyIds: string[] }>(
      tx,
      `WITH ${NEEDED}, released AS (
         DELETE FROM retained_payloads WHERE receipt_id = ANY (ARRAY(
           SELECT id FROM (SELECT receipt_id AS id FROM retained_payloads EXCEPT SELECT id FROM needed) free
           WHERE (SELECT received_at FROM receipts r WHERE r.id = free.id) < now() - make_interval(days => $1) LIMIT $2))
         RETURNING receipt_id
       )
       SELECT ARRAY(SELECT receipt_id FROM released) AS "receiptIds", ARRAY(
         SELECT id FROM redeliveries WHERE payload IS NOT NULL AND received_at < now() - make_interval(days => $1)
           AND NOT EXISTS (SELECT FROM needed WHERE needed.id = receipt_id) LIMIT $2) AS "copyIds"`,
      [days, BATCH_SIZE],
    );
    const { receiptIds, copyIds } = purged!;
    await replacePayloads(
      tx,
      receiptIds.map((receiptId) => ({ receiptId, payload: null })),
    );
    // After the payloads, as in an erasure, or the two deadlock.
    await sql(tx, 'UPDATE redeliveries SET payload = NULL WHERE payload IS NOT NULL AND id = ANY ($1::bigint[])', [
      copyIds,
    ]);
    return { receipts: receiptIds.length, copies: copyIds.length };
  }
}
