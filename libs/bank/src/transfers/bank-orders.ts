import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Rows, sql, type Tx } from '#database';
import { bankAccountId, groupBy, startOfDay } from '#kernel';
import { FollowUps, type FollowUp } from '#orders-domain';
import { loadLines, type AsStored, type StoredLine } from '../bank-rows.js';
import { partsOf } from './order-names.js';
import type { PayableOrder, TransferLine } from './transfer-plan.js';

const ORDERS_PER_BATCH = 2000;

const ORDER = `o.reference, o.status, o.currency, o.amount AS "amountMinor", o.owed AS "owedMinor", o.created_at AS "registeredAt",
  o.fulfilled, ARRAY(SELECT bank_account FROM bank_orders WHERE reference = o.reference) AS "bankAccounts"`;

const AMOUNTS = new Rows<{ bank_account: string; minor: string }>([
  ['bank_account', 'text', (row) => row.bank_account],
  ['minor', 'bigint', (row) => row.minor],
]);
const CHANGED = new Rows<FollowUp>([
  ['reference', 'text', ({ reference }) => reference],
  ['bank_account', 'text', ({ account }) => bankAccountId(account)],
  ['key', 'text', ({ reference }) => partsOf(reference).join('')],
  ['parts', 'int', ({ reference }) => partsOf(reference).length],
]);

/** As in the index `bank_lines_by_word`. */
const WORDS = `bank_words(l.reference || ' ' || l.text || ' ' || l.other_wording, l.structured_references)`;
const IS_IDLE = `l.status IN ('unmatched', 'suggested') AND NOT l.due AND NOT l.orders_due`;

/** What to search `WORDS` for. */
function namesOf(references: readonly string[]): string[] {
  const names = references.flatMap((reference) => [reference.toLowerCase(), partsOf(reference).join('')]);
  return [...new Set(names)].filter((name) => partsOf(name).length > 0);
}

function orderFrom<Row extends AsStored<PayableOrder>>(row: Row): Omit<Row, keyof PayableOrder> & PayableOrder {
  return { ...row, amountMinor: BigInt(row.amountMinor), owedMinor: BigInt(row.owedMinor) };
}

/** Indexes the orders that wait for a transfer, so that the orders' own table pays nothing for it. */
@Injectable()
export class BankOrders {
  constructor(
    private readonly settings: Settings,
    private readonly followUps: FollowUps,
  ) {}

  /** Takes in orders that are new or have changed, and queues the lines that they concern. True if more are waiting. */
  async takeChanges(tx: Tx): Promise<boolean> {
    const taken = await this.followUps.take(tx, { bank: 0 }, ORDERS_PER_BATCH);
    if (taken.length === 0) return false;
    const changed = await sql<{ reference: string; bank_account: string; amounts: string[] }>(
      tx,
      `WITH changed AS MATERIALIZED (
         SELECT c.*, o.owed, coalesce(o.open_until, 'infinity') AS open_until,
                (SELECT owed_minor FROM bank_orders WHERE (reference, bank_account) = (c.reference, c.bank_account)) AS owed_before
         FROM (SELECT DISTINCT * FROM (${CHANGED.select}) given) c,
              LATERAL (SELECT * FROM published_order_dues WHERE reference = c.reference OFFSET 0) o
       ), saved AS (
         INSERT INTO bank_orders SELECT reference, bank_account, key, parts, owed, open_until FROM changed
         ON CONFLICT (reference, bank_account) DO UPDATE SET owed_minor = excluded.owed_minor, open_until = excluded.open_until
       ) SELECT reference, bank_account, array_remove(array_remove(ARRAY[owed, owed_before], NULL), 0) AS amounts FROM changed`,
      CHANGED.values(taken),
    );
    // While two open orders are owed an amount, no line can be suggested for it.
    await sql(
      tx,
      `WITH amounts AS MATERIALIZED (SELECT DISTINCT * FROM (${AMOUNTS.selectFrom(2)}) a),
       single AS MATERIALIZED (
         SELECT * FROM amounts a WHERE NOT EXISTS (
           SELECT FROM bank_orders WHERE (bank_account, owed_minor) = (a.bank_account, a.minor) AND owed_minor > 0
             AND open_until >= now() OFFSET 1))
       UPDATE bank_lines SET orders_due = true WHERE NOT orders_due AND id = ANY (ARRAY(
         SELECT id FROM unnest($1::text[]) name, bank_words(name, '{}') sought,
           LATERAL (SELECT id FROM bank_lines l WHERE ${IS_IDLE} AND ${WORDS} @> sought OFFSET 0) naming
         UNION
         SELECT id FROM amounts a, LATERAL (SELECT id FROM bank_lines WHERE by_amount AND amount_minor = a.minor OFFSET 0) suggested
         UNION
         SELECT id FROM single a, LATERAL (
           SELECT id, bank_account FROM bank_lines l WHERE ${IS_IDLE} AND abs(amount_minor) = a.minor OFFSET 0) same
         WHERE same.bank_account = a.bank_account))`,
      [
        namesOf(changed.map(({ reference }) => reference)),
        ...AMOUNTS.values(
          changed.flatMap(({ bank_account, amounts }) => amounts.map((minor) => ({ bank_account, minor }))),
        ),
      ],
    );
    return taken.length === ORDERS_PER_BATCH;
  }

