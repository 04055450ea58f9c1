import { Rows, sql, type Tx } from '#database';
import { groupBy } from '#kernel';
import { pairByLikeness, type KnownCandidate, type Pair } from './likeness.js';
import { MAX_DAYS_APART, type Part } from './sides.js';

const LINES_AT_ONCE = 5000;
/** Lines of one day and amount are compared in runs of this many from each side, which bounds the memory. */
const MAX_RIVALS = 5000;
const MAX_CHARS_COMPARED = 600;
const MIN_ID_LENGTH = 6;

const INCOMING = `(SELECT * FROM incoming_lines i WHERE NOT EXISTS (SELECT FROM line_pairs WHERE n = i.n))`;
const KNOWN = `(SELECT * FROM known_lines k WHERE NOT EXISTS (SELECT FROM line_pairs WHERE id = k.id))`;

/** Identical lines can both be real, so they are counted: the third with some `key` is new if two are known. */
function pairingBy(key: string, knownWhere: string, basis: 'row' | 'wording', bothWhere = 'true'): string {
  return `INSERT INTO line_pairs SELECT max(n), max(id), '${basis}', ${basis === 'row'} FROM (
      SELECT ${key}, n, NULL::bigint AS id, row_number() OVER (PARTITION BY ${key} ORDER BY n) AS nth FROM ${INCOMING} i
      WHERE ${bothWhere}
      UNION ALL
      SELECT ${key}, NULL, id, row_number() OVER (PARTITION BY ${key} ORDER BY id) FROM ${KNOWN} k
      WHERE ${knownWhere} AND ${bothWhere}
    ) sides GROUP BY ${key}, nth HAVING count(*) = 2`;
}

const BY_ROW = pairingBy('day, amount_minor, file_row', 'reread', 'row');
/** Among twins in several statements of a day, each belongs with the one in its own statement's copy. */
const BY_OPENING = pairingBy('day, amount_minor, wording, opening', 'same_layout', 'wording', 'opening IS NOT NULL');
const BY_WORDING = pairingBy('day, amount_minor, wording', 'same_layout', 'wording');

/** Between an intraday report and a statement. Some banks reuse their ids, so it must be the only one on each side. */
const BY_BANK_ID = `INSERT INTO line_pairs SELECT n, id, 'bank_id', true FROM (
    SELECT max(n) AS n, max(id) AS id FROM (
      SELECT bank_id, day, amount_minor, interim, n, NULL::bigint AS id FROM incoming_lines
      UNION ALL SELECT bank_id, day, amount_minor, interim, NULL, id FROM known_lines
    ) sides WHERE length(bank_id) >= ${MIN_ID_LENGTH} GROUP BY bank_id
    HAVING count(n) = 1 AND count(id) = 1 AND min(amount_minor) = max(amount_minor)
       AND bool_or(interim) AND NOT bool_and(interim) AND max(day) - min(day) <= ${MAX_DAYS_APART}
  ) found WHERE NOT EXISTS (SELECT FROM line_pairs WHERE n = found.n) AND NOT EXISTS (SELECT FROM line_pairs WHERE id = found.id)`;

/** A notification may list the payments of a batch that the statement shows as one line. */
function batchPairing(details: string, detailKey: string, totals: string, totalKey: string): string {
  return `INSERT INTO line_pairs (${detailKey}, ${totalKey}, basis) SELECT unnest(max(details)), max(total), 'batch' FROM (
      SELECT day, sum(amount_minor) AS amount, array_agg(${detailKey}) AS details, NULL::bigint AS total,
             row_number() OVER (PARTITION BY day, sum(amount_minor) ORDER BY interim_statement) AS nth
      FROM ${details} d WHERE interim_statement IS NOT NULL
      GROUP BY interim_statement, day, amount_minor > 0 HAVING count(*) > 1
      UNION ALL
      SELECT day, amount_minor, NULL, ${totalKey}, row_number() OVER (PARTITION BY day, amount_minor ORDER BY ${totalKey})
      FROM ${totals} t WHERE interim_statement IS NULL
    ) sides GROUP BY day, amount, nth HAVING count(*) = 2`;
}

