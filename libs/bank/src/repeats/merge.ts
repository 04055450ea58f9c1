import { sql, type Tx } from '#database';
import { ERASED } from '#kernel';
import { splitBatches } from './batches.js';
import { pairLines } from './pairing.js';
import { HAS_BALANCES, loadSides, PART_LINES, partValues, SHOWS_WHOLE_DAY, SPANS_DAY, type Part } from './sides.js';

export interface Merged {
  readonly added: number;
  /** Known under other words. */
  readonly reworded: number;
  readonly doubtful: number;
  /** The sums of batches whose payments were added, and which must now be withdrawn. */
  readonly splitSums: readonly string[];
}

/** What a staged line, a doubt and a bank line all have. */
export const LINE_COLUMNS = `day, amount_minor, charge_minor, reversal, text, reference, counterparty, counterparty_account,
  structured_references`;

/**
 * A later file answers a doubt if it shows the whole day, brings the doubted line as a new one, or is the same file.
 * Where balances left the doubt, a stated period is not enough: the file may be one more copy of a part of the day.
 */
const SETTLE_DOUBTS = `WITH open AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY day, amount_minor, wording ORDER BY id) AS nth FROM bank_doubts
    WHERE bank_account = $4 AND answer IS NULL AND settled_by IS NULL
  ), brought AS MATERIALIZED (
    SELECT day, amount_minor, wording, count(*) FROM incoming_lines i
    WHERE EXISTS (SELECT FROM open) AND NOT EXISTS (SELECT FROM line_pairs WHERE n = i.n) GROUP BY 1, 2, 3
  )
  UPDATE bank_doubts SET settled_by = $1 WHERE id IN (
    SELECT id FROM open JOIN brought USING (day, amount_minor, wording) WHERE nth <= count
    UNION
    SELECT open.id FROM open JOIN bank_statements s ON s.id = statement_id WHERE s.import_id = ANY ($5::bigint[])
    UNION
    SELECT l.id FROM open l JOIN line_pairs p ON p.id = l.known_line_id AND NOT p.doubtful
    JOIN bank_statements s ON s.import_id = $1 AND s.position BETWEEN $2 AND $3 AND ${SHOWS_WHOLE_DAY}
    WHERE ${SPANS_DAY} OR (l.day, l.amount_minor) IN (SELECT day, amount_minor FROM brought)
       OR NOT EXISTS (SELECT FROM bank_statements s WHERE s.id = l.statement_id AND ${HAS_BALANCES}))`;

const STORE = `WITH placed AS MATERIALIZED (
    SELECT *, coalesce(known_id, nextval(pg_get_serial_sequence('bank_lines', 'id'))) AS line_id FROM (
      SELECT l.*, s.id AS statement_id, s.currency, p.id AS known_id, p.basis, p.lends_words, p.batch_id,
             p.doubtful IS TRUE AS doubtful
      FROM ${PART_LINES} LEFT JOIN line_pairs p ON p.n = l.n ORDER BY l.n) in_file_order
  ), added AS (
    INSERT INTO bank_lines (id, bank_account, currency, batch_line_id, ${LINE_COLUMNS})
    SELECT line_id, $4, currency, batch_id, ${LINE_COLUMNS} FROM placed WHERE known_id IS NULL
  ), sources AS (
    INSERT INTO bank_line_sources (statement_id, line_id, file_row, wording, bank_id, day)
    SELECT statement_id, line_id, file_row, wording, bank_id, CASE WHEN basis = 'bank_id' THEN day END
    FROM placed WHERE NOT doubtful
    UNION ALL
    SELECT seen.statement_id, p.line_id, seen.file_row, seen.wording, seen.bank_id, NULL
    FROM placed p, LATERAL (SELECT * FROM bank_line_sources WHERE line_id = p.batch_id OFFSET 0) seen WHERE p.batch_id IS NOT NULL
    ON CONFLICT DO NOTHING
  ), doubts AS (
    INSERT INTO bank_doubts (bank_account, statement_id, known_line_id, file_row, wording, bank_id, currency, ${LINE_COLUMNS})
    SELECT $4, statement_id, line_id, file_row, wording, bank_id, currency, ${LINE_COLUMNS} FROM placed WHERE doubtful
  ), reworded AS (
    UPDATE bank_lines l SET
      text = CASE WHEN basis = 'row' AND p.text <> '' THEN p.text ELSE coalesce(nullif(l.text, ''), p.text) END,
      reference = coalesce(nullif(l.reference, ''), p.reference),
      counterparty = coalesce(nullif(l.counterparty, ''), p.counterparty),
      counterparty_account = coalesce(nullif(l.counterparty_account, ''), p.counterparty_account),
      structured_references = coalesce(nullif(l.structured_references, '{}'), p.structured_references),
      other_wording = concat_ws(' ', l.other_wording, p.reference, p.text),
      charge_minor = CASE WHEN l.status = 'matched' THEN l.charge_minor ELSE greatest(l.charge_minor, p.charge_minor) END,
      due = l.due OR l.status IN ('unmatched', 'suggested', 'differs')
    FROM placed p WHERE l.id = p.known_id AND lends_words AND NOT doubtful AND l.counterparty <> '${ERASED}'
  ), overlapping AS (
    UPDATE bank_statements SET overlapping = true
    WHERE id IN (SELECT statement_id FROM placed WHERE known_id IS NOT NULL AND NOT doubtful)
  )
  SELECT (count(*) - count(known_id))::int AS added, count(*) FILTER (WHERE doubtful)::int AS doubtful,
         count(DISTINCT n) FILTER (WHERE basis NOT IN ('row', 'wording') AND NOT doubtful)::int AS reworded
  FROM placed`;

/** Adds the part's lines that are new, records where each was seen, and holds back those that may be repeats. */
export async function mergePart(tx: Tx, part: Part): Promise<Merged> {
  const values = [...partValues(part), part.bankAccount];
  let splitSums: string[] = [];
  if (await loadSides(tx, part)) {
    await pairLines(tx, part);
    await sql(tx, SETTLE_DOUBTS, [...values, part.earlierReadings]);
    splitSums = await splitBatches(tx);
  }
  const [merged] = await sql<Omit<Merged, 'splitSums'>>(tx, STORE, values);
  return { ...merged!, splitSums };
}
