import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, Job, type Tx } from '#database';
import { FollowUps, Watchlist, type FollowUp } from '#orders-domain';
import { CheckStore, type NewCheck } from './check-store.js';
import { CheckoutWaits, checkoutWaitSeconds } from './checkout-waits.js';

const BATCH_SIZE = 1000;
/** An event that overtook its payment, or two that disagree, rarely sort themselves out after this long. */
const OUT_OF_ORDER_SECONDS = 30;
const TARGET_KINDS = {
  order: 'order',
  refund: 'refund',
  parked: 'payment',
  conflict: 'payment',
  paid: 'payment',
} as const;

/** Turns follow-ups that have waited too long into checks. */
@Injectable()
export class FollowUpFeeder extends Job {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly followUps: FollowUps,
    private readonly watchlist: Watchlist,
    private readonly checkoutWaits: CheckoutWaits,
    private readonly store: CheckStore,
  ) {
    super('follow-ups', 1000);
  }

  protected step(): Promise<boolean> {
    return this.database.batchTransaction((tx) => this.feed(tx));
  }

  private async feed(tx: Tx): Promise<boolean> {
    const { stuckAfterSeconds } = this.settings.current.reconciliation;
    const outOfOrderSeconds = Math.min(stuckAfterSeconds, OUT_OF_ORDER_SECONDS);
    const waitSeconds: Record<Exclude<FollowUp['kind'], 'bank'>, number> = {
      order: stuckAfterSeconds,
      refund: stuckAfterSeconds,
      parked: outOfOrderSeconds,
      conflict: outOfOrderSeconds,
      paid: stuckAfterSeconds,
      ...checkoutWaitSeconds(this.settings.current.reconciliation),
    };
    const taken = await this.followUps.take(tx, waitSeconds, BATCH_SIZE);
    if (taken.length === 0) return false;
    // Most orders were paid long ago. The rest get one check each, whatever accounts their attempts use.
    const orders = taken.filter(({ kind }) => kind === 'order').map(({ reference }) => reference);
    const unpaid = await this.watchlist.accountsOfUnpaid(tx, orders);
    const checks = taken.flatMap(({ kind, reference, paymentId, since, ...followUp }): NewCheck[] => {
      if (kind === 'origin' || kind === 'deferred') return [];
      const account = kind === 'order' ? unpaid.get(reference) : followUp.account;
      const target = { kind: TARGET_KINDS[kind], id: reference, paymentId };
      const dueAt = new Date(since.getTime() + waitSeconds[kind] * 1000);
      return account === undefined ? [] : [{ account, purpose: kind, target, since, dueAt, expects: [] }];
    });
    checks.push(...(await this.checkoutWaits.advance(tx, taken)));
    await this.store.request(tx, checks);
    return taken.length >= BATCH_SIZE;
  }
}
