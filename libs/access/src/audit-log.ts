import { Injectable } from '@nestjs/common';
import { ILike, type FindOperator } from 'typeorm';
import { Database, Rows, sql, type Tx } from '#database';
import type { ListQuery, Page } from '#kernel';
import type { AuditActor } from './actor.js';
import { AuditEntry } from './audit-entry.entity.js';

/** Who did something, and why. */
export interface AuditHeader {
  readonly actor: AuditActor;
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

type TextField = 'actor' | 'action' | 'target' | 'order';
type AuditFilter = ListQuery<AuditEntry, TextField | 'actId'>;

/** Part of a name is enough, but not part of a number: case:1 is not case:12, nor A-1 the order A-10. */
function patternFor(field: TextField, typed: string): string {
  const text = typed.trim().replaceAll(/[\\%_]/g, '\\$&');
  if (field === 'order') return text;
  const words = text.replaceAll(/\s+/g, '_');
  return field === 'target' && /[: ]\d+$/.test(text) ? words : `%${words}%`;
}

const RECORDS = new Rows<AuditRecord>([
  ['target', 'text', (record) => record.target],
  ['order_reference', 'text', (record) => record.orderReference],
  ['detail', 'jsonb', (record) => record.detail],
]);

/** Append-only, and written in the same transaction as the change that it records. */
@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  async record(tx: Tx, header: AuditHeader, records: readonly AuditRecord[]): Promise<void> {
    const { actor, action, reason, actId, approver } = header;
    await sql(
      tx,
      `INSERT INTO audit_log (actor, credential, action, reason, act_id, approver, ${RECORDS.names})
       SELECT $1, $2, $3, $4, $5, $6, * FROM (${RECORDS.selectFrom(7)}) r`,
      [actor.person, actor.credential, action, reason, actId, approver, ...RECORDS.values(records)],
    );
  }

  recordForUser(tx: Tx, actor: AuditActor, action: string, name: string, detail?: object): Promise<void> {
    return this.record(tx, { actor, action }, [{ target: `user:${name}`, detail }]);
  }

  /** Newest first. */
  async list({ actor, action, target, order, actId, ...page }: AuditFilter): Promise<Page<AuditEntry>> {
    return this.database.page(AuditEntry, 'DESC', page, {
      actor: await this.matching('actor', actor),
      action: await this.matching('action', action),
      target: await this.matching('target', target),
      order: await this.matching('order', order),
      actId,
    });
  }

  /** A value that the log holds finds only itself. Any other is taken as typed loosely. */
  private async matching(field: TextField, typed?: string): Promise<string | FindOperator<string> | undefined> {
    if (typed === undefined) return undefined;
    const isExact = await this.database.read((connection) => connection.existsBy(AuditEntry, { [field]: typed }));
    return isExact ? typed : ILike(patternFor(field, typed));
  }
}