  /** Open debits that may name these orders, whether or not it is their turn. */
  debitsNaming(tx: Tx, references: readonly string[], atMost: number): Promise<StoredLine[]> {
    return loadLines(
      tx,
      `WHERE id = ANY (ARRAY(
         SELECT id FROM unnest($1::text[]) name, bank_words(name, '{}') sought, LATERAL (
           SELECT id FROM bank_lines l WHERE status IN ('unmatched', 'suggested') AND NOT due AND amount_minor < 0
             AND ${WORDS} @> sought OFFSET 0) naming
         WHERE sought <> '{}' LIMIT $2))
       ORDER BY day, id FOR NO KEY UPDATE`,
      [namesOf(references), atMost],
    );
  }

  /** The most runs of letters and digits in any reference. Undefined if no order was ever on a bank account. */
  async maxParts(tx: Tx): Promise<number | undefined> {
    const [row] = await sql<{ parts: number | null }>(tx, 'SELECT max(parts) AS parts FROM bank_orders');
    return row!.parts ?? undefined;
  }

  async byKey(tx: Tx, keys: Iterable<string>): Promise<Map<string, PayableOrder[]>> {
    const rows = await sql<AsStored<PayableOrder> & { key: string }>(
      tx,
      `SELECT sought AS key, ${ORDER} FROM unnest($1::text[]) sought,
         LATERAL (SELECT DISTINCT reference FROM bank_orders WHERE key = sought) b,
         LATERAL (SELECT * FROM published_order_dues WHERE reference = b.reference OFFSET 0) o`,
      [[...keys]],
    );
    return groupBy(rows.map(orderFrom), ({ key }) => key);
  }

  /** Any orders, whatever accounts they are on. */
  async byReference(tx: Tx, references: readonly string[]): Promise<Map<string, PayableOrder>> {
    const rows = await sql<AsStored<PayableOrder>>(
      tx,
      `SELECT ${ORDER} FROM published_order_dues o WHERE reference = ANY ($1::text[])`,
      [references],
    );
    return new Map(rows.map((row) => [row.reference, orderFrom(row)]));
  }

  /** By line: some orders on its bank account that are owed its amount, and had not run out of time before its day. */
  async owing(tx: Tx, lines: readonly TransferLine[], atMost: number): Promise<Map<string, PayableOrder[]>> {
    const { timeZone } = this.settings.current;
    const sought = new Rows<TransferLine>([
      ['line', 'bigint', ({ id }) => id],
      ['bank_account', 'text', ({ bankAccount }) => bankAccount],
      ['minor', 'bigint', ({ minor }) => minor],
      ['currency', 'text', ({ currency }) => currency],
      ['since', 'time', ({ date }) => startOfDay(date, timeZone)],
    ]);
    const rows = await sql<AsStored<PayableOrder> & { line: string }>(
      tx,
      `SELECT l.line, ${ORDER} FROM (${sought.selectFrom(2)}) l,
         LATERAL (SELECT reference FROM bank_orders WHERE (bank_account, owed_minor) = (l.bank_account, l.minor)
                    AND owed_minor > 0 AND open_until >= l.since ORDER BY open_until LIMIT $1) b,
         LATERAL (SELECT * FROM published_order_dues WHERE reference = b.reference OFFSET 0) o
       WHERE o.currency = l.currency`,
      [atMost, ...sought.values(lines.filter(({ minor }) => minor > 0n))],
    );
    return groupBy(rows.map(orderFrom), ({ line }) => line);
  }
}
