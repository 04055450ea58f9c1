import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Rows, sql, type Tx } from '#database';
import { inBatches } from '#kernel';
import type { NewCase } from '#review';
import { DAYS_LATE } from '#settlement';
import { latePayoutCase } from '../bank-cases.js';
import { LINES_PER_BATCH, loadLines, loadPayouts, type StoredLine } from '../bank-rows.js';
import { Payers } from '../deposits/payers.js';
import type { MatchRules, Payout } from '../match-rules.js';
import { LOOKBACK_DAYS, OpenPayouts } from '../open-payouts.js';

const CLAIMS = new Rows<{ line: StoredLine; payouts: readonly Payout[] }>([
  ['id', 'bigint', ({ line }) => line.id],
  ['payout_ids', 'text', ({ payouts }) => `{${payouts.map(({ id }) => id).join()}}`],
]);

/**
 * Payouts that would have had a line, had they been known before it was booked for an order. The order may have been
 * fulfilled since, so a person decides. Hold `lockBankMatching`.
 */
@Injectable()
export class LatePayouts {
  constructor(
    private readonly settings: Settings,
    private readonly payers: Payers,
  ) {}

  /** `patterns` are the new references of these payouts, for `LIKE`. */
  async note(tx: Tx, payoutIds: readonly string[], patterns: readonly string[]): Promise<void> {
    const found = await sql<{ id: string; date: string }>(
      tx,
      `WITH open AS MATERIALIZED (
         SELECT net_minor, sent_at::date AS day FROM published_payouts
         WHERE id = ANY ($1::bigint[]) AND banked_minor <> net_minor AND EXISTS (SELECT FROM bank_transfers))
       SELECT id, day::text AS date FROM bank_lines l
       WHERE day BETWEEN (SELECT min(day) - ${DAYS_LATE} FROM open) AND (SELECT max(day) + ${LOOKBACK_DAYS} FROM open)
         AND status = 'matched' AND EXISTS (SELECT FROM bank_transfers WHERE line_id = l.id AND NOT ended)
         AND (amount_minor IN (SELECT net_minor FROM open)
              OR lower(regexp_replace(reference || text || other_wording, '[^A-Za-z0-9]+', '', 'g')) LIKE ANY ($2::text[]))
       ORDER BY day`,
      [payoutIds, patterns],
    );
    if (found.length === 0) return;
    const open = await OpenPayouts.load(tx, found[0]!.date);
    const payers = await this.payers.known(tx);
    for (const batch of inBatches(found, LINES_PER_BATCH)) {
      const lines = await loadLines(tx, 'WHERE id = ANY ($1::bigint[])', [batch.map(({ id }) => id)]);
      const rules = await open.rulesFor(tx, lines, this.settings.current.timeZone);
      const claims = lines.map((line) => ({
        line,
        payouts: claimants(line, rules, payers.get(line.bankAccount)?.accountsOf(line) ?? []),
      }));
      await sql(
        tx,
        `UPDATE bank_lines l SET late_payout_ids = v.payout_ids::bigint[] FROM (${CLAIMS.select}) v
         WHERE l.id = v.id AND l.late_payout_ids <> v.payout_ids::bigint[]`,
        CLAIMS.values(claims),
      );
    }
  }

  /** One for each line and payout, until another line brings the payout in. */
  async cases(tx: Tx): Promise<{ payoutId: string; item: NewCase }[]> {
    const claims = await sql<{ lineId: string; payoutId: string; orders: string[] }>(
      tx,
      `SELECT id AS "lineId", unnest(late_payout_ids) AS "payoutId",
              ARRAY(SELECT DISTINCT order_reference FROM bank_transfers WHERE line_id = l.id AND NOT ended ORDER BY 1) AS orders
       FROM bank_lines l WHERE late_payout_ids <> '{}'`,
    );
    if (claims.length === 0) return [];
    const lines = await loadLines(tx, `WHERE late_payout_ids <> '{}'`, []);
    const payouts = await loadPayouts(
      tx,
      this.settings.current.timeZone,
      'id = ANY ($1::bigint[]) AND banked_minor <> net_minor',
      [claims.map(({ payoutId }) => payoutId)],
    );
    const lineById = new Map(lines.map((line) => [line.id, line]));
    const payoutById = new Map(payouts.map((payout) => [payout.id, payout]));
    return claims.flatMap(({ lineId, payoutId, orders }) => {
      const payout = payoutById.get(payoutId);
      return payout ? { payoutId, item: latePayoutCase(lineById.get(lineId)!, orders, payout) } : [];
    });
  }
}

/** As when the payout comes first, an order outranks one that has only the line's amount. */
function claimants(line: StoredLine, rules: MatchRules, payers: readonly string[]): readonly Payout[] {
  const result = rules.evaluate(line);
  if (result.kind === 'match') return result.shares.map(({ payout }) => payout);
  if (result.kind === 'differs') return result.payouts;
  return payers.length > 0 ? rules.candidates(line).filter(({ account }) => payers.includes(account)) : [];
}
