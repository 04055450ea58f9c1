import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { sql, type Tx } from '#database';
import { inBatches } from '#kernel';
import { Cases } from '#review';
import { DAYS_LATE } from '#settlement';
import { differenceCase, LINE_SUBJECT } from './bank-cases.js';
import { BankPostings, type Match } from './bank-postings.js';
import {
  LINES_PER_BATCH,
  LINES_WITHOUT_PAUSE,
  loadNextLines,
  savePayoutFindings,
  type PayoutFinding,
  type StoredLine,
} from './bank-rows.js';
import { DepositMatcher } from './deposits/deposit-matcher.js';
import type { KnownPayers } from './deposits/payer-rules.js';
import { Payers } from './deposits/payers.js';
import type { MatchResult, MatchRules, Payout } from './match-rules.js';
import { LOOKBACK_DAYS, OpenPayouts } from './open-payouts.js';
import { normalizeReference } from './references.js';
import { LatePayouts } from './transfers/late-payouts.js';

/** A step takes more batches when there are more payouts, so that loading those stays a fixed share of the work. */
const PAYOUTS_PER_LINE = 5;
/** With more new references than this, matching every line again is cheaper than searching for each. */
const MAX_REFERENCES_SEARCHED = 400;

export const CHANGED_PAYOUTS = `published_payouts p LEFT JOIN bank_payout_checks c ON c.payout_id = p.id
  WHERE c.changed_at IS DISTINCT FROM p.changed_at`;
const IS_OUTDATED = `(p.status = 'withdrawn' OR p.net_minor <> m.net_minor)`;

/** Matches lines to the payouts that they name, whichever of the two comes first. */
@Injectable()
export class PayoutMatcher {
  constructor(
    private readonly settings: Settings,
    private readonly postings: BankPostings,
    private readonly payers: Payers,
    private readonly deposits: DepositMatcher,
    private readonly latePayouts: LatePayouts,
    private readonly cases: Cases,
  ) {}

  /**
   * Queues the lines that a new or changed payout may concern. Each payout's `changed_at` is compared with the one last
   * seen, since a cursor would miss a late commit. A change that leaves its amount and references alone waits for an
   * empty queue: every match makes one, and would queue the earlier batches again.
   */
  async queueForChangedPayouts(tx: Tx): Promise<void> {
    const changed = await sql<{ id: string; new_references: string[] }>(
      tx,
      `WITH pending AS MATERIALIZED (
         SELECT p.id, p.changed_at, c.sought AS sought_before,
                CASE WHEN p.status = 'withdrawn' THEN '{}' ELSE array_remove(ARRAY[p.reference, p.bank_reference], NULL) END AS sought,
                EXISTS (SELECT FROM bank_matches m WHERE m.payout_id = p.id AND ${IS_OUTDATED}) AS outdated
         FROM ${CHANGED_PAYOUTS}
       ), changed AS (
         SELECT * FROM pending
         WHERE outdated OR sought IS DISTINCT FROM sought_before 
            OR NOT EXISTS (SELECT FROM bank_lines WHERE due) AND NOT EXISTS (SELECT FROM bank_amounts_due)
       ), noted AS (
         INSERT INTO bank_payout_checks SELECT id, changed_at, sought FROM changed
         ON CONFLICT (payout_id) DO UPDATE SET changed_at = excluded.changed_at, sought = excluded.sought
       ) SELECT id, CASE WHEN sought = sought_before THEN '{}' ELSE sought END AS new_references FROM changed`,
    );
    if (changed.length === 0) return;
    const ids = changed.map(({ id }) => id);
    const outdated = await sql<{ line_id: string }>(
      tx,
      `SELECT DISTINCT line_id FROM bank_matches m JOIN published_payouts p ON p.id = m.payout_id
       WHERE p.id = ANY ($1::bigint[]) AND ${IS_OUTDATED}`,
      [ids],
    );
    for (const batch of inBatches(outdated, LINES_PER_BATCH)) {
      await this.postings.release(
        tx,
        batch.map((row) => row.line_id),
        { status: 'unmatched' },
        { kind: 'bank' },
      );
    }

    const references = changed.flatMap(({ new_references }) => new_references.map(normalizeReference)).filter(Boolean);
    const patterns = references.length > MAX_REFERENCES_SEARCHED ? ['%'] : references.map((one) => `%${one}%`);
    await this.latePayouts.note(tx, ids, patterns);
    await sql(
      tx,
      `WITH changed AS MATERIALIZED (SELECT * FROM published_payouts WHERE id = ANY ($1::bigint[])), rivalled AS (
         INSERT INTO bank_amounts_due SELECT amount_minor FROM bank_lines
         WHERE payers <> '{}' AND amount_minor IN (SELECT net_minor FROM changed) ON CONFLICT DO NOTHING)
       UPDATE bank_lines SET due = true WHERE NOT due AND id IN (
         SELECT id FROM bank_lines WHERE status = 'differs'
         UNION
         SELECT id FROM bank_lines, unnest(payout_ids) payout_id
         WHERE status = 'suggested' AND payout_id IN (SELECT changed.id FROM changed)
         UNION
         SELECT id FROM bank_lines
         WHERE status IN ('unmatched', 'suggested') AND abs(amount_minor) IN (SELECT abs(net_minor) FROM changed)
         UNION
         SELECT id FROM bank_lines WHERE status IN ('unmatched', 'suggested') AND NOT due AND $2::text[] <> '{}'
           AND bank_account = ANY ($3::text[])
           AND day BETWEEN (SELECT min(sent_at)::date - $4::int FROM changed) AND (SELECT max(sent_at)::date + $5::int FROM changed)
           AND lower(regexp_replace(reference || text || other_wording, '[^A-Za-z0-9]+', '', 'g')) LIKE ANY ($2::text[]))`,
      [ids, patterns, this.settings.current.bankAccounts.map(({ id }) => id), DAYS_LATE, LOOKBACK_DAYS],
    );
  }

