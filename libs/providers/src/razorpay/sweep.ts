import { clock, DAY_SECONDS, type Dated, type ProviderFact } from '#kernel';
import type { Reading } from '../adapter.js';
import type { Permission, Sweep, TimeWindow } from '../api.js';
import {
  list,
  optionalFields,
  readOrReview,
  reference,
  unixSeconds,
  unixTime,
  type Fields,
} from '../support/fields.js';
import type { RazorpayAccount } from './account.js';
import { PAGE_SIZE, RazorpayClient } from './client.js';
import { disputeFacts, payoutFact, refundFact, transferFact } from './movements.js';
import { isCaptured, movesMoney, releaseOf } from './payments.js';
import { LATE_CAPTURE_SECONDS } from './queries.js';
import { saleFacts } from './sale-facts.js';
import { subscriptionFact } from './subscriptions.js';
import { approximately, notedReference } from './values.js';

const RECURRING_CHARGE = 'Recurring Payment via Subscription';

interface Collection {
  readonly name: string;
  /** Lists filter on the time of creation, so each looks back for as long as its objects usually keep changing. */
  readonly lookBackSeconds: number;
  /** For the few that take longer, by the one sweep a day that spans midnight in UTC. */
  readonly dailyLookBackSeconds?: number;
  readonly filter?: Readonly<Record<string, string>>;
  /** Set if a refusal of this list does not hold up the others: what is lost without it. */
  readonly optional?: Required<Permission>;
  read(object: Fields, seen: Dated, window: TimeWindow): Reading;
}

const reading = (...facts: ProviderFact[]): Reading => ({ outcome: 'read', facts });

/** Refunds come before payments, so that an order already refunded is never sent for fulfilment. */
function collectionsOf(account: RazorpayAccount): Collection[] {
  const collections: Collection[] = [
    { name: 'refunds', lookBackSeconds: 10 * DAY_SECONDS, read: (refund, seen) => reading(refundFact(refund, seen)) },
    {
      name: 'orders',
      lookBackSeconds: LATE_CAPTURE_SECONDS,
      filter: { 'expand[]': 'payments' },
      read: (order) => readOrder(order, account),
    },
    {
      name: 'payments',
      lookBackSeconds: LATE_CAPTURE_SECONDS,
      // A debit on a mandate takes working days.
      dailyLookBackSeconds: 14 * DAY_SECONDS,
      read: (payment, seen, window) => readPayment(payment, account, seen, window),
    },
    {
      name: 'disputes',
      optional: { name: 'Disputes', onlyFor: 'finding a dispute whose webhooks were lost' },
      lookBackSeconds: 180 * DAY_SECONDS,
      read: (dispute, seen) => reading(...disputeFacts(dispute, account, seen)),
    },
    {
      name: 'settlements',
      lookBackSeconds: 3 * DAY_SECONDS,
      read: (settlement, seen) => reading(payoutFact(settlement, account, seen)),
    },
    {
      name: 'subscriptions',
      optional: { name: 'Subscriptions', onlyFor: 'selling subscriptions' },
      lookBackSeconds: 3 * DAY_SECONDS,
      read: (subscription, _seen, window) => readSubscription(subscription, account, window),
    },
  ];
  if (account.payoutAccountNumber === undefined) return collections;
  const payouts: Collection = {
    name: 'payouts',
    lookBackSeconds: 7 * DAY_SECONDS,
    filter: { account_number: account.payoutAccountNumber },
    read: (payout, seen) => reading(transferFact(payout, seen)),
  };
  return [...collections, payouts];
}

/** The payments have a list of their own, and are here only to be compared with the order. */
function readOrder(order: Fields, account: RazorpayAccount): Reading {
  if (order.status === 'created') return { outcome: 'ignored' };
  const facts = saleFacts({ order, payments: list(optionalFields(order.payments).items) }, account);
  return reading(...facts.filter((fact) => fact.kind !== 'payment' || fact.surchargeMinor !== undefined));
}

