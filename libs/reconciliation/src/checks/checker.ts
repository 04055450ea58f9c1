import { Injectable } from '@nestjs/common';
import { Settings, type ReconciliationConfig } from '#config';
import { Database } from '#database';
import { clock, DAY_SECONDS } from '#kernel';
import { ORDER_SUBJECT, OrderBooks, REFUND_SUBJECT, Watchlist, type InquiryFact } from '#orders-domain';
import type { Priority } from '#providers';
import { Cases, type NewCase } from '#review';
import { ProviderQueries, type QueryResult } from '../provider-queries.js';
import type { Check, Purpose } from './check-store.js';
import { confirms } from './hint-checks.js';
import { OrderInquiry } from './order-inquiry.js';
import { backoffSeconds, decideNextStep, needsWatching, type InquiryResult } from './order-next-step.js';

const HINT_RETRY_SECONDS = [1, 2, 5, 15, 60, 300, 900, 3600, 4 * 3600];
const PAYMENT_ATTEMPTS = 4;
/** An order that waits for a statement is looked at often, so that it expires soon after one comes. */
const STATEMENT_BACKOFFS = 2;
const LONGEST_REVISIT_GAP_SECONDS = 14 * DAY_SECONDS;
const PRIORITIES: Partial<Record<Purpose, Priority>> = { hint: 'customer', paid: 'sweep' };

const UNRESOLVED_REASONS: Readonly<Partial<Record<InquiryResult, string>>> = {
  in_progress: 'The provider still calls its payment unfinished, long after it should have ended.',
  captured: 'The provider reports a payment for it, but that payment does not count for this order.',
  inconclusive: 'The provider cannot find it, or gives no answer that we can use.',
  unstarted: 'One provider cannot find it, and a payment at another has not ended.',
  no_status_api: 'No result has come, and the provider cannot be asked.',
};

type Ask = () => Promise<QueryResult | undefined>;

