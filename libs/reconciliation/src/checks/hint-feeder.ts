import { Injectable } from '@nestjs/common';
import { Database, Job } from '#database';
import { HINT_JOB, Hints } from '#inbox';
import { ReceiptEraser } from '#processing';
import { CheckStore } from './check-store.js';
import { checkForHint } from './hint-checks.js';

const BATCH_SIZE = 1000;

/** Turns webhooks that cannot be believed as they are into checks. */
@Injectable()
export class HintFeeder extends Job {
  constructor(
    private readonly database: Database,
    private readonly hints: Hints,
    private readonly store: CheckStore,
    private readonly eraser: ReceiptEraser,
  ) {
    super(HINT_JOB, 500);
  }

  protected async step(): Promise<boolean> {
    if (!(await this.database.read((connection) => this.hints.anyWait(connection)))) return false;
    return this.database.batchTransaction(async (tx) => {
      const hints = await this.hints.take(tx, BATCH_SIZE);
      await this.eraser.keepErasable(
        tx,
        hints.map(({ account, receiptId, hint: { target } }) => ({
          account,
          subject: target.paymentId ?? target.id,
          namesOrder: target.kind === 'order' && target.paymentId === undefined,
          source: { kind: 'webhook', id: receiptId },
        })),
      );
      const checks = hints.map(({ account, hint }) => checkForHint(account, hint));
      await this.store.request(tx, checks);
      return hints.length === BATCH_SIZE;
    });
  }
}
