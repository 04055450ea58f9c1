import { z } from 'zod';
import { sql, type Tx } from '#database';
import type { Config } from '#config';
import { calendarDay, endOfDay, today, type ViewOf } from '#kernel';
import { bookedImports, bookedImportSchema } from './booked-imports.js';
import { bankGaps, confirmedDays, confirmedDaysSchema, gapSchema, providerGaps, unconfirmed } from './coverage.js';
import type { DateRange } from './date-range.js';
import { providerReport } from './provider-report.js';
import { suspenseReport } from './suspense.js';

export const CHECK_TITLES = {
  receipts: 'Every webhook received by then is processed',
  imports: 'No import or fetch is still being matched',
  settlement_lines: 'Every settlement line is explained',
  payouts: 'Every payout is the sum of its lines',
  provider_balances: "Each provider's own balance agrees with the books, up to the last day",
  bank_statements: "Each bank account's statements cover every day",
  deposits: 'Every bank deposit is matched or set aside',
  suspense: 'Suspense is empty',
  differences: 'No settlement or bank difference is open',
  approvals: 'No other proposal waits for approval',
} as const;

export type CheckName = keyof typeof CHECK_TITLES;
export const CHECK_NAMES = Object.keys(CHECK_TITLES) as CheckName[];

export const checklistSchema = z.object({
  from: calendarDay.nullable().describe('The day after the close before. Null for the first period.'),
  through: calendarDay,
  timeZone: z.string(),
  closedThrough: calendarDay.nullable(),
  ended: z.boolean(),
  ready: z.boolean().describe('The day has ended, is not closed, and every check passes.'),
  checks: z.array(z.object({ name: z.enum(CHECK_NAMES), title: z.string(), ok: z.boolean(), count: z.int() })),
  gaps: z.array(gapSchema).describe("Days that no statement, balance or person's word covers."),
  confirmedDays: z.array(confirmedDaysSchema),
  imports: z
    .array(bookedImportSchema)
    .describe('Each import that booked money in the period, or that a check relies on.'),
});
export type Checklist = ViewOf<typeof checklistSchema>;

// Each count reads only unfinished work, so history costs it nothing.
const COUNTS = `
  SELECT (SELECT max(last_day)::text FROM published_periods) AS "closedThrough",
    (SELECT (max(last_day) + 1)::text FROM published_periods WHERE last_day < $1) AS "from",
    (SELECT count(DISTINCT id)::int FROM published_unfinished_receipts WHERE received_at <= $2) AS receipts,
    ((SELECT count(*) FROM published_imports WHERE status IN ('matching', 'undoing'))
      + (SELECT count(DISTINCT account) FROM published_settlement_work WHERE kind = 'fetched_lines'))::int AS imports,
    (SELECT count(*)::int FROM published_unexplained_lines
     WHERE account = ANY (ARRAY(SELECT id FROM published_accounts)) AND occurred_at <= $2) AS settlement_lines,
    (SELECT count(*)::int FROM published_payouts WHERE status = 'unbalanced' AND sent_at <= $2) AS payouts,
    (SELECT count(*)::int FROM published_bank_lines
     WHERE day <= $1 AND (status = 'unmatched' AND amount_minor > 0 OR status IN ('suggested', 'differs'))) AS deposits,
    (SELECT count(*)::int FROM published_open_cases
     WHERE kind IN ('settlement_difference', 'bank_difference')) AS differences,
    (SELECT count(*)::int FROM published_pending_approvals WHERE kind <> 'period.close') AS approvals`;

export async function checklistThrough(
  tx: Tx,
  to: string,
  { timeZone, accounts, bankAccounts }: Config,
): Promise<Checklist> {
  type Row = Record<CheckName, number> & Pick<Checklist, 'from' | 'closedThrough'>;
  const [row] = await sql<Row>(tx, COUNTS, [to, endOfDay(to, timeZone)]);
  const { from, closedThrough } = row!;
  const range: DateRange = { from: from ?? undefined, to, timeZone };
  const ids = (all: readonly { id: string }[]): string[] => all.map(({ id }) => id);

  const balances = (await providerReport(tx, range)).rows;
  const unsettled = balances.filter(({ status }) => status !== 'agrees');
  const agreeing = ids(accounts).filter((id) => !unsettled.some(({ account }) => account === id));
  const confirmed = await confirmedDays(tx, range);
  const atBanks = unconfirmed(await bankGaps(tx, range, ids(bankAccounts)), confirmed);
  const atProviders = unconfirmed(await providerGaps(tx, range, balances, agreeing), confirmed);
  const counts = {
    ...row!,
    provider_balances: unsettled.length + atProviders.length,
    bank_statements: new Set(atBanks.map(({ account }) => account)).size,
    suspense: (await suspenseReport(tx, range, 1)).count,
  };
  const checks = CHECK_NAMES.map((name) => ({
    name,
    title: CHECK_TITLES[name],
    ok: counts[name] === 0,
    count: counts[name],
  }));
  const ended = to < today(timeZone);
  const ready = ended && to > (closedThrough ?? '') && checks.every(({ ok }) => ok);
  const evidence = {
    gaps: [...atProviders, ...atBanks],
    confirmedDays: confirmed,
    imports: await bookedImports(tx, range, balances),
  };
  return { from, through: to, timeZone, closedThrough, ended, ready, checks, ...evidence };
}