const BY_BATCH = [batchPairing(INCOMING, 'n', KNOWN, 'id'), batchPairing(KNOWN, 'id', INCOMING, 'n')];

const LIST_UNPAIRED = `INSERT INTO unpaired_lines
  SELECT row_number() OVER (ORDER BY day, amount_minor, run, n, id), concat_ws(' ', day, amount_minor, run),
         n, id, same_layout, bank_id
  FROM (
    SELECT *, count(n) OVER rivals > 0 AND count(id) OVER rivals > 0 AS contested FROM (
      SELECT day, amount_minor, n, NULL::bigint AS id, false AS same_layout, bank_id,
             row_number() OVER (PARTITION BY day, amount_minor ORDER BY n) / ${MAX_RIVALS} AS run FROM ${INCOMING} i
      UNION ALL
      SELECT day, amount_minor, NULL, id, same_layout, bank_id,
             row_number() OVER (PARTITION BY day, amount_minor ORDER BY id) / ${MAX_RIVALS}
      FROM ${KNOWN} k WHERE NOT same_layout OR bank_id <> ''
    ) sides WINDOW rivals AS (PARTITION BY day, amount_minor, run)
  ) counted WHERE contested`;

interface Unpaired extends KnownCandidate {
  readonly rivals: string;
  readonly n: number | null;
  readonly id: string | null;
}

const PAIR_ROWS = new Rows<Pair<Unpaired, Unpaired>>([
  ['n', 'int', ({ incoming }) => incoming.n],
  ['id', 'bigint', ({ known }) => known.id],
  ['basis', 'text', ({ likeness }) => likeness],
  ['lends_words', 'boolean', ({ likeness, sole }) => likeness === 'alike' || sole],
]);

async function pairByWords(tx: Tx): Promise<void> {
  await sql(tx, LIST_UNPAIRED);
  let unfinished: Unpaired[] = [];
  for (let after = 0, more = true; more; after += LINES_AT_ONCE) {
    const lines = await sql<Unpaired>(
      tx,
      `SELECT rivals, n, id, same_layout AS "sameLayout", bank_id AS "bankId",
              left(counterparty || ' ' || text, $3) AS words, left(reference, $3) AS references
       FROM unpaired_lines u, LATERAL (
         SELECT text, reference, counterparty FROM staged_bank_lines WHERE n = u.n
         UNION ALL SELECT text, reference || ' ' || other_wording, counterparty FROM bank_lines WHERE id = u.id OFFSET 0) l
       WHERE place > $1 AND place <= $2 ORDER BY place`,
      [after, after + LINES_AT_ONCE, MAX_CHARS_COMPARED],
    );
    more = lines.length === LINES_AT_ONCE;
    const groups = [...groupBy([...unfinished, ...lines], ({ rivals }) => rivals).values()];
    unfinished = more ? groups.pop()! : [];
    const pairs = groups.flatMap((group) =>
      pairByLikeness(
        group.filter(({ id }) => id === null),
        group.filter(({ id }) => id !== null),
      ),
    );
    await sql(tx, `INSERT INTO line_pairs (${PAIR_ROWS.names}) ${PAIR_ROWS.select}`, PAIR_ROWS.values(pairs));
  }
}

// The conditions below are about the incoming line `i`, the known line `k`, and the counts `d` of their day.

/** Their files start or end the day at one balance, or overlap by just the lines that they have in common. */
const BALANCES_OVERLAP = `(i.opening = ANY (k.openings) OR i.closing = ANY (k.closings)
  OR i.opening + d.paired_minor = ANY (k.closings) OR i.closing - d.paired_minor = ANY (k.openings))`;
const BALANCES_FOLLOW = `(i.opening = ANY (k.closings) OR i.closing = ANY (k.openings))`;

/**
 * One file shows every hour of their day that the other does. Balances outrank a stated period, as each of several
 * statements of a day states all of it.
 */
const SAME_HOURS = `CASE WHEN i.opening IS NOT NULL AND k.openings IS NOT NULL
  THEN ${BALANCES_OVERLAP} AND NOT ${BALANCES_FOLLOW} OR i.starts_earlier AND i.ends_later OR k.starts_earlier AND k.ends_later
  ELSE i.whole_day OR k.whole_day OR i.starts_earlier AND k.starts_earlier OR i.ends_later AND k.ends_later
    OR (i.copy_key = k.copy_key) IS TRUE END`;

