import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Settings } from '#config';
import { Database, errorCode, isRowId, LOCK_SPACES, LOCK_TIMEOUT, sql, wakeAfterCommit, type Tx } from '#database';
import { addDays, calendarDay, instant, Refusal, type ViewOf } from '#kernel';
import { Ledger } from '#ledger';
import { keepCloseRecord } from './close-records.js';
import { checklistThrough, type Checklist, type CheckName } from './reports/checklist.js';
import { CONFIRMED_DAYS_COLUMNS, type ConfirmedDays } from './reports/coverage.js';
import { freezeReports } from './reports/freeze.js';
import { Reports } from './reports/reports.js';
import { CLOSED_SUMS_JOB } from './summaries/closed-sums-keeper.js';
import { requireEnded, requireProvider } from './validation.js';

export interface CloseRequest {
  readonly through: string;
  /** The checks that may fail. */
  readonly despite: readonly CheckName[];
}

/** The first period has no `from`. */
export const periodSchema = z.object({
  from: calendarDay.nullable(),
  through: calendarDay,
  closedBy: z.string(),
  closedAt: instant,
});
export type Period = ViewOf<typeof periodSchema>;

const PERIODS = `
  SELECT (lag(last_day) OVER (ORDER BY last_day) + 1)::text AS "from", last_day::text AS through,
         closed_by AS "closedBy", closed_at AS "closedAt"
  FROM published_periods ORDER BY last_day DESC`;
const LOCK_TIMED_OUT = '55P03';

@Injectable()
export class Periods {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly reports: Reports,
    private readonly ledger: Ledger,
  ) {}

  /** Newest first. */
  list(): Promise<Period[]> {
    return this.database.query(PERIODS);
  }

  listIn(tx: Tx): Promise<Period[]> {
    return sql(tx, PERIODS);
  }

  /** `checklist` is what it was closed on. It is missing if the period was closed already. */
  async close(
    tx: Tx,
    { through, despite }: CloseRequest,
    person: string,
  ): Promise<{ period: Period; checklist?: Checklist }> {
    requireEnded(through, this.settings.current.timeZone);
    await stopPostings(tx);
    const periods = await sql<Period>(tx, PERIODS);
    const same = periods.find((period) => period.through === through);
    if (same) return { period: same };
    if (periods[0] && periods[0].through > through) {
      throw new Refusal('conflict', 'period_closed', `The books are closed through ${periods[0].through} already.`);
    }

    // Under the lock, so that the books that were checked are the ones that close.
    const checklist = await checklistThrough(tx, through, this.settings.current);
    const blocking = checklist.checks.filter(({ ok, name }) => !ok && !despite.includes(name));
    if (blocking.length > 0) {
      const titles = blocking.map(({ title }) => `"${title}"`).join(', ');
      const message = `These checks fail: ${titles}. Clear each one, or choose to close despite it.`;
      throw new Refusal('conflict', 'checklist_open', message, { checks: blocking });
    }
    await this.ledger.closeThrough(tx, through, person);
    await freezeReports(tx, through, checklist.timeZone);
    await keepCloseRecord(tx, through, checklist);
    wakeAfterCommit(tx, CLOSED_SUMS_JOB);
    return { period: (await sql<Period>(tx, PERIODS))[0]!, checklist };
  }

  /** Records a person's word that an account's files lack nothing for these days. It adds nothing if that is known. */
  async confirmDays(tx: Tx, confirmed: ConfirmedDays): Promise<boolean> {
    const { account, from, to } = confirmed;
    const { timeZone, bankAccounts } = this.settings.current;
    requireEnded(this.reports.dateRange({ from, to }).to, timeZone);
    if (account.startsWith('provider:')) await requireProvider(tx, account.slice('provider:'.length));
    else if (!bankAccounts.some((bank) => account === `bank:${bank.id}`)) {
      throw new Refusal('invalid', 'unknown_account', `There is no provider or bank account ${account}.`);
    }
    return addWord(tx, confirmed);
  }

  /** Takes a word back for the days that are still open, and returns those. */
  async withdrawWord(tx: Tx, id: string): Promise<ConfirmedDays> {
    await holdOffCloses(tx);
    const text = `DELETE FROM confirmed_days WHERE id = $1 RETURNING ${CONFIRMED_DAYS_COLUMNS}`;
    const [word] = isRowId(id) ? await sql<ConfirmedDays>(tx, text, [id]) : [];
    if (!word) throw new Refusal('not_found', 'confirmed_days_not_found', 'No such word stands.');
    const closed = (await this.listIn(tx))[0]?.through;
    if (!closed || closed < word.from) return word;
    if (closed >= word.to) throw new Refusal('conflict', 'period_closed', 'These days were closed on this word.');
    await addWord(tx, { ...word, to: closed });
    return { ...word, from: addDays(closed, 1) };
  }
}

async function addWord(tx: Tx, { id, account, from, to, reason, confirmedBy }: ConfirmedDays): Promise<boolean> {
  const added = await sql(
    tx,
    `INSERT INTO confirmed_days SELECT $1, $2, $3, $4, $5, $6 WHERE NOT EXISTS (
       SELECT FROM confirmed_days WHERE account = $2 AND first_day <= $3 AND last_day >= $4) RETURNING id`,
    [id, account, from, to, reason, confirmedBy],
  );
  return added.length > 0;
}

export async function holdOffCloses(tx: Tx): Promise<void> {
  await sql(tx, 'SELECT pg_advisory_xact_lock_shared($1, 0)', [LOCK_SPACES.periods]);
}

/** While it waits for postings in flight, new ones wait behind it. So it soon gives up, rather than delay payments. */
async function stopPostings(tx: Tx): Promise<void> {
  await sql(tx, `SET LOCAL lock_timeout = '5s'`);
  await sql(tx, 'SELECT pg_advisory_xact_lock($1, 0)', [LOCK_SPACES.periods]).catch((error: unknown) => {
    if (errorCode(error) !== LOCK_TIMED_OUT) throw error;
    throw new Refusal('unavailable', 'ledger_busy', 'A long posting is in flight. Try again shortly.');
  });
  await sql(tx, `SET LOCAL lock_timeout = '${LOCK_TIMEOUT}'`);
}
