import { sql, type Tx } from '#database';

/** Returns how many events held a customer or metadata. `cases` are those whose summaries quote the customer. */
export async function eraseFromEvents(tx: Tx, orders: readonly string[], cases: readonly string[]): Promise<number> {
  const held = await sql(
    tx,
    `WITH personal AS (
       DELETE FROM personal_bodies WHERE seq = ANY (ARRAY(SELECT seq FROM events WHERE order_reference = ANY ($1::text[])))
       RETURNING seq
     )
     SELECT seq FROM personal
     UNION SELECT seq FROM events WHERE order_reference = ANY ($1::text[]) AND own_body LIKE '%"metadata":{"%'`,
    [orders],
  );
  await sql(tx, `SELECT erase_details($1, $2, '{}')`, [orders, cases]);
  return held.length;
}

/** The ids of the `provider.event`s whose payloads, in lower case, match. */
export async function forwardedPayloadsMatching(tx: Tx, pattern: string): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    tx,
    `SELECT substring(body FROM '^\\{"id":"(\\w+)"') AS id FROM personal_bodies
     WHERE received_at IS NOT NULL AND lower(body COLLATE "C") ~ $1 ORDER BY seq`,
    [pattern],
  );
  return rows.map(({ id }) => id);
}

/** Returns how many of these `provider.event`s still had a payload. */
export async function eraseForwardedPayloads(tx: Tx, ids: readonly string[]): Promise<number> {
  if (ids.length === 0) return 0;
  const erased = await sql(
    tx,
    `DELETE FROM personal_bodies
     WHERE seq = ANY (ARRAY(SELECT seq FROM events WHERE type = 'provider.event' AND id = ANY ($1::text[]))) RETURNING 1`,
    [ids],
  );
  return erased.length;
}
