import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '#database';
import type { ViewOf } from '#kernel';
import { DELIVERY_SUBJECT } from '#outbox';
import { caseKinds, type CaseKind } from '#review';

export const statusSchema = z.object({
  receipts: z.object({ pending: z.int(), needsReview: z.int() }),
  outbox: z.object({ pending: z.int(), dead: z.int() }),
  cases: z.object({ open: z.int() }),
});
export type StatusView = ViewOf<typeof statusSchema>;

interface InboxBacklog {
  readonly received: number;
  readonly processing: number;
  readonly retry_pending: number;
  readonly needs_review: number;
  readonly oldestAt: Date | null;
}

export interface SubscriberBacklog {
  readonly subscriber: string;
  readonly pending: number;
  readonly oldestAt: Date | null;
  readonly downSince: Date | null;
  readonly outageReason: string | null;
  /** Pending events that it answered and would not take, with the reason for one of them. */
  readonly refused: number;
  readonly refusalReason: string | null;
  /** Events that it was never given, and that nobody has dismissed. */
  readonly dead: number;
}

export interface ChannelBacklog {
  readonly id: string;
  readonly pending: number;
  readonly oldestAt: Date | null;
  readonly lastSentAt: Date | null;
  readonly failingSince: Date | null;
  readonly failureReason: string | null;
}

export interface JobBacklog {
  /** The earliest time at which a receipt is due for a worker, which may be ahead. */
  readonly oldestDueReceiptAt: Date | null;
  readonly retrying: number;
  readonly retryReason: string | null;
  readonly stalledImports: number;
  /** When the first event was published that the feed cannot show yet, as it is behind an open transaction. */
  readonly feedHeldSince: Date | null;
}

export interface DepositBacklog {
  readonly status: 'unmatched' | 'suggested';
  readonly count: number;
}

export interface CaseBacklog {
  readonly kind: CaseKind;
  readonly open: number;
  readonly oldestAt: Date | null;
}

interface ReconciliationBacklog {
  readonly account: string;
  readonly queriesDue: number;
  readonly oldestDueAt: Date | null;
  /** Entries that the last day's sweeps booked. */
  readonly repaired: number;
  /** Where the latest scheduled one of them that booked anything began. */
  readonly repairedFrom: Date | null;
  readonly fetchFailing: boolean;
}

/** How much unfinished work there is, and how old. No query here reads finished work. */
@Injectable()
export class Backlogs {
  constructor(private readonly database: Database) {}

  /** A dead delivery counts until it is dismissed. */
  async status(): Promise<StatusView> {
    const [row] = await this.database.query<StatusView>(
      `SELECT json_build_object(
                'pending', (SELECT count(*) FROM inbox_work),
                'needsReview', (SELECT count(*) FROM receipt_outcomes WHERE outcome = 'needs_review')) AS receipts,
              json_build_object(
                'pending', (SELECT count(due_at) FROM outbox_work),
                'dead', (SELECT count(*) FROM cases WHERE status = 'open' AND kind = 'delivery_failed')) AS outbox,
              json_build_object('open', (SELECT count(*) FROM cases WHERE status = 'open')) AS cases`,
    );
    return row!;
  }

  async inbox(): Promise<InboxBacklog> {
    const [row] = await this.database.query<InboxBacklog>(
      `SELECT w.*, (SELECT count(*)::int FROM receipt_outcomes WHERE outcome = 'needs_review') AS needs_review,
         (SELECT received_at FROM receipts WHERE id = oldest) AS "oldestAt"
       FROM (SELECT count(*) FILTER (WHERE status = 'received')::int AS received,
                    count(*) FILTER (WHERE status = 'processing')::int AS processing,
                    count(*) FILTER (WHERE status = 'retry_pending')::int AS retry_pending, min(receipt_id) AS oldest
             FROM inbox_work) w`,
    );
    return row!;
  }

