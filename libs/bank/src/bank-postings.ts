import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { LOCK_SPACES, Rows, sql, type Tx } from '#database';
import { groupBy, startOfDay, sumMinor, type Source } from '#kernel';
import { Ledger, type Movement, type Posting } from '#ledger';
import { Cases } from '#review';
import { Payouts } from '#settlement';
import { LINE_SUBJECT } from './bank-cases.js';
import { loadLines, type BankLineStatus, type StoredLine } from './bank-rows.js';
import { Payers } from './deposits/payers.js';
import type { Share } from './match-rules.js';
import { BankTransfers } from './transfers/bank-transfers.js';
import type { Step } from './transfers/transfer-plan.js';

export const DIFFERENCE_ACCOUNTS = ['fees', 'fx', 'write_offs'] as const;

export interface Match {
  readonly line: StoredLine;
  readonly shares: readonly Share[];
  /** Takes whatever the line and its shares differ by. */
  readonly differenceTo: (typeof DIFFERENCE_ACCOUNTS)[number];
}

/** The state that a line is left in. It keeps the last person's decision unless this brings another. */
export interface LineState {
  readonly status: BankLineStatus;
  readonly decidedBy?: string;
  readonly reason?: string;
  /** It is matched by payer, amount and date. */
  readonly inferred?: boolean;
}

export const BANK_OPERATION = 'bank_line';

const MATCH_ROWS = new Rows<Share & { line: StoredLine }>([
  ['line_id', 'bigint', ({ line }) => line.id],
  ['payout_id', 'bigint', ({ payout }) => payout.id],
  ['share_minor', 'bigint', ({ minor }) => minor],
  ['net_minor', 'bigint', ({ payout }) => payout.netMinor],
]);

/** Held by everything that matches or releases a line, so that two lines cannot both take one payout. */
export async function lockBankMatching(tx: Tx): Promise<void> {
  await sql(tx, 'SELECT pg_advisory_xact_lock($1, 0)', [LOCK_SPACES.bankMatching]);
}

function postingsOf({ line, shares, differenceTo }: Match): Posting[] {
  const postings: Posting[] = [
    { account: `bank:${line.bankAccount}`, currency: line.currency, minor: line.minor },
    ...shares.map(({ payout, minor }): Posting => ({
      account: 'in_transit',
      currency: payout.currency,
      minor: -minor,
    })),
  ];
  const differences = [...groupBy(postings, ({ currency }) => currency)].map(([currency, same]) => ({
    account: differenceTo,
    currency,
    minor: -sumMinor(same.map(({ minor }) => minor)),
  }));
  return [...postings, ...differences];
}

/** Books and releases matches, keeping lines, payouts, orders and the ledger in step. */
@Injectable()
export class BankPostings {
  constructor(
    private readonly settings: Settings,
    private readonly ledger: Ledger,
    private readonly payouts: Payouts,
    private readonly cases: Cases,
    private readonly payers: Payers,
    private readonly transfers: BankTransfers,
  ) {}

  async match(
    tx: Tx,
    matches: readonly Match[],
    source: Source,
    decision: Omit<LineState, 'status'> = {},
  ): Promise<void> {
    if (matches.length === 0) return;
    const rows = matches.flatMap(({ line, shares }) => shares.map((share) => ({ ...share, line })));
    await sql(tx, `INSERT INTO bank_matches (${MATCH_ROWS.names}) ${MATCH_ROWS.select}`, MATCH_ROWS.values(rows));
    await this.payouts.addBanked(
      tx,
      rows.map(({ payout, minor }) => ({ payoutId: payout.id, minor })),
    );
    await this.ledger.postDifferences(
      tx,
      matches.map((match) => ({
        ...this.movementOf(match.line, source),
        postings: postingsOf(match),
        memo: `Payout ${match.shares.map(({ payout }) => payout.reference).join(', ')}`,
      })),
    );
    await this.setState(
      tx,
      matches.map(({ line }) => line.id),
      { ...decision, status: 'matched' },
    );
  }

