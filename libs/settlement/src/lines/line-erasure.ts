import { Rows, sql, type Tx } from '#database';
import { ERASED, type EncodedSubject } from '#kernel';
import type { Subject } from '#orders-domain';
import { LINE_SUBJECT } from '../case-subjects.js';

const PAYMENTS = new Rows<Subject>([
  ['account', 'text', ({ account }) => account],
  ['subject', 'text', ({ id }) => id],
]);

/** Erases the descriptions of the lines that settle these payments. Returns every such line, and how many had one. */
export async function eraseFromProviderLines(
  tx: Tx,
  payments: readonly Subject[],
): Promise<{ subjects: EncodedSubject[]; changed: number }> {
  const lines = await sql<{ id: string; changed: boolean }>(
    tx,
    `WITH settling AS MATERIALIZED (
       SELECT line_id AS id FROM (${PAYMENTS.select}) p
       JOIN settlement_matches USING (subject, account)
     ), sighted AS (
       UPDATE settlement_sightings SET description = $3 WHERE id IN (TABLE settling) AND description <> $3
     ), erased AS (
       UPDATE settlement_lines SET description = $3 WHERE id IN (TABLE settling) AND description <> $3 RETURNING id
     )
     SELECT id, id IN (TABLE erased) AS changed FROM settling`,
    [...PAYMENTS.values(payments), ERASED],
  );
  return {
    subjects: lines.map((line) => LINE_SUBJECT.of(line)),
    changed: lines.filter(({ changed }) => changed).length,
  };
}