  /** Also those that have left the config, while events wait for them. */
  subscribers(ids: readonly string[]): Promise<SubscriberBacklog[]> {
    return this.database.query(
      `SELECT subscriber, coalesce(pending, 0) AS pending, since AS "downSince", failure_reason AS "outageReason",
         coalesce(refused, 0) AS refused, refusal AS "refusalReason",
         (SELECT count(*)::int FROM cases WHERE status = 'open' AND kind = 'delivery_failed'
            AND starts_with(scope, ${DELIVERY_SUBJECT.sql({ subscriber: 'subscriber', seq: "''" })})) AS dead,
         (SELECT created_at FROM events WHERE (position, seq) = (oldest[1], oldest[2])) AS "oldestAt"
       FROM unnest($1::text[]) subscriber FULL JOIN (
         SELECT subscriber, count(*)::int AS pending, min(ARRAY[position, seq]) AS oldest,
           count(*) FILTER (WHERE refused)::int AS refused, max(failure_reason) FILTER (WHERE refused) AS refusal
         FROM outbox_work WHERE due_at IS NOT NULL GROUP BY 1) w USING (subscriber)
       LEFT JOIN subscriber_outages USING (subscriber) ORDER BY subscriber`,
      [ids],
    );
  }

  /** In the order of `ids`. */
  channels(ids: readonly string[]): Promise<ChannelBacklog[]> {
    return this.database.query(
      `SELECT id, last_sent_at AS "lastSentAt", failing_since AS "failingSince", failure_reason AS "failureReason", n.*
       FROM unnest($1::text[]) WITH ORDINALITY wanted (id, place) LEFT JOIN channels USING (id), LATERAL (
         SELECT count(*)::int AS pending, min(created_at) FILTER (WHERE refusals = 0) AS "oldestAt"
         FROM notifications WHERE channel = wanted.id AND due_at IS NOT NULL) n
       ORDER BY place`,
      [ids],
    );
  }

  async jobs(): Promise<JobBacklog> {
    const [row] = await this.database.query<JobBacklog>(
      `SELECT min(due_at) AS "oldestDueReceiptAt", count(*) FILTER (WHERE status = 'retry_pending')::int AS retrying,
         max(failure_reason) AS "retryReason",
         (SELECT count(*)::int FROM imports WHERE stalled AND status IN ('matching', 'undoing')) AS "stalledImports",
         (SELECT created_at FROM events WHERE position >= (SELECT settled_position()) ORDER BY position, seq LIMIT 1)
           AS "feedHeldSince"
       FROM inbox_work`,
    );
    return row!;
  }

  cases(): Promise<CaseBacklog[]> {
    return this.database.query(
      `SELECT kind, coalesce(open, 0) AS open, oldest AS "oldestAt" FROM unnest($1::text[]) kind FULL JOIN (
         SELECT kind, count(*)::int AS open, min(opened_at) AS oldest FROM cases WHERE status = 'open' GROUP BY 1
       ) c USING (kind)`,
      [caseKinds()],
    );
  }

  /** Bank lines that wait for a person and have no case. One that the matcher has yet to see does not wait. */
  deposits(): Promise<DepositBacklog[]> {
    return this.database.query(
      `SELECT status, count(*)::int FROM bank_lines
       WHERE (status = 'unmatched' AND amount_minor > 0 OR status = 'suggested') AND NOT due AND NOT orders_due GROUP BY 1`,
    );
  }

  /** Sweeps have no index by time, so the last day's are sought among the latest thousand. */
  reconciliation(accounts: readonly string[]): Promise<ReconciliationBacklog[]> {
    return this.database.query(
      `SELECT account, coalesce(due, 0) AS "queriesDue", oldest AS "oldestDueAt",
         f.failure IS NOT NULL AS "fetchFailing", swept.*
       FROM unnest($1::text[]) a (account) LEFT JOIN settlement_fetches f USING (account) LEFT JOIN (
         SELECT account, count(*)::int AS due, min(due_at) AS oldest FROM checks WHERE due_at <= now() GROUP BY 1
       ) c USING (account), LATERAL (
         SELECT coalesce(sum(repaired), 0)::int AS repaired,
           max(window_from) FILTER (WHERE repaired > 0 AND requested_by IS NULL) AS "repairedFrom"
         FROM (SELECT * FROM sweeps s WHERE s.account = a.account ORDER BY id DESC LIMIT 1000) latest
         WHERE coalesce(finished_at, now()) > now() - interval '24 hours'
       ) swept`,
      [accounts],
    );
  }
}
