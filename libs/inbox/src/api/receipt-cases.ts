import { Injectable } from '@nestjs/common';
import { AuditLog } from '#access';
import type { Act } from '#acts';
import type { Tx } from '#database';
import { defineCaseKinds, type CaseAbout } from '#review';
import { CaseHandlers, refusalsAmong, type CaseHandler, type Refusals } from '#review/api';
import { RECEIPT_SUBJECT } from '../receipt.js';
import { StoredReceipts } from '../stored-receipts.js';
import { Replay } from './replay.js';

type ReceiptCase = CaseAbout<typeof RECEIPT_SUBJECT>;

const KINDS = defineCaseKinds({
  environment_mismatch: {
    advice: "Correct the webhook endpoint or secret in the provider's dashboard, then dismiss this.",
  },
  payload_conflict: {
    advice: "Compare the copies with the provider's dashboard. Only the first was applied; recheck asks the provider.",
  },
  processing_failed: {
    advice: 'Read the payload. Replay it once the cause is fixed, or dismiss it if it moves no money.',
  },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}

@Injectable()
export class ReceiptCases implements CaseHandler<typeof RECEIPT_SUBJECT> {
  constructor(
    handlers: CaseHandlers,
    private readonly replay: Replay,
    private readonly receipts: StoredReceipts,
    private readonly audit: AuditLog,
  ) {
    handlers.register([RECEIPT_SUBJECT], this);
  }

  async recheck(tx: Tx, cases: readonly ReceiptCase[], { id: actId, actor, reason }: Act): Promise<Refusals> {
    const ids = receiptIds(cases);
    const { result, records } = await this.replay.run(tx, { ids: [...new Set(ids)] }, { actor });
    await this.audit.record(tx, { actor, action: this.replay.name, reason, actId }, records!);
    return refusalsAmong(cases, ids, result.data);
  }

  async dismissed(tx: Tx, cases: readonly ReceiptCase[]): Promise<void> {
    await this.receipts.changeOutcome(tx, receiptIds(cases), 'needs_review', 'dismissed');
  }

  restored(tx: Tx, restored: ReceiptCase): Promise<void> {
    return this.receipts.changeOutcome(tx, receiptIds([restored]), 'dismissed', 'needs_review');
  }
}

function receiptIds(cases: readonly ReceiptCase[]): string[] {
  return cases.map(({ subject }) => subject.receiptId);
}
