import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Installation, together, type Tx } from '#database';
import { clock, flatMap, type AliasFact, type EncodedSubject } from '#kernel';
import { Ledger } from '#ledger';
import { Outbox } from '#outbox';
import { Cases } from '#review';
import type { Admission } from './fact-admitter.js';
import { Disputes } from './disputes.js';
import { FactBatch, subjectsIn } from './fact-batch.js';
import type { SourcedFact } from './facts.js';
import { isAwaitingPayment, type Order } from './order.js';
import { ORDER_SUBJECT, PAYMENT_SUBJECT, REFUND_SUBJECT } from './rules/cases.js';
import type { Changes } from './rules/decide.js';
import { erasedIn, isErased } from './rules/erased.js';
import type { AccountPolicy } from './rules/linked-orders.js';
import { CustomerStore } from './store/customer-store.js';
import { FactStore, type Subject } from './store/fact-store.js';
import { FollowUps, type FollowUp } from './store/follow-ups.js';
import { LinkedOrdersLoader } from './store/linked-orders-loader.js';
import { NoChangeLog } from './store/no-change-log.js';
import { OrderStore } from './store/order-store.js';
import { PaymentStore } from './store/payment-store.js';

interface Applied {
  /** One for each fact, in order. Only the shop's and people's facts can be refused; the rest of the batch goes on. */
  readonly admissions: readonly Admission[];
  /** Every order that the facts bear on, as it now stands. */
  readonly orders: ReadonlyMap<string, Order>;
  /** The `subjectKey` of each linked payment and checkout whose customer has been erased. */
  readonly erased: ReadonlySet<string>;
  /** Those of them that these facts joined to an erased order. */
  readonly newlyErased: readonly Subject[];
}

/** For what a bank account does not set, and for an account that has left the config. */
const CAUTIOUS = {
  underpayment: 'review',
  overpayment: 'review',
  checkoutTotals: 'review',
  unknownOrders: 'review',
} as const;

/** The guarded command: the only way in which an order or its money changes. */
@Injectable()
export class OrderBooks {
  constructor(
    private readonly settings: Settings,
    private readonly installation: Installation,
    private readonly loader: LinkedOrdersLoader,
    private readonly facts: FactStore,
    private readonly noChangeLog: NoChangeLog,
    private readonly orders: OrderStore,
    private readonly payments: PaymentStore,
    private readonly disputes: Disputes,
    private readonly customers: CustomerStore,
    private readonly followUps: FollowUps,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
    private readonly cases: Cases,
  ) {}

  /**
   * Stores the facts, decides each affected order once, and writes the difference, all in the caller's transaction.
   *
   * The server has room for only some thousands of locks on names. A transaction that changes more orders than that
   * gives `storedOrders`, which must be all that the facts bear on, and their rows are locked instead. Only bank
   * matching may do so, as other writers look for row locks only on orders that involve a bank account.
   */
  async applyFacts(tx: Tx, batch: readonly SourcedFact[], storedOrders?: readonly string[]): Promise<Applied> {
    if (storedOrders) await this.orders.lockRows(tx, storedOrders);
    const aliases = batch.filter((sourced): sourced is SourcedFact<AliasFact> => sourced.fact.kind === 'alias');
    const incoming = batch.filter(({ fact }) => fact.kind !== 'alias');
    const loaded =
      incoming.length > 0 ? await this.loader.lockAndLoad(tx, incoming, !storedOrders) : { orders: [], facts: [] };

    const subjects = subjectsIn(loaded.facts, () => true);
    const [customers, pinnedPolicies] = await together([
      this.customers.load(tx, subjects),
      this.payments.pinnedPolicies(tx, subjects),
    ]);

    const now = batch[0]?.source.at ?? clock.now();
    const factBatch = new FactBatch(loaded, incoming, { policyOf: this.policyOf, now, customers }, pinnedPolicies);
    const { admitter, storedPayments } = factBatch;
    const [movements, dayOf] = await together([
      this.ledger.bookedForPayments(tx, storedPayments),
      storedPayments.length > 0 ? this.ledger.openDayOf(tx) : this.ledger.dayOf,
    ]);
    const changes = factBatch.decide(movements.values(), dayOf);

    const { orders, entries } = changes;
    const changedCustomers = [...admitter.changedCustomers.values()];
    const caseSubjects = [
      ...storedPayments.map(({ account, id }) => PAYMENT_SUBJECT.of({ account, paymentId: id })),
      ...this.endedOrders(orders, now),
      ...endedRefunds(admitter.added),
    ];
    await together([
      this.orders.save(tx, orders),
      this.facts.add(tx, admitter.added, now),
      this.noChangeLog.add(tx, admitter.noChanges),
      this.customers.save(tx, changedCustomers),
      this.facts.addAliases(tx, aliases),
      this.followUps.add(tx, [...admitter.followUps, ...followUpsFor(changes)]),
      this.payments.replace(tx, storedPayments, changes.payments),
      this.disputes.save(tx, changes.payments),
      this.ledger.post(tx, entries),
      this.outbox.publish(tx, changes.events),
      this.cases.sync(tx, caseSubjects, changes.cases),
    ]);
    return {
      admissions: batch.map((sourced) => admitter.admissions.get(sourced) ?? 'known'),
      orders: new Map([...loaded.orders, ...orders].map((order) => [order.terms.reference, order])),
      erased: erasedIn(customers),
      newlyErased: changedCustomers.filter(({ customer }) => isErased(customer)),
    };
  }

  /** Orders whose `unresolved_order` case may close. Only an old order can have one, which spares most a look-up. */
  private endedOrders(orders: readonly Order[], now: Date): EncodedSubject[] {
    const stuckIfBefore = now.getTime() - this.settings.current.reconciliation.stuckAfterSeconds * 1000;
    return orders
      .filter(({ terms, state }) => terms.createdAt.getTime() <= stuckIfBefore && !isAwaitingPayment(state))
      .map(({ terms }) => ORDER_SUBJECT.of(terms));
  }

  private readonly policyOf = (account: string): AccountPolicy => {
    const { underpayment, overpayment, checkoutTotals, unknownOrders } = this.settings.account(account) ?? {
      ...CAUTIOUS,
      ...this.settings.bankAccount(account),
    };
    const booksFrom = this.installation.booksFrom(account);
    return { underpayment, overpayment, checkoutTotals, unknownOrders, booksFrom };
  };
}

function endedRefunds(added: readonly SourcedFact[]): EncodedSubject[] {
  return flatMap(added, ({ account, fact }) =>
    fact.kind === 'refund' && fact.state !== 'pending' ? [REFUND_SUBJECT.of({ account, refundId: fact.refundId })] : [],
  );
}

function followUpsFor({ payments, resumed, atBanks }: Changes): FollowUp[] {
  const followUps = atBanks.map((order): FollowUp => ({ kind: 'bank', ...order }));
  for (const { account, id: reference, waitingFor, conflicting } of payments) {
    if (conflicting) followUps.push({ kind: 'conflict', account, reference });
    if (waitingFor === 'payment') followUps.push({ kind: 'parked', account, reference });
    if (waitingFor === 'checkout') followUps.push({ kind: 'origin', account, reference });
  }
  for (const { terms } of resumed)
    followUps.push({ kind: 'order', account: terms.account, reference: terms.reference });
  return followUps;
}