/** Several different lines in common are all that one file has of the day. An export that lacks a row cannot be the later one. */
const SHARED_DAY = `(d.different >= 2 AND ${BALANCES_OVERLAP} IS NOT FALSE AND (
  d.paired >= greatest(d.incoming, d.known) OR d.paired >= d.known AND NOT k.ends_later OR d.paired >= d.incoming AND i.starts_earlier))`;

/** Some banks give one id to many lines, or count from 1 in each export. */
const SAME_OWN_ID = `(length(i.bank_id) >= ${MIN_ID_LENGTH} AND i.bank_id = k.bank_id AND i.bank_id NOT IN (SELECT bank_id FROM reused_ids))`;

/** A payout comes once. A deposit that only fits one, or has a reference that another shares, may have a twin. */
const NAMES_ITS_PAYOUT = `EXISTS (
  SELECT FROM bank_matches m JOIN bank_lines l ON l.id = m.line_id JOIN published_payouts named ON named.id = m.payout_id
  WHERE m.line_id = k.id AND NOT l.inferred AND l.decided_by IS NULL AND NOT EXISTS (
    SELECT FROM published_payouts
    WHERE abs(net_minor) = abs(named.net_minor) AND bank_reference = named.bank_reference AND id <> named.id) OFFSET 0)`;

/** A few banks number their lines afresh in each export. That shows as an overlap of days in which no id recurs. */
const DROP_NEW_IDS = `DELETE FROM line_pairs WHERE basis = 'renumbered' AND (
    EXISTS (SELECT FROM line_pairs WHERE basis = 'wording')
    OR (SELECT count(DISTINCT day) FROM line_pairs JOIN incoming_lines USING (n) WHERE basis = 'renumbered') < 2)`;

const MARK_DOUBTFUL = `WITH paired_days AS MATERIALIZED (
    SELECT day, count(*) AS paired, sum(amount_minor) AS paired_minor,
           count(DISTINCT (amount_minor, CASE WHEN basis NOT IN ('amount', 'conflict') THEN wording END)) AS different
    FROM line_pairs JOIN incoming_lines USING (n) GROUP BY day
  ), days AS MATERIALIZED (
    SELECT * FROM paired_days
    JOIN (SELECT day, count(*) AS incoming FROM incoming_lines GROUP BY day) i USING (day)
    JOIN (SELECT day, count(*) AS known FROM known_lines GROUP BY day) k USING (day)
  ), reused_ids AS MATERIALIZED (
    SELECT bank_id FROM incoming_lines GROUP BY 1 HAVING count(*) > 1
    UNION SELECT bank_id FROM known_lines GROUP BY 1 HAVING count(*) > 1
  )
  UPDATE line_pairs p SET doubtful = true FROM incoming_lines i JOIN days d USING (day), known_lines k
  WHERE i.n = p.n AND k.id = p.id AND CASE
    WHEN basis IN ('wording', 'alike') THEN NOT (${SAME_HOURS} OR ${SHARED_DAY} OR ${SAME_OWN_ID} OR ${NAMES_ITS_PAYOUT})
    WHEN basis IN ('amount', 'renumbered') THEN NOT (${SAME_HOURS} OR ${SHARED_DAY})
    WHEN basis = 'conflict' THEN NOT (${SAME_HOURS} AND (SELECT count(*) FROM line_pairs) > 1)
    ELSE false END`;

/** Fills `line_pairs` with the incoming lines that are known, and marks those where the files cannot show it. */
export async function pairLines(tx: Tx, { earlierReadings }: Part): Promise<void> {
  if (earlierReadings.length > 0) await sql(tx, BY_ROW);
  await sql(tx, BY_OPENING);
  await sql(tx, BY_WORDING);
  await tx.query('ANALYZE line_pairs');
  await sql(tx, BY_BANK_ID);
  await pairByWords(tx);
  await sql(tx, DROP_NEW_IDS);
  await tx.query('ANALYZE line_pairs');
  for (const statement of [...BY_BATCH, MARK_DOUBTFUL]) await sql(tx, statement);
}
