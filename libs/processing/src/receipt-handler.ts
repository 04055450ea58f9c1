import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { together, type Tx } from '#database';
import { Hints, RECEIPT_SUBJECT, type LeasedReceipt, type Completion, type ReceivedHint } from '#inbox';
import { isAboutPayment, isCustomerPaymentFact, type ProviderFact, type RoutedFact, type Source } from '#kernel';
import { subjectOf, type NamingWebhook } from '#orders-domain';
import { Outbox, type NewEvent } from '#outbox';
import { isForwarded, ProviderAccounts, type Reading } from '#providers';
import { Cases, type NewCase } from '#review';
import { FactRouter } from './fact-router.js';
import { providerEvent } from './provider-event.js';
import { ReceiptEraser } from './receipt-eraser.js';

/** Does what each receipt says. The caller records the completions in the same transaction. */
@Injectable()
export class ReceiptHandler {
  constructor(
    private readonly settings: Settings,
    private readonly outbox: Outbox,
    private readonly accounts: ProviderAccounts,
    private readonly router: FactRouter,
    private readonly hints: Hints,
    private readonly cases: Cases,
    private readonly eraser: ReceiptEraser,
  ) {}

  async handle(tx: Tx, receipts: readonly LeasedReceipt[], sourceKind: 'webhook' | 'replay'): Promise<Completion[]> {
    const facts: RoutedFact[] = [];
    const uncited: RoutedFact[] = [];
    const hints: ReceivedHint[] = [];
    const cases: NewCase[] = [];
    const forwarded: NewEvent[] = [];
    const forwards = sourceKind === 'webhook' && this.outbox.isWanted('provider.event');
    const completions = receipts.map((receipt): Completion => {
      const { account, receiptId } = receipt;
      const reading = this.read(receipt);
      if (forwards && isForwarded(reading))
        forwarded.push(providerEvent(receipt, this.settings.account(account)!.provider));
      if (reading.outcome === 'ignored') return { receipt, outcome: 'ignored' };
      if (reading.outcome !== 'read') {
        cases.push(reviewCase(receipt, reading.reason, reading.orderReference));
        return { receipt, outcome: 'needs_review', failureReason: reading.reason };
      }
      const source: Source = { kind: sourceKind, id: receiptId };
      for (const fact of reading.facts) facts.push({ account, fact, source });
      for (const hint of reading.hints ?? []) hints.push({ account, receiptId, hint });
      if (reading.facts.length === 0) return { receipt, outcome: reading.hints?.length ? 'hinted' : 'ignored' };
      const leavesNoTrace = !reading.facts.some(citesItsSource);
      if (leavesNoTrace) for (const fact of reading.facts) uncited.push({ account, fact, source });
      return { receipt, outcome: 'applied', leavesNoTrace };
    });
    const { erased } = await this.router.apply(tx, facts);
    await together([this.hints.add(tx, hints), this.cases.open(tx, cases), this.outbox.publish(tx, forwarded)]);
    await this.eraser.keepErasable(tx, paymentsNamedBy(uncited));
    if (erased.size > 0) await this.eraser.eraseAbout(tx, erased, paymentsNamedBy(facts));
    return completions;
  }

  /** For a receipt that has failed too often. */
  async giveUp(tx: Tx, receipts: readonly LeasedReceipt[], failureReason: string): Promise<Completion[]> {
    await this.cases.open(
      tx,
      receipts.map((receipt) => reviewCase(receipt, failureReason)),
    );
    return receipts.map((receipt) => ({ receipt, outcome: 'needs_review', failureReason }));
  }

  private read({ account, reading, payload }: LeasedReceipt): Reading {
    if (reading) return reading as Reading;
    const adapter = this.accounts.adapter(account);
    if (!adapter) throw new Error(`the account ${account} is not in this process's config`);
    return adapter.read(payload!);
  }
}

function paymentsNamedBy(facts: readonly RoutedFact[]): NamingWebhook[] {
  return facts
    .filter(isAboutPayment)
    .map(({ account, fact, source }) => ({ account, subject: subjectOf(fact)!, source }));
}

function citesItsSource(fact: ProviderFact): boolean {
  return isCustomerPaymentFact(fact) && fact.kind !== 'alias';
}

function reviewCase(
  { receiptId, account, eventId, type }: LeasedReceipt,
  reason: string,
  orderReference?: string,
): NewCase {
  const foreign = reason === 'environment_mismatch' || reason === 'merchant_mismatch';
  return {
    subject: RECEIPT_SUBJECT.of({ receiptId }),
    kind: foreign ? 'environment_mismatch' : 'processing_failed',
    account,
    orderReference,
    summary: foreign
      ? `The event ${eventId} is authentic, but meant for another ${reason.split('_')[0]}. Nothing was booked.`
      : `The event ${eventId} (${type}) could not be applied: ${reason.replaceAll('_', ' ')}. Nothing was booked.`,
    evidence: { receiptId, eventId, type, reason },
  };
}
