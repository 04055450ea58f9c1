import { Injectable } from '@nestjs/common';
import type { Tx } from '#database';
import { REDELIVERY_SUBJECT } from '#inbox';
import type { QueryTarget } from '#kernel';
import { ORDER_SUBJECT, REFUND_SUBJECT, type PAYMENT_SUBJECT } from '#orders-domain';
import { ReceiptTargets } from '#processing';
import { defineCaseKinds, type CaseAbout, type StoredCase } from '#review';
import { CaseHandlers, type CaseHandler } from '#review/api';
import { QUERY_SUBJECT } from '../case-subjects.js';
import { Reconciler } from '../reconciler.js';

const SUBJECTS = [ORDER_SUBJECT, QUERY_SUBJECT, REFUND_SUBJECT, REDELIVERY_SUBJECT];

/** A payment's own handler passes its rechecks on. */
type Subject = (typeof SUBJECTS)[number] | typeof PAYMENT_SUBJECT;

/** What the reconciler was asking about when it opened the case, if it did. */
export function targetOf({ evidence }: StoredCase): QueryTarget | undefined {
  return evidence.target as QueryTarget | undefined;
}

/** A payment's checkout is queried too, since a lost event about it may explain the payment. */
function targetsOf(item: StoredCase): QueryTarget[] {
  const target = targetOf(item);
  return target ? [target] : (['payment', 'origin'] as const).map((kind) => ({ kind, id: item.paymentId! }));
}

const KINDS = defineCaseKinds({
  unresolved_order: {
    advice: "Look the order up in the provider's dashboard, then recheck it, or cancel it if it was never paid.",
  },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}

/** Rechecks by asking the provider, once the act has committed. The case stays open until an answer removes its cause. */
@Injectable()
export class RecheckByQuery implements CaseHandler<Subject> {
  constructor(
    handlers: CaseHandlers,
    private readonly reconciler: Reconciler,
    private readonly receiptTargets: ReceiptTargets,
  ) {
    handlers.register(SUBJECTS, this);
  }

  async recheck(tx: Tx, cases: readonly CaseAbout<Subject>[]): Promise<void> {
    const mentioned = await this.receiptTargets.of(
      tx,
      cases.flatMap(({ account, subject }) =>
        subject.type === 'redelivery' ? { account: account!, receiptId: subject.receiptId } : [],
      ),
    );
    const queries = cases.flatMap((item) => {
      const targets = item.subject.type === 'redelivery' ? mentioned.get(item.subject.receiptId)! : targetsOf(item);
      return targets.map((target) => ({ account: item.account!, target }));
    });
    await this.reconciler.askSoon(tx, queries);
  }
}
