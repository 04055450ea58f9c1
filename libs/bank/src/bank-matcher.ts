import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, Job, Rows, sql, type Tx } from '#database';
import { startOfDay } from '#kernel';
import { Cases } from '#review';
import { DAYS_LATE } from '#settlement';
import { ALL_PAYOUTS, LINE_SUBJECT, payoutCase } from './bank-cases.js';
import { lockBankMatching } from './bank-postings.js';
import { loadLines, loadPayouts } from './bank-rows.js';
import { DepositMatcher } from './deposits/deposit-matcher.js';
import { Payers } from './deposits/payers.js';
import { DAYS_EARLY } from './match-rules.js';
import { CHANGED_PAYOUTS, PayoutMatcher } from './payout-matcher.js';
import { Statements } from './statements.js';
import { LatePayouts } from './transfers/late-payouts.js';
import { TransferMatcher } from './transfers/transfer-matcher.js';

const LINES_DUE = 'EXISTS (SELECT FROM bank_lines WHERE due)';
const AMOUNTS_DUE = 'EXISTS (SELECT FROM bank_amounts_due)';
const ORDERS_DUE = 'EXISTS (SELECT FROM bank_lines WHERE orders_due)';
const WORK_IS_DUE = `(${LINES_DUE} OR ${AMOUNTS_DUE} OR ${ORDERS_DUE} OR EXISTS (SELECT FROM ${CHANGED_PAYOUTS}))`;

async function holds(tx: Tx, condition: string): Promise<boolean> {
  const [row] = await sql<{ holds: boolean }>(tx, `SELECT ${condition} AS holds`);
  return row!.holds;
}

/** Takes lines through three stages: payouts by reference, payouts by payer, and orders. Each waits for those before. */
@Injectable()
export class BankMatcher extends Job {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly payers: Payers,
    private readonly payouts: PayoutMatcher,
    private readonly deposits: DepositMatcher,
    private readonly transfers: TransferMatcher,
    private readonly latePayouts: LatePayouts,
    private readonly statements: Statements,
    private readonly cases: Cases,
  ) {
    super('bank matching', 1000);
  }

  async matchDue(tx: Tx): Promise<{ lines: number; more: boolean }> {
    await lockBankMatching(tx);
    await this.payers.queueForChanges(tx);
    // Looking for changes reads every payout, which the small batches of the last stage cannot afford.
    if (await holds(tx, `${LINES_DUE} OR NOT ${ORDERS_DUE}`)) await this.payouts.queueForChangedPayouts(tx);
    const lines = await this.payouts.matchDue(tx);
    if (!(await holds(tx, LINES_DUE))) await this.deposits.matchDue(tx);
    if (!(await holds(tx, `${LINES_DUE} OR ${AMOUNTS_DUE}`))) await this.transfers.matchDue(tx);
    // A match changes its payout, which may change the result for other lines.
    const more = await holds(tx, WORK_IS_DUE);
    if (!more) await this.checkPayouts(tx);
    return { lines, more };
  }

  /** For an act, whose preview must show all that follows from it. */
  async matchAllDue(tx: Tx): Promise<void> {
    let more = this.settings.current.bankAccounts.length > 0;
    while (more) ({ more } = await this.matchDue(tx));
  }

  /** Brings the cases of these bank accounts' statements, these lines and all payouts up to date. It books nothing. */
  async recheck(tx: Tx, bankAccounts: readonly string[], lineIds: readonly string[]): Promise<void> {
    await lockBankMatching(tx);
    for (const { id } of this.settings.current.bankAccounts) {
      if (bankAccounts.includes(id)) await this.statements.check(tx, id);
    }
    const differing = new Set(
      (await loadLines(tx, `WHERE status = 'differs' AND id = ANY ($1::bigint[])`, [lineIds])).map(({ id }) => id),
    );
    await this.cases.close(
      tx,
      lineIds.filter((id) => !differing.has(id)).map((id) => LINE_SUBJECT.of({ id })),
    );
    await this.checkPayouts(tx);
  }

  /**
   * Opens cases for payouts that the statements contradict, and closes those that they no longer do. A payout is not
   * missing while a line that may be it waits for a person.
   */
  async checkPayouts(tx: Tx): Promise<void> {
    const { timeZone } = this.settings.current;
    const covered = await sql<{ currency: string; first: string; tooLate: string }>(
      tx,
      `SELECT currency, min(first_day)::text AS first, (max(last_day) - $1::int)::text AS "tooLate"
       FROM bank_statements WHERE NOT interim GROUP BY currency`,
      [DAYS_LATE],
    );
    const coverage = new Rows<(typeof covered)[number]>([
      ['currency', 'text', ({ currency }) => currency],
      ['since', 'time', ({ first }) => startOfDay(first, timeZone)],
      ['until', 'time', ({ tooLate }) => startOfDay(tooLate, timeZone)],
    ]);
    // It counts, as EXISTS would be planned as a scan that hopes for an early hit.
    const contradicted = await loadPayouts(
      tx,
      timeZone,
      `CASE WHEN failed THEN banked_minor <> 0 ELSE banked_minor <> net_minor
         AND 0 = (
           SELECT count(*) FROM bank_lines WHERE status IN ('suggested', 'differs') AND payout_ids @> ARRAY[published_payouts.id])
         AND EXISTS (
           SELECT FROM (${coverage.select}) covered
           WHERE covered.currency = published_payouts.currency
             AND greatest(sent_at, arrives_at) >= since AND greatest(sent_at, arrives_at) < until)
         AND NOT EXISTS (
           SELECT FROM bank_lines l WHERE l.status = 'unmatched' AND l.payers = '{}' AND abs(amount_minor) = abs(net_minor)
             AND amount_minor = net_minor AND l.currency = published_payouts.currency AND NOT reversal
             AND day BETWEEN sent_at::date - ${DAYS_EARLY} AND greatest(sent_at, arrives_at)::date + ${DAYS_LATE} OFFSET 0) END`,
      coverage.values(covered),
    );
    const late = await this.latePayouts.cases(tx);
    const contested = new Set(late.map(({ payoutId }) => payoutId));
    const wanted = contradicted.map((payout) => payoutCase(payout, contested.has(payout.id)));
    await this.cases.sync(tx, [ALL_PAYOUTS], [...wanted, ...late.map(({ item }) => item)]);
  }

  /** While a bank import is being matched, its worker does all this, and counts the lines. */
  protected async step(): Promise<boolean> {
    if (this.settings.current.bankAccounts.length === 0) return false;
    const due = await this.database.read(
      async (connection) =>
        !(await holds(
          connection,
          `EXISTS (SELECT FROM published_imports WHERE kind = 'bank' AND status IN ('matching', 'undoing'))`,
        )) &&
        ((await holds(connection, `EXISTS (SELECT FROM published_bank_follow_ups) OR ${WORK_IS_DUE}`)) ||
          (await this.payers.haveChanged(connection))),
    );
    if (due) await this.database.transaction((tx) => this.matchDue(tx));
    return due;
  }
}
