import { flatMap, type PaymentState } from '#kernel';
import type { Booked, NewEntry } from '#ledger';
import type { NewEvent } from '#outbox';
import type { NewCase } from '#review';
import { paymentsOf, type Order } from '../order.js';
import { assess, type Standing } from './assess.js';
import { casesFor } from './cases.js';
import type { Dossier, PolicyOf } from './dossier.js';
import { entriesFor, type Occasion } from './entries.js';
import { announcedJson, eventsFor } from './events.js';
import { awaitsProvider, nextState, paymentView } from './order-state.js';

export interface PaymentSummary {
  readonly account: string;
  readonly id: string;
  readonly orderReference?: string;
  readonly state: PaymentState;
  readonly currency: string;
  /** Surcharge included: what the provider collected. */
  readonly capturedMinor: bigint;
  readonly capturedAt?: Date;
  readonly suspenseMinor: bigint;
  /** Why its facts are parked. */
  readonly waitingFor?: 'payment' | 'order';
  readonly conflicting: boolean;
}

export interface Decision {
  /** Only those that changed. */
  readonly orders: readonly Order[];
  /** Those of them that wait for a payment again, and so must be watched again. */
  readonly resumed: readonly Order[];
  readonly payments: readonly PaymentSummary[];
  readonly entries: readonly NewEntry[];
  readonly events: readonly NewEvent[];
  /** All that should be open for the dossier's payments. */
  readonly cases: readonly NewCase[];
}

/** The rules, whole: from a dossier and what is booked for it to everything that must be written. Pure. */
export function decide(
  dossier: Dossier,
  booked: ReadonlyMap<string, Booked>,
  policyOf: PolicyOf,
  occasion: Occasion,
): Decision {
  const assessment = assess(dossier, policyOf);
  const orders: Order[] = [];
  const events: NewEvent[] = [];
  const resumed: Order[] = [];
  const found = flatMap(assessment.standings, casesFor);
  const announced = new Map<string | undefined, string>();
  for (const reckoning of assessment.reckonings) {
    const { terms, state: before } = reckoning.course.order;
    const payments = reckoning.standings.map(paymentView);
    const order = { terms, state: nextState(reckoning, payments) };
    if (found.length > 0) announced.set(terms.reference, announcedJson(order, payments));
    if (order.state === before) continue;
    orders.push(order);
    events.push(...eventsFor(order, before, payments));
    if (terms.fulfilled || !awaitsProvider(order.state, payments)) continue;
    if (!awaitsProvider(before, paymentsOf(before))) resumed.push(order);
  }
  const cases = found.map((item) => ({ ...item, orderJson: announced.get(item.orderReference) }));
  const entries = entriesFor(assessment, booked, occasion);
  return { orders, resumed, payments: assessment.standings.map(summarize), entries, events, cases };
}

function summarize({ payment, owner, suspense }: Standing): PaymentSummary {
  const { account, id, state, amount, capture, conflicting } = payment;
  const parked = !capture && (suspense.size > 0 || payment.refunds.length + payment.disputes.length > 0);
  return {
    account,
    id,
    orderReference: owner?.course.order.terms.reference,
    state,
    currency: amount.currency,
    capturedMinor: capture ? amount.minor + capture.surchargeMinor : 0n,
    capturedAt: capture?.totals[0]!.at,
    suspenseMinor: suspense.get(amount.currency) ?? 0n,
    waitingFor: parked ? 'payment' : !owner && suspense.size > 0 ? 'order' : undefined,
    conflicting,
  };
}
