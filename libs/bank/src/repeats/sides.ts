import { sql, type Tx } from '#database';

/** Statements of one import that cannot repeat each other, and so are compared with the known lines together. */
export interface Part {
  readonly importId: string;
  readonly bankAccount: string;
  readonly layout: string;
  readonly firstPosition: number;
  readonly lastPosition: number;
  /** Known statements that cover other hours of the same days, unless lines that they may share cancel out. */
  readonly distinctStatements: readonly string[];
  /** Imports of the same bytes with other settings. */
  readonly earlierReadings: readonly string[];
}

/** The part's staged lines `l` with their statements `s`, given `partValues`. */
export const PART_LINES = `staged_bank_lines l JOIN bank_statements s
  ON s.import_id = $1 AND s.position = l.position AND l.position BETWEEN $2 AND $3`;

export function partValues({ importId, firstPosition, lastPosition }: Part): unknown[] {
  return [importId, firstPosition, lastPosition];
}

/** Whether the statement `s` shows all of the day of `l`. */
export const SHOWS_WHOLE_DAY = `(NOT s.interim AND (s.first_day < l.day OR s.stated_from <= l.day)
  AND (s.last_day > l.day OR s.stated_to >= l.day)) IS TRUE`;
const STARTS_EARLIER = `NOT s.interim AND least(s.first_day, s.stated_from) < l.day`;
const ENDS_LATER = `NOT s.interim AND greatest(s.last_day, s.stated_to) > l.day`;
export const SPANS_DAY = `${STARTS_EARLIER} AND ${ENDS_LATER}`;
export const HAS_BALANCES = `s.opening_minor IS NOT NULL AND s.closing_minor IS NOT NULL`;
/** The same for two copies of a statement that has a number. A bank that numbers none writes 0 or 1 on all. */
const COPY_KEY = `CASE WHEN s.reference !~ '^0*1?(/0*1?)?$'
  THEN md5(s.reference || concat_ws(' ', s.last_day, s.line_count, s.sum_minor))::uuid END`;

/** The balances before and after what `s` has of the day of `l`, on its first and last day. Its other days are whole. */
const DAY_SUM = `sum(l.amount_minor) OVER (PARTITION BY s.id, l.day)`;
const DAY_OPENING = `CASE WHEN ${HAS_BALANCES} THEN
  CASE l.day WHEN s.first_day THEN s.opening_minor WHEN s.last_day THEN s.closing_minor - ${DAY_SUM} END END`;
const DAY_CLOSING = `CASE WHEN ${HAS_BALANCES} THEN
  CASE l.day WHEN s.last_day THEN s.closing_minor WHEN s.first_day THEN s.opening_minor + ${DAY_SUM} END END`;

/**
 * What the known statement or the part has of the day of `l` nets to zero, as in an account that is swept, or they share
 * a credit and a debit. One may then open where the other closed although both show the same lines.
 */
const OVERLAP_MAY_CANCEL = `(l.opening = l.closing
  OR l.seen_on IN (SELECT day FROM ${PART_LINES} GROUP BY s.id, day HAVING sum(amount_minor) = 0)
  OR (s.id, l.seen_on) IN (
    SELECT statement_id, seen_on FROM sourced WHERE (seen_on, amount_minor) IN (SELECT day, amount_minor FROM ${PART_LINES})
    GROUP BY 1, 2 HAVING min(amount_minor) < 0 AND max(amount_minor) > 0))`;

/** An intraday report may give a line its value date, where the statement gives the day it was booked. */
export const MAX_DAYS_APART = 5;

const SIDE = `day date, amount_minor bigint, file_row integer, wording uuid, bank_id text, interim_statement bigint,
  interim boolean, whole_day boolean, starts_earlier boolean, ends_later boolean, copy_key uuid, opening numeric`;

