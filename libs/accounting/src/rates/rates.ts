import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AuditLog, type Actor } from '#access';
import { Database, invalidCursor, Rows, sql, type Tx } from '#database';
import { addDays, pageOf, Refusal, type Page, type PageRequest, type ViewOf } from '#kernel';
import { MAX_DAYS_CARRIED, RateTable, type Rate } from './rate-table.js';

export const storedRatesSchema = z.object({
  added: z.int(),
  replaced: z.int(),
  unchanged: z.int(),
  leftOut: z.int().describe('Those of a file that differ from the rate of a closed day, which stays.'),
});
export type StoredRates = ViewOf<typeof storedRatesSchema>;

interface RateFilter extends PageRequest {
  readonly from?: string;
  readonly to?: string;
  readonly currency?: string;
}

const COLUMNS = 'day::text AS date, base AS "from", quote AS "to", rate';
const RATE_ROWS = new Rows<Rate>([
  ['day', 'date', ({ date }) => date],
  ['base', 'text', ({ from }) => from],
  ['quote', 'text', ({ to }) => to],
  ['rate', 'numeric', ({ rate }) => rate],
]);

/** The rates that can value these currencies on these days. */
export async function loadRates(
  tx: Tx,
  reporting: string,
  currencies: readonly string[],
  days: readonly string[],
): Promise<RateTable> {
  const rates = await sql<Rate>(
    tx,
    `SELECT ${COLUMNS} FROM exchange_rates
     WHERE day BETWEEN $1 AND $2 AND (quote = ANY ($3::text[]) OR base = ANY ($3::text[])) ORDER BY day, base, quote`,
    [addDays(days[0]!, -MAX_DAYS_CARRIED), days.at(-1), [reporting, ...currencies]],
  );
  return new RateTable(rates, reporting);
}

/** Keeps the exchange rates that users enter. They value exports, and never the ledger. */
@Injectable()
export class Rates {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
  ) {}

  /**
   * All or none. A rate replaces the pair's rate of that day, whichever way round that was given, unless the day is closed.
   * A file is not refused for that, as the ECB's holds every day since 1999.
   */
  store(
    rates: readonly Rate[],
    source: 'file' | 'entered',
    actor: Actor,
    reason: string | undefined,
  ): Promise<StoredRates> {
    return this.database.transaction(async (tx) => {
      await sql(tx, 'LOCK TABLE exchange_rates IN SHARE ROW EXCLUSIVE MODE');
      const [found] = await sql<StoredRates & { twice: string | null; closed: string | null }>(
        tx,
        `WITH offered AS MATERIALIZED (SELECT DISTINCT * FROM (${RATE_ROWS.select}) g),
         locked AS MATERIALIZED (
           SELECT g.* FROM offered g JOIN exchange_rates r
             ON (r.day, least(r.base, r.quote), greatest(r.base, r.quote)) = (g.day, least(g.base, g.quote), greatest(g.base, g.quote))
           WHERE r.day < (SELECT first_open_day()) AND (r.base, r.rate) <> (g.base, g.rate)
         ), given AS MATERIALIZED (TABLE offered EXCEPT TABLE locked),
         stale AS (
           DELETE FROM exchange_rates r USING given g
           WHERE (r.day, r.base, r.quote) = (g.day, g.quote, g.base) RETURNING g.*
         ), written AS (
           INSERT INTO exchange_rates AS r SELECT DISTINCT ON (day, base, quote) * FROM given
           ON CONFLICT (day, base, quote) DO UPDATE SET rate = excluded.rate WHERE r.rate <> excluded.rate
           RETURNING *, xmax <> 0 AS existed
         ), replaced AS (SELECT day, base, quote FROM written WHERE existed UNION SELECT day, base, quote FROM stale)
         SELECT (SELECT count(*) FROM written)::int - (SELECT count(*) FROM replaced)::int AS added,
                (SELECT count(*) FROM replaced)::int AS replaced,
                (SELECT count(*) FROM given)::int - (SELECT count(*) FROM written)::int AS unchanged,
                (SELECT count(*) FROM locked)::int AS "leftOut",
                (SELECT concat(base, ' and ', quote, ' on ', day) FROM (
                   SELECT day, least(base, quote) AS base, greatest(base, quote) AS quote FROM offered) pairs
                 GROUP BY day, base, quote HAVING count(*) > 1 LIMIT 1) AS twice,
                (SELECT concat(base, ' to ', quote, ' on ', day) FROM locked ORDER BY day LIMIT 1) AS closed`,
        RATE_ROWS.values(rates),
      );
      const { twice, closed, ...counts } = found!;
      if (twice) throw new Refusal('invalid', 'conflicting_rates', `There are two rates between ${twice}.`);
      if (closed && source === 'entered') {
        const message = `The rate from ${closed} is in a closed period, and cannot change. Leave it out.`;
        throw new Refusal('conflict', 'period_closed', message);
      }
      const days = rates.map(({ date }) => date).sort();
      const detail = { ...counts, firstDay: days[0], lastDay: days.at(-1), ...(rates.length <= 100 && { rates }) };
      await this.audit.record(tx, { actor, action: 'rates.store', reason }, [{ detail }]);
      return counts;
    });
  }

  /** Newest first. */
  async list({ from, to, currency, limit, cursor }: RateFilter): Promise<Page<Rate>> {
    const [, day, base, quote] = /^([12]\d{3}-\d\d-\d\d)_([A-Z]{3})_([A-Z]{3})$/.exec(cursor ?? '') ?? [];
    if (cursor !== undefined && (!day || Number.isNaN(Date.parse(day)) || addDays(day, 0) !== day))
      throw invalidCursor();
    const rows = await this.database.query<Rate>(
      `SELECT ${COLUMNS} FROM exchange_rates
       WHERE day BETWEEN coalesce($1::date, '-infinity') AND coalesce(least($2::date, $4::date), 'infinity')
         AND ($3::text IS NULL OR $3 IN (base, quote)) AND ($4::date IS NULL OR day < $4 OR (base, quote) > ($5, $6))
       ORDER BY day DESC, base, quote LIMIT $7`,
      [from, to, currency?.toUpperCase(), day, base, quote, limit + 1],
    );
    return pageOf(
      rows,
      limit,
      (rate) => `${rate.date}_${rate.from}_${rate.to}`,
      (rate) => rate,
    );
  }
}
