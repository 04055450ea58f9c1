import { Injectable } from '@nestjs/common';
import { cursorParts, Database, isRowId } from '#database';
import { pageById, Refusal, type Page, type PageRequest, type ReceiptStatus } from '#kernel';
import type { Outcome } from './receipt.js';

export interface ReceiptView {
  readonly id: string;
  readonly account: string;
  readonly eventId: string;
  readonly type: string;
  readonly schemaVersion: string | null;
  readonly receivedAt: Date;
  readonly keyVersion: string;
  readonly sha256: string;
  readonly status: ReceiptStatus;
  readonly outcome: Outcome | null;
  readonly attempts: number;
  readonly nextAttemptAt: Date | null;
  readonly failureReason: string | null;
  readonly deliveries: number;
}

interface ReceiptFilter extends PageRequest {
  readonly status?: ReceiptStatus;
  readonly eventId?: string;
  readonly account?: string;
  readonly failureReason?: string;
}

const COLUMNS = `id, account, event_id AS "eventId", type, schema_version AS "schemaVersion", received_at AS "receivedAt",
  key_version AS "keyVersion", encode(sha256, 'hex') AS sha256, status, outcome, attempts,
  next_attempt_at AS "nextAttemptAt", failure_reason AS "failureReason", deliveries`;

@Injectable()
export class ReceiptList {
  constructor(private readonly database: Database) {}

  async list({ status, eventId, account, failureReason, limit, cursor }: ReceiptFilter): Promise<Page<ReceiptView>> {
    const rows = await this.database.query<ReceiptView>(
      `SELECT ${COLUMNS} FROM receipt_states
       WHERE ${rareIds(status, failureReason)} AND ($1::text IS NULL OR status = $1) AND ($2::text IS NULL OR event_id = $2)
         AND ($3::text IS NULL OR account = $3) AND ($4::bigint IS NULL OR id < $4) AND ($6::text IS NULL OR failure_reason = $6)
       ORDER BY id DESC LIMIT $5`,
      [status, eventId, account, ...cursorParts(cursor, 1), limit + 1, failureReason],
    );
    return pageById(rows, limit);
  }

  async get(id: string): Promise<ReceiptView> {
    const text = `SELECT ${COLUMNS} FROM receipt_states WHERE id = $1`;
    const [found] = isRowId(id) ? await this.database.query<ReceiptView>(text, [id]) : [];
    if (!found) throw receiptNotFound();
    return found;
  }
}

export function receiptNotFound(): Refusal {
  return new Refusal('not_found', 'receipt_not_found', 'There is no such receipt.');
}

/** Starts the search from the small table that holds the status, rather than from every receipt. */
function rareIds(status: ReceiptStatus | undefined, failureReason: string | undefined): string {
  if (status === undefined || status === 'completed') {
    return failureReason === undefined
      ? 'true'
      : `id IN (SELECT receipt_id FROM receipt_outcomes WHERE failure_reason = $6
                UNION ALL SELECT receipt_id FROM inbox_work WHERE failure_reason = $6)`;
  }
  return status === 'needs_review'
    ? `id IN (SELECT receipt_id FROM receipt_outcomes WHERE outcome = 'needs_review')`
    : 'id IN (SELECT receipt_id FROM inbox_work)';
}
