import { Injectable } from '@nestjs/common';
import { Rows, sql, wakeAfterCommit, type Tx } from '#database';
import type { Hint } from '#kernel';

export const HINT_JOB = 'hints';

export interface ReceivedHint {
  readonly receiptId: string;
  readonly account: string;
  readonly hint: Hint;
}

const HINTS = new Rows<ReceivedHint>([
  ['receipt_id', 'bigint', (row) => row.receiptId],
  ['account', 'text', (row) => row.account],
  ['hint', 'jsonb', (row) => row.hint],
]);

/** Each delivery of a hint leaves a row here, until the reconciler turns it into a query. */
@Injectable()
export class Hints {
  async add(tx: Tx, hints: readonly ReceivedHint[]): Promise<void> {
    if (hints.length === 0) return;
    await sql(tx, `INSERT INTO inbox_hints (${HINTS.names}) ${HINTS.select}`, HINTS.values(hints));
    wakeAfterCommit(tx, HINT_JOB);
  }

  async anyWait(connection: Tx): Promise<boolean> {
    return (await sql(connection, 'SELECT FROM inbox_hints ORDER BY id LIMIT 1')).length > 0;
  }

  /** Removes the oldest. They return if the caller's transaction does not commit. */
  take(tx: Tx, limit: number): Promise<ReceivedHint[]> {
    return sql<ReceivedHint>(
      tx,
      `DELETE FROM inbox_hints WHERE id = ANY (ARRAY(SELECT id FROM inbox_hints ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED))
       RETURNING receipt_id AS "receiptId", account, hint`,
      [limit],
    );
  }
}