  /** Returns how many lines it went through. */
  async matchDue(tx: Tx): Promise<number> {
    const nextLines = (): Promise<StoredLine[]> => loadNextLines(tx, 'due', LINES_PER_BATCH);
    let lines = await nextLines();
    if (lines.length === 0) return 0;
    const payouts = await OpenPayouts.load(tx, lines[0]!.date);
    const payers = await this.payers.known(tx);
    let lineCount = 0;
    while (lines.length > 0) {
      const rules = await payouts.rulesFor(tx, lines, this.settings.current.timeZone);
      await this.matchBatch(tx, lines, rules, payers);
      lineCount += lines.length;
      lines = lineCount * PAYOUTS_PER_LINE < payouts.count ? await nextLines() : [];
    }
    return lineCount;
  }

  private async matchBatch(
    tx: Tx,
    lines: readonly StoredLine[],
    rules: MatchRules,
    payers: ReadonlyMap<string, KnownPayers>,
  ): Promise<void> {
    const matches: Match[] = [];
    let unmatched: { line: StoredLine; result: MatchResult }[] = [];
    for (const [index, line] of lines.entries()) {
      if (index % LINES_WITHOUT_PAUSE === 0) await setImmediate();
      const result = rules.evaluate(line);
      if (result.kind === 'match' && line.decidedBy === null) {
        matches.push({ line, shares: result.shares, differenceTo: 'fees' });
        for (const share of result.shares) rules.recordMatch(share);
      } else unmatched.push({ line, result });
    }
    await this.postings.match(tx, matches, { kind: 'bank' });

    // A credit that frees a payout stays due, and is judged again.
    const claimedBy = ({ line, result }: (typeof unmatched)[number]): readonly Payout[] =>
      result.kind === 'differs' && line.minor > 0n ? result.payouts : [];
    const claimed = new Set(unmatched.flatMap(claimedBy).map(({ id }) => id));
    const freed = await this.deposits.giveWay(tx, [...claimed]);
    unmatched = unmatched.filter((each) => !claimedBy(each).some(({ id }) => freed.has(id)));

    const findings = unmatched.map(({ line, result }) => findingOf(line, result, payers.get(line.bankAccount)));
    await savePayoutFindings(tx, findings);
    const fromPayers = [
      ...findings.filter((finding) => finding.payers.length > 0).map(({ line }) => line),
      ...lines.filter((line) => line.payers.length > 0),
    ];
    await sql(tx, 'INSERT INTO bank_amounts_due SELECT unnest($1::bigint[]) ON CONFLICT DO NOTHING', [
      fromPayers.map(({ minor }) => `${minor}`),
    ]);
    await this.cases.sync(
      tx,
      unmatched.filter(({ line }) => line.status === 'differs').map(({ line }) => LINE_SUBJECT.of(line)),
      unmatched.flatMap(({ line, result }) => (result.kind === 'differs' ? differenceCase(line, result.payouts) : [])),
    );
  }
}

/** With no known payer, a payout is suggested only when there is no other to choose. With one, `DepositMatcher` chooses. */
function findingOf(line: StoredLine, result: MatchResult, known: KnownPayers | undefined): PayoutFinding {
  if (result.kind === 'match')
    return { line, payers: [], payoutIds: result.shares.map(({ payout }) => payout.id), named: true };
  const payoutIds = result.payouts.map(({ id }) => id);
  if (result.kind === 'differs') return { line, payers: [], payoutIds, named: true, differs: true };
  const payers = known && line.minor > 0n && !line.reversal ? known.accountsOf(line) : [];
  if (payers.length > 0) return { line, payers, payoutIds: line.payoutIds.slice(0, 1) };
  return { line, payers, payoutIds: payoutIds.length === 1 ? payoutIds : [] };
}