  infer(tx: Tx, matches: readonly Match[]): Promise<void> {
    return this.match(tx, matches, { kind: 'bank' }, { inferred: true });
  }

  async link(
    tx: Tx,
    steps: readonly Step<StoredLine>[],
    sourceOf: (line: Pick<StoredLine, 'id'>) => Source,
    decision: Omit<LineState, 'status'> = {},
  ): Promise<void> {
    if (steps.length === 0) return;
    await this.transfers.book(tx, steps, sourceOf);
    // The decision has taken this money out of suspense already, and left it in `disbursements`.
    const disbursed = steps.filter(({ kind }) => kind === 'disbursement');
    await this.ledger.postDifferences(
      tx,
      disbursed.map(({ line, order }) => ({
        ...this.movementOf(line, sourceOf(line)),
        postings: [
          { account: `bank:${line.bankAccount}`, currency: line.currency, minor: line.minor },
          { account: 'disbursements', currency: line.currency, minor: -line.minor },
        ],
        memo: `Returned for order ${order.reference}`,
      })),
    );
    await this.setState(
      tx,
      steps.map(({ line }) => line.id),
      { ...decision, status: 'matched' },
    );
  }

  /** Puts lines in a state other than matched, reversing what was booked for any that were. */
  async release(tx: Tx, lineIds: readonly string[], state: LineState, source: Source): Promise<void> {
    if (lineIds.length === 0) return;
    const shares = await sql<{ line_id: string; payout_id: string; share_minor: string }>(
      tx,
      'DELETE FROM bank_matches WHERE line_id = ANY ($1::bigint[]) RETURNING *',
      [lineIds],
    );
    await this.payouts.addBanked(
      tx,
      shares.map((share) => ({ payoutId: share.payout_id, minor: -BigInt(share.share_minor) })),
    );
    const debits = await this.transfers.release(tx, lineIds, source);
    const booked = await loadLines(tx, 'WHERE id = ANY ($1::bigint[])', [
      [...shares.map((share) => share.line_id), ...debits],
    ]);
    await this.ledger.postDifferences(
      tx,
      booked.map((line) => ({ ...this.movementOf(line, source), postings: [], memo: 'Match undone' })),
    );
    const asked = new Set(lineIds);
    await this.setState(
      tx,
      debits.filter((id) => !asked.has(id)),
      { status: 'unmatched' },
    );
    await this.setState(tx, lineIds, state);
    await this.payers.forget(tx, lineIds);
  }

  /** A deposit from a known payer that is settled some other way is a rival no longer, so its amount is queued. */
  private async setState(tx: Tx, lineIds: readonly string[], state: LineState): Promise<void> {
    if (lineIds.length === 0) return;
    const { status, decidedBy, reason, inferred = false } = state;
    await sql(
      tx,
      `WITH queued AS (
         INSERT INTO bank_amounts_due SELECT amount_minor FROM bank_lines
         WHERE id = ANY ($1::bigint[]) AND cardinality(payers) > 0 AND NOT $5 ON CONFLICT DO NOTHING)
       UPDATE bank_lines SET status = $2, payout_ids = '{}', due = ($2 = 'unmatched'), inferred = $5,
                             payers = CASE WHEN $5 OR $2 = 'unmatched' THEN payers ELSE '{}' END,
                             order_references = '{}', by_amount = false, orders_due = false, held_by = NULL, approval_id = NULL,
                             late_payout_ids = '{}', decided_by = coalesce($3, decided_by), reason = coalesce($4, reason)
       WHERE id = ANY ($1::bigint[])`,
      [lineIds, status, decidedBy, reason, inferred],
    );
    await this.cases.close(
      tx,
      lineIds.map((id) => LINE_SUBJECT.of({ id })),
    );
  }

  private movementOf({ id, bankAccount, date }: StoredLine, source: Source): Omit<Movement, 'postings'> {
    const occurredAt = startOfDay(date, this.settings.current.timeZone);
    return { account: bankAccount, reference: id, operation: BANK_OPERATION, occurredAt, source };
  }
}