/** Runs one check. It returns the seconds until the next, or nothing when there is no more to ask. */
@Injectable()
export class Checker {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly watchlist: Watchlist,
    private readonly queries: ProviderQueries,
    private readonly inquiry: OrderInquiry,
    private readonly books: OrderBooks,
    private readonly cases: Cases,
  ) {}

  /** `unanswerable` skips the asking, for an item on which the provider fails each time. */
  run(check: Check, unanswerable: boolean): Promise<number | undefined> {
    const { account, target, purpose } = check;
    const ask: Ask = async () =>
      unanswerable
        ? undefined
        : this.queries.ask({ account, target, purpose, priority: PRIORITIES[purpose] ?? 'check' });
    switch (purpose) {
      case 'hint':
        return this.hint(check, ask);
      case 'order':
        return this.order(check, unanswerable);
      case 'refund':
        return this.refund(check, ask);
      case 'paid':
        return this.revisit(check, ask);
      case 'parked':
      case 'conflict':
        return this.payment(check, ask);
    }
  }

  private get config(): ReconciliationConfig {
    return this.settings.current.reconciliation;
  }

  /** A hint that is never confirmed is dropped: anyone could have sent it, and the order's own check goes on. */
  private async hint({ expects, attempts }: Check, ask: Ask): Promise<number | undefined> {
    const facts = (await ask())?.facts ?? [];
    return facts.length > 0 && expects.every((expected) => confirms(facts, expected))
      ? undefined
      : HINT_RETRY_SECONDS[attempts];
  }

  private async order(check: Check, unanswerable: boolean): Promise<number | undefined> {
    const { target, attempts } = check;
    const before = await this.inquiry.load(target.id);
    if (!before || !needsWatching(before)) return undefined;
    const { registeredAt, createdAt } = before.order.terms;
    const since = registeredAt && before.round === 0 ? createdAt : check.since;
    const askedAt = clock.now();
    const result = unanswerable ? 'inconclusive' : await this.inquiry.ask(before, 'check');
    const next = decideNextStep(
      (await this.inquiry.load(target.id))!,
      result,
      { since, attempts, askedAt },
      this.config,
    );
    if (typeof next === 'object') return next.againInSeconds;
    if (next === 'expire' && !(await this.inquiry.expire(before)))
      return backoffSeconds(Math.min(attempts, STATEMENT_BACKOFFS), this.config);
    if (next === 'unresolved') {
      const { reference, account, amount } = before.order.terms;
      const summary = `The order is still not settled. ${UNRESOLVED_REASONS[result]}`;
      const evidence = { target, news: result, checks: attempts + 1 };
      const subject = ORDER_SUBJECT.of({ reference });
      await this.openCase({ subject, account, orderReference: reference, amount, summary, evidence });
      // It may have been paid just before the case was there to be closed.
      const after = (await this.inquiry.load(reference))!;
      if (!needsWatching(after)) await this.database.batchTransaction((tx) => this.cases.close(tx, [subject]));
    }
    return undefined;
  }

  private async refund({ account, target, since, attempts }: Check, ask: Ask): Promise<number | undefined> {
    const isPending = (): Promise<boolean> =>
      this.database.batchTransaction((tx) => this.watchlist.isRefundPending(tx, account, target.id));
    if (!(await isPending())) return undefined;
    await ask();
    if (!(await isPending())) return undefined;
    if (clock.nowMs() - since.getTime() < this.config.inProgressLimitSeconds * 1000)
      return backoffSeconds(attempts, this.config);
    const paymentId = target.paymentId!;
    const { order } = await this.database.batchTransaction((tx) => this.watchlist.payment(tx, account, paymentId));
    await this.openCase({
      subject: REFUND_SUBJECT.of({ account, refundId: target.id }),
      account,
      paymentId,
      orderReference: order,
      summary: `The refund ${target.id} is still pending, long after it should have ended.`,
      evidence: { target },
    });
    return undefined;
  }

  /** Queries a paid payment at growing intervals, where no list would show a refund whose webhook was lost. */
  private async revisit({ account, since, attempts }: Check, ask: Ask): Promise<number | undefined> {
    const days = this.queries.statusApi(account)?.revisitDays;
    if (days === undefined) return undefined;
    await ask();
    const secondsLeft = days * DAY_SECONDS - (clock.nowMs() - since.getTime()) / 1000;
    const gapSeconds = Math.min(this.config.stuckAfterSeconds * 3 ** (attempts + 1), LONGEST_REVISIT_GAP_SECONDS);
    return secondsLeft > 0 ? Math.min(gapSeconds, secondsLeft) : undefined;
  }

  /** For a payment that an event names but we lack (`parked`), or whose events disagree (`conflict`). */
  private async payment({ account, target, purpose, attempts }: Check, ask: Ask): Promise<number | undefined> {
    const isUnresolved = async (): Promise<boolean> => {
      const { parked, conflicting } = await this.database.batchTransaction((tx) =>
        this.watchlist.payment(tx, account, target.id),
      );
      return purpose === 'parked' ? parked : conflicting;
    };
    if (!(await isUnresolved())) return undefined;
    const reply = await ask();
    const facts = reply?.facts ?? [];
    if (!(await isUnresolved())) return undefined;
    const states = facts.flatMap((fact) => (fact.kind === 'payment' && fact.paymentId === target.id ? fact.state : []));
    // A missing payment may yet come by webhook. A conflict that cannot be asked about will stay one.
    const answered = purpose === 'conflict' && (states.length > 0 || !reply);
    if (answered && states.includes('captured') && !states.includes('cancelled')) {
      await this.conclude(account, target.id, 'confirmed');
      if (!(await isUnresolved())) return undefined;
    }
    if (!answered && attempts + 1 < PAYMENT_ATTEMPTS) return backoffSeconds(attempts, this.config);
    await this.conclude(account, target.id, 'exhausted');
    return undefined;
  }

  private async conclude(account: string, paymentId: string, state: InquiryFact['state']): Promise<void> {
    await this.database.batchTransaction((tx) =>
      this.books.applyFacts(tx, [{ account, fact: { kind: 'inquiry', paymentId, state }, source: { kind: 'query' } }]),
    );
  }

  private openCase(unresolved: Omit<NewCase, 'kind'>): Promise<void> {
    return this.database.batchTransaction((tx) => this.cases.open(tx, [{ ...unresolved, kind: 'unresolved_order' }]));
  }
}