/**
 * The list shows neither the virtual account that a bank transfer was paid into nor an invoice's tax, but a query
 * finds them. A subscription's charge is asked about anyway, if no event has told whose it is.
 */
function readPayment(payment: Fields, account: RazorpayAccount, seen: Dated, window: TimeWindow): Reading {
  if (!movesMoney(payment)) return { outcome: 'ignored' };
  const facts = [...saleFacts({ payments: [payment] }, account), ...releaseOf(payment, seen)];
  const isUntraced = payment.method === 'bank_transfer' && !payment.order_id && !notedReference(payment, account);
  const isInvoiced = Boolean(payment.invoice_id) && isCaptured(payment) && payment.description !== RECURRING_CHARGE;
  if (!(isUntraced || isInvoiced) || !isNew(payment, window)) return reading(...facts);
  return { outcome: 'read', facts, hints: [{ target: { kind: 'payment', id: reference(payment.id) } }] };
}

/**
 * A trial has no payment to find it by, and only a query tells it from an upfront amount. Once an order is known to
 * have the subscription, that order's own checks ask too.
 */
function readSubscription(subscription: Fields, account: RazorpayAccount, window: TimeWindow): Reading {
  if (subscription.status !== 'authenticated') return { outcome: 'ignored' };
  const fact = subscriptionFact(subscription, 'open', account);
  if (!isNew(subscription, window)) return reading(fact);
  return { outcome: 'read', facts: [fact], hints: [{ target: { kind: 'checkout', id: fact.checkoutId } }] };
}

/** One from before the window was asked about by an earlier sweep. */
function isNew(object: Fields, window: TimeWindow): boolean {
  return unixSeconds(unixTime(object.created_at)) >= unixSeconds(window.from);
}

function lookBackOf({ lookBackSeconds, dailyLookBackSeconds }: Collection, { from, to }: TimeWindow): number {
  const spansMidnight = Math.floor(unixSeconds(from) / DAY_SECONDS) !== Math.floor(unixSeconds(to) / DAY_SECONDS);
  return (spansMidnight && dailyLookBackSeconds) || lookBackSeconds;
}

/** The lists that a sweep would go on without. */
export async function refusedLists(client: RazorpayClient, account: RazorpayAccount): Promise<Permission[]> {
  const refused: Permission[] = [];
  for (const { name, optional } of collectionsOf(account)) {
    if (optional && !(await client.find([name], { count: 1 }, true))) refused.push(optional);
  }
  return refused;
}

/** A cursor is a collection's place in the order above, and an offset in it. */
export function listSweep(account: RazorpayAccount): Sweep {
  const collections = collectionsOf(account);
  return {
    lagSeconds: 60,
    async list(window, cursor, gate) {
      const [index = 0, skip = 0] = cursor?.split(':').map(Number) ?? [];
      const collection = collections[index];
      if (collection === undefined) return { items: [] };
      const start = unixSeconds(window.from);
      const earliest = window.booksFrom ? Math.min(start, unixSeconds(window.booksFrom)) : 0;
      const from = Math.max(start - lookBackOf(collection, window), earliest);
      const to = unixSeconds(window.to);
      const query = { ...collection.filter, from, to, count: PAGE_SIZE, skip };
      const client = new RazorpayClient(account, gate);
      const objects = await client.items([collection.name], query, collection.optional !== undefined);
      const seen = approximately(clock.now());
      const items = objects.map((object) => ({
        id: [object.id, object.phase, object.status].filter(Boolean).join(':'),
        reading: readOrReview(() => collection.read(object, seen, window)),
      }));
      if (objects.length >= PAGE_SIZE) return { items, nextCursor: `${index}:${skip + objects.length}` };
      return { items, nextCursor: index + 1 < collections.length ? `${index + 1}:0` : undefined };
    },
  };
}
