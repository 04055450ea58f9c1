import { Injectable } from '@nestjs/common';
import { column, cursorParts, Database, sql, type Tx } from '#database';
import { pageById, type Page, type PageRequest } from '#kernel';
import type { Actor } from './actor.js';

/** Who did something, and why. */
export interface AuditHeader {
  readonly actor: Pick<Actor, 'person' | 'credential'>;
  /** Such as `case.resolve`. */
  readonly action: string;
  readonly reason?: string;
  readonly actId?: string;
  readonly approver?: string;
}

/** One thing that it was done to. */
export interface AuditRecord {
  /** Such as `case:12`. */
  readonly target?: string;
  /** Puts the row on that order's timeline. */
  readonly orderReference?: string | null;
  readonly detail?: object;
}

export interface AuditView {
  readonly id: string;
  readonly actId: string | null;
  readonly at: Date;
  readonly actor: string;
  readonly credential: string;
  readonly approver: string | null;
  readonly action: string;
  readonly target: string | null;
  readonly order: string | null;
  readonly reason: string | null;
  readonly detail: Record<string, unknown> | null;
}

interface AuditFilter extends PageRequest {
  readonly actor?: string;
  readonly action?: string;
  readonly target?: string;
  readonly order?: string;
  readonly actId?: string;
}

/** Append-only, and written in the transaction of the deed itself. */
@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  async record(tx: Tx, header: AuditHeader, records: readonly AuditRecord[]): Promise<void> {
    const { actor, action, reason, actId, approver } = header;
    await sql(
      tx,
      `INSERT INTO audit_log (actor, credential, action, reason, act_id, approver, target, order_reference, detail)
       SELECT $1, $2, $3, $4, $5, $6, * FROM unnest($7::text[], $8::text[], $9::text[]::jsonb[])`,
      [
        actor.person,
        actor.credential,
        action,
        reason,
        actId,
        approver,
        column.text(records, (record) => record.target),
        column.text(records, (record) => record.orderReference),
        column.text(records, (record) => record.detail && JSON.stringify(record.detail)),
      ],
    );
  }

  /** Newest first. */
  async list({ actor, action, target, order, actId, limit, cursor }: AuditFilter): Promise<Page<AuditView>> {
    const rows = await this.database.query<AuditView>(
      `SELECT id, act_id AS "actId", at, actor, credential, approver, action, target, order_reference AS "order", reason,
              detail
       FROM audit_log
       WHERE ($1::text IS NULL OR actor = $1) AND ($2::text IS NULL OR action = $2) AND ($3::text IS NULL OR target = $3)
         AND ($4::text IS NULL OR order_reference = $4) AND ($5::bigint IS NULL OR act_id = $5)
         AND ($6::bigint IS NULL OR id < $6)
       ORDER BY id DESC LIMIT $7`,
      [actor, action, target, order, actId, ...cursorParts(cursor, 1), limit + 1],
    );
    return pageById(rows, limit);
  }
}