/** With these indexes no plan can make a comparison quadratic. */
export async function createSides(tx: Tx): Promise<void> {
  await tx.query(`
    CREATE TEMPORARY TABLE incoming_lines (n integer PRIMARY KEY, ${SIDE}, closing numeric) ON COMMIT DROP;
    CREATE TEMPORARY TABLE known_lines (
      id bigint PRIMARY KEY, ${SIDE}, openings numeric[], closings numeric[], same_layout boolean, reread boolean) ON COMMIT DROP;
    CREATE TEMPORARY TABLE line_pairs (
      n integer, id bigint, basis text, lends_words boolean DEFAULT false, doubtful boolean DEFAULT false,
      batch_id bigint) ON COMMIT DROP;
    CREATE INDEX ON line_pairs (n);
    CREATE INDEX ON line_pairs (id);
    CREATE TEMPORARY TABLE unpaired_lines (
      place integer PRIMARY KEY, rivals text, n integer, id bigint, same_layout boolean, bank_id text) ON COMMIT DROP`);
}

/** Lays the part's lines beside the known ones of those days. False if there are none. */
export async function loadSides(tx: Tx, part: Part): Promise<boolean> {
  await tx.query('TRUNCATE incoming_lines, known_lines, line_pairs, unpaired_lines');
  const [known] = await sql<{ any: boolean }>(
    tx,
    `WITH days AS (
       SELECT min(first_day) - ${MAX_DAYS_APART} AS first, max(last_day) + ${MAX_DAYS_APART} AS last
       FROM bank_statements WHERE import_id = $1 AND position BETWEEN $2 AND $3
     ), sourced AS (
       SELECT l.id, l.day, coalesce(seen.day, l.day) AS seen_on, l.amount_minor, seen.file_row, seen.wording, seen.bank_id,
              seen.statement_id, ${DAY_OPENING} AS opening, ${DAY_CLOSING} AS closing
       FROM bank_lines l JOIN bank_line_sources seen ON seen.line_id = l.id JOIN bank_statements s ON s.id = seen.statement_id
       WHERE l.bank_account = $4 AND l.day BETWEEN (SELECT first FROM days) AND (SELECT last FROM days)
         AND l.status <> 'withdrawn'
     ), loaded AS (
       INSERT INTO known_lines
       SELECT DISTINCT ON (l.id) l.id, l.seen_on, l.amount_minor, l.file_row, l.wording, l.bank_id,
              max(s.id) FILTER (WHERE s.interim) OVER line, bool_and(s.interim) OVER line,
              bool_or(${SHOWS_WHOLE_DAY}) OVER line, bool_or(${STARTS_EARLIER}) OVER line, bool_or(${ENDS_LATER}) OVER line,
              ${COPY_KEY}, l.opening, array_agg(l.opening) FILTER (WHERE l.opening IS NOT NULL) OVER line,
              array_agg(l.closing) FILTER (WHERE l.closing IS NOT NULL) OVER line, s.layout = $5, s.import_id = ANY ($7::bigint[])
       FROM sourced l JOIN bank_statements s ON s.id = l.statement_id
       WHERE NOT EXISTS (SELECT FROM bank_line_sources WHERE line_id = l.id AND statement_id = ANY ($6::bigint[]))
          OR s.id = ANY ($6::bigint[]) AND ${OVERLAP_MAY_CANCEL}
       WINDOW line AS (PARTITION BY l.id)
       ORDER BY l.id, s.import_id = ANY ($7::bigint[]) DESC, s.layout = $5 DESC, s.interim, s.id DESC
       RETURNING id
     ) SELECT EXISTS (SELECT FROM loaded) AS any`,
    [...partValues(part), part.bankAccount, part.layout, part.distinctStatements, part.earlierReadings],
  );
  if (!known!.any) return false;
  await sql(
    tx,
    `INSERT INTO incoming_lines
     SELECT n, day, amount_minor, file_row, wording, bank_id, CASE WHEN s.interim THEN s.id END, s.interim,
            ${SHOWS_WHOLE_DAY}, ${STARTS_EARLIER}, ${ENDS_LATER}, ${COPY_KEY}, ${DAY_OPENING}, ${DAY_CLOSING}
     FROM ${PART_LINES} WHERE day BETWEEN (SELECT min(day) - ${MAX_DAYS_APART} FROM known_lines)
                                      AND (SELECT max(day) + ${MAX_DAYS_APART} FROM known_lines)`,
    partValues(part),
  );
  await tx.query(`
    CREATE INDEX IF NOT EXISTS staged_by_n ON staged_bank_lines (n);
    CREATE INDEX IF NOT EXISTS staged_by_position ON staged_bank_lines (position);
    ANALYZE incoming_lines, known_lines`);
  return true;
}
