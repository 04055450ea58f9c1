import { Injectable } from '@nestjs/common';
import { column, Rows, sql, together, type Tx } from '#database';
import type { EncodedSubject, Money } from '#kernel';
import { Outbox, type EventData } from '#outbox';
import { openedEvents, RESOLVED_COLUMNS, resolvedEvents, type ResolvedRow } from './case-events.js';
import type { CaseKind } from './case.entity.js';

export interface NewCase {
  /** What the case is about, from `SubjectType.of`. Whoever opens a subject's cases also closes them. */
  readonly subject: EncodedSubject;
  readonly kind: CaseKind;
  /** Tells apart cases of one kind about one subject. */
  readonly cause?: string;
  /** What happened, in a plain sentence. */
  readonly summary: string;
  readonly evidence: Readonly<Record<string, unknown>>;
  readonly account?: string;
  readonly orderReference?: string;
  readonly paymentId?: string;
  readonly amount?: Money;
  /** Whether `amount` sits in suspense. Such a case cannot be dismissed. */
  readonly inSuspense?: boolean;
  /** For the `case.opened` event. */
  readonly order?: EventData;
}

type OpenedRow = Pick<NewCase, 'subject' | 'kind' | 'cause'> & { readonly id: string };

const WANTED = new Rows<NewCase>([
  ['scope', 'text', (item) => item.subject],
  ['kind', 'text', (item) => item.kind],
  ['cause', 'text', (item) => item.cause ?? ''],
  ['account', 'text', (item) => item.account],
  ['order_reference', 'text', (item) => item.orderReference],
  ['payment_id', 'text', (item) => item.paymentId],
  ['amount', 'bigint', (item) => item.amount?.minor],
  ['currency', 'text', (item) => item.amount?.currency],
  ['in_suspense', 'boolean', (item) => item.inSuspense ?? false],
  ['summary', 'text', (item) => item.summary],
  ['evidence', 'jsonb', (item) => item.evidence],
]);

/** Opens and closes cases as their causes come and go. It never acts on one. */
@Injectable()
export class Cases {
  constructor(private readonly outbox: Outbox) {}

  /** Makes `wanted` the open cases of `subjects`: the others there close, as their cause is gone. */
  async sync(tx: Tx, subjects: readonly EncodedSubject[], wanted: readonly NewCase[]): Promise<void> {
    await together([this.close(tx, subjects, wanted), this.open(tx, wanted)]);
  }

  /** Safe to repeat: an open case is brought up to date, and a dismissed one returns only if its amount changes. */
  async open(tx: Tx, cases: readonly NewCase[]): Promise<void> {
    if (cases.length === 0) return;
    const byKey = new Map(cases.map((item) => [keyOf(item), item]));
    // The plan may have been made while the table was empty, so only the right indexes must be usable: `OFFSET 0`
    // forces the one on scope and cause, `<> 'resolved'` rules out those of open cases, and `ANY` a scan in order of id.
    const opened = await sql<OpenedRow>(
      tx,
      `WITH wanted AS (${WANTED.select}), earlier AS MATERIALIZED (
         SELECT w.*, e.* FROM wanted w, LATERAL (
           SELECT max(c.id) FILTER (WHERE c.status = 'open') AS open_id,
                  bool_or(c.resolution = 'dismiss' AND c.amount IS NOT DISTINCT FROM w.amount) AS dismissed
           FROM (SELECT * FROM cases WHERE scope = w.scope AND cause = w.cause OFFSET 0) c WHERE c.kind = w.kind) e
       ), refreshed AS (
         UPDATE cases c SET order_reference = w.order_reference, amount = w.amount, currency = w.currency,
                            in_suspense = w.in_suspense, summary = w.summary, evidence = w.evidence
         FROM earlier w WHERE c.id = ANY (ARRAY[w.open_id]) AND w.open_id IS NOT NULL AND c.status <> 'resolved'
           AND (c.order_reference, c.amount, c.summary, c.evidence)
               IS DISTINCT FROM (w.order_reference, w.amount, w.summary, w.evidence)
       )
       INSERT INTO cases (${WANTED.names}) SELECT ${WANTED.names} FROM earlier WHERE open_id IS NULL AND dismissed IS NOT TRUE
       ON CONFLICT DO NOTHING RETURNING id, scope AS subject, kind, cause`,
      WANTED.values([...byKey.values()]),
    );
    await this.outbox.publish(tx, openedEvents(opened.map((row) => ({ ...byKey.get(keyOf(row))!, id: row.id }))));
  }

  async close(tx: Tx, subjects: readonly EncodedSubject[], except: readonly NewCase[] = []): Promise<void> {
    if (subjects.length === 0) return;
    const closed = await sql<ResolvedRow>(
      tx,
      `UPDATE cases c SET status = 'resolved', resolved_at = now(), resolution = 'cause_removed'
       WHERE c.scope = ANY ($1::text[]) AND c.status <> 'resolved'
         AND concat_ws(' ', c.kind, c.scope, c.cause) NOT IN (SELECT unnest($2::text[])) RETURNING ${RESOLVED_COLUMNS}`,
      [column.text(subjects, (subject) => subject), column.text(except, keyOf)],
    );
    if (closed.length > 0 && this.outbox.isWanted('case.resolved'))
      await this.outbox.publish(tx, resolvedEvents(closed));
  }
}

function keyOf({ kind, subject, cause = '' }: Pick<NewCase, 'kind' | 'subject' | 'cause'>): string {
  return `${kind} ${subject} ${cause}`;
}
