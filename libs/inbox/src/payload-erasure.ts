import { Rows, sql, together, type Tx } from '#database';
import { replacePayloads } from './payload-store.js';

/** A receipt's payload, or that of a conflicting redelivery. */
export interface KeptPayload {
  readonly receiptId: string;
  readonly redeliveryId: string | null;
  readonly account: string;
  readonly eventId: string;
  /** A worker has yet to read it. */
  readonly queued: boolean;
  readonly payload: Buffer | null;
}

const COPIES = new Rows<KeptPayload>([
  ['receipt_id', 'bigint', (copy) => copy.receiptId],
  ['redelivery_id', 'bigint', (copy) => copy.redeliveryId],
  ['payload', 'bytea', (copy) => copy.payload],
]);

const MATCHES = `lower(encode(payload, 'escape') COLLATE "C") ~ $1`;

/** Reads every payload. `pattern` is for lower-case text. */
export function receiptsMatching(tx: Tx, pattern: string): Promise<string[]> {
  const text = `SELECT id FROM receipts WHERE ${MATCHES}
    UNION SELECT id FROM receipts WHERE (bundle_id, bundle_slot) IN (
      SELECT id, slot FROM payload_bundles, unnest(payloads) WITH ORDINALITY p (payload, slot) WHERE ${MATCHES})`;
  return matching(tx, text, pattern);
}

/** Reads only the payloads that no fact, new or repeated, may lead to. */
export function untracedReceiptsMatching(tx: Tx, pattern: string): Promise<string[]> {
  const untraced = `SELECT receipt_id FROM receipt_outcomes WHERE outcome <> 'hinted'
    UNION SELECT receipt_id FROM inbox_work UNION SELECT receipt_id FROM inbox_hints`;
  return matching(tx, `SELECT id FROM payloads_of(ARRAY(${untraced})) WHERE ${MATCHES}`, pattern);
}

async function matching(tx: Tx, ofReceipts: string, pattern: string): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    tx,
    `${ofReceipts} UNION SELECT receipt_id FROM redeliveries WHERE payload IS NOT NULL AND ${MATCHES} ORDER BY 1`,
    [asEscapedBytes(pattern)],
  );
  return rows.map(({ id }) => id);
}

/** A payload need not be UTF-8, so it is searched as `encode` writes it: each byte past ASCII in octal. */
function asEscapedBytes(pattern: string): string {
  return pattern.replaceAll(/\P{ASCII}/gu, (letter) =>
    [...Buffer.from(letter)].map((byte) => String.raw`\\${byte.toString(8)}`).join(''),
  );
}

/** Each receipt that exists, purged or not, and its conflicting copies. */
export function keptPayloads(tx: Tx, ids: readonly string[]): Promise<KeptPayload[]> {
  return sql<KeptPayload>(
    tx,
    `SELECT r.id AS "receiptId", c.id AS "redeliveryId", account, event_id AS "eventId", c.payload,
            c.id IS NULL AND EXISTS (SELECT FROM inbox_work WHERE receipt_id = r.id) AS queued
     FROM receipts r LEFT JOIN payloads_of($1) p USING (id), LATERAL (
       SELECT NULL::bigint AS id, p.payload
       UNION ALL SELECT id, payload FROM redeliveries WHERE receipt_id = r.id AND payload IS NOT NULL) c
     WHERE r.id = ANY ($1::bigint[]) ORDER BY 1, 2`,
    [ids],
  );
}

export async function keepErasedPayloads(tx: Tx, copies: readonly KeptPayload[]): Promise<void> {
  if (copies.length === 0) return;
  const firsts = copies.filter(({ redeliveryId }) => redeliveryId === null);
  await replacePayloads(tx, firsts);
  await together([
    sql(tx, 'UPDATE receipts SET erased_at = now() WHERE id = ANY ($1::bigint[]) AND erased_at IS NULL', [
      firsts.map(({ receiptId }) => receiptId),
    ]),
    sql(
      tx,
      `UPDATE redeliveries d SET payload = c.payload FROM (${COPIES.select}) c
       WHERE (d.receipt_id, d.id) = (c.receipt_id, c.redelivery_id) AND d.payload IS NOT NULL`,
      COPIES.values(copies),
    ),
  ]);
}
