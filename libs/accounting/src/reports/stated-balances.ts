import { sql, type Tx } from '#database';
import { dayIn, endOfDay, startOfDay } from '#kernel';
import type { DateRange } from './date-range.js';

/** Balances are fetched daily, so one is due within this time of a day's end. */
export const FETCH_DUE_WITHIN_MS = 2 * 86_400_000;

export const BALANCE_SOURCES = ['fetched', 'reported', 'entered'] as const;

/** What a provider says that it held at a moment, in minor units. */
export interface StatedBalance {
  readonly account: string;
  readonly currency: string;
  readonly asOf: Date;
  readonly source: (typeof BALANCE_SOURCES)[number];
  readonly minor: string;
  /** For a closed day: what the books had for that moment at the close. */
  readonly frozenBooks?: string | null;
}

const COLUMNS = 'account, currency, as_of AS "asOf", source, amount AS minor';

/** The balances that a report on the day $2 goes by. */
const KNOWN = `(
  SELECT account, currency, as_of, source, amount, rank, NULL AS books FROM stated_balances
  WHERE NOT EXISTS (SELECT FROM frozen_periods WHERE days @> $2::date)
  UNION ALL SELECT account, currency, as_of, source, amount, 0, books FROM frozen_balances WHERE days @> $2::date) known`;

const NEAREST = `SELECT DISTINCT ON (account, currency) ${COLUMNS}, books AS "frozenBooks" FROM ${KNOWN}`;

/** For each account and currency. If `reportDay` is closed, only those that were known at its close count. */
export function lastStatedBy(tx: Tx, moment: Date, reportDay?: string): Promise<StatedBalance[]> {
  return sql(tx, `${NEAREST} WHERE as_of <= $1 ORDER BY account, currency, as_of DESC, rank`, [moment, reportDay]);
}

export function firstStatedAfter(tx: Tx, moment: Date, reportDay?: string): Promise<StatedBalance[]> {
  return sql(tx, `${NEAREST} WHERE as_of > $1 ORDER BY account, currency, as_of, rank`, [moment, reportDay]);
}

/** Keeps every balance that a report on one of these days may pick, with the books at its moment. */
export async function freezeBalances(tx: Tx, { from = '1970-01-01', to, timeZone }: DateRange): Promise<void> {
  const [start, end] = [startOfDay(from, timeZone), new Date(endOfDay(to, timeZone).getTime() + FETCH_DUE_WITHIN_MS)];
  const within = await sql<StatedBalance>(
    tx,
    `SELECT DISTINCT ON (account, currency, as_of) ${COLUMNS} FROM stated_balances WHERE as_of > $1 AND as_of <= $2
     ORDER BY account, currency, as_of, rank`,
    [start, end],
  );
  for (const stated of [...(await lastStatedBy(tx, start)), ...within, ...(await firstStatedAfter(tx, end))]) {
    const { account, currency, asOf, source, minor } = stated;
    await sql(
      tx,
      `INSERT INTO frozen_balances VALUES (daterange($1, $2, '[]'), $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
      [from, to, account, currency, asOf, source, minor, await ledgerBalanceAt(tx, stated, timeZone)],
    );
  }
}

/** Oldest first. */
export async function enteredForOpenDays(tx: Tx, timeZone: string): Promise<StatedBalance[]> {
  const [closed] = await sql<{ day: string | null }>(tx, 'SELECT max(last_day)::text AS day FROM published_periods');
  return sql(
    tx,
    `SELECT ${COLUMNS} FROM stated_balances WHERE source = 'entered' AND as_of > $1::timestamptz ORDER BY as_of`,
    [closed!.day ? endOfDay(closed!.day, timeZone) : '-infinity'],
  );
}

// Adds up whole earlier days, the moment's own day up to it, entries from before it that were booked after their
// period had closed, and entries that are not yet rolled up.
const LEDGER_BALANCE_AT = `
  WITH days AS (
    SELECT $4::date AS day
    UNION SELECT last_day + 1 FROM published_periods WHERE last_day >= $4::date
  )
  SELECT coalesce(sum(amount), 0) AS minor FROM (
    SELECT amount FROM published_day_sums WHERE account = $1 AND currency = $2 AND day < $4::date
    UNION ALL
    SELECT (SELECT sum(amount) FROM (SELECT unnest(times) AS at, unnest(amounts) AS amount) p WHERE at <= $3)
    FROM published_provider_moves
      WHERE account = $1 AND currency = $2 AND day = ANY (ARRAY(SELECT day FROM days)) AND first_at <= $3
    UNION ALL
    SELECT amount FROM postings WHERE account = $1 AND currency = $2 AND occurred_at <= $3
      AND position BETWEEN (SELECT through FROM published_rollup) AND (SELECT max(position) FROM published_entries)
  ) parts`;

/** What the books say that the provider held at that same moment. It goes by real times, as the provider does. */
export async function ledgerBalanceAt(
  tx: Tx,
  { account, currency, asOf, frozenBooks }: Omit<StatedBalance, 'source' | 'minor'>,
  timeZone: string,
): Promise<bigint> {
  if (frozenBooks) return BigInt(frozenBooks);
  const [row] = await sql<{ minor: string }>(tx, LEDGER_BALANCE_AT, [
    `provider:${account}`,
    currency,
    asOf,
    dayIn(timeZone, asOf),
  ]);
  return BigInt(row!.minor);
}
