import { addTo, groupBy } from '#kernel';
import { orderOf } from '../facts.js';
import { allocate, type Allocation, type Pot, type Wanted } from './allocation.js';
import { courseOf, type Course } from './course.js';
import type { Dossier, PolicyOf } from './dossier.js';
import { fund } from './funding.js';
import { paymentsIn } from './links.js';
import { claimantsAmong, ownershipOf, type Objection } from './ownership.js';
import type { Payment } from './payment.js';

/** Where one payment and its money stand. */
export interface Standing {
  readonly payment: Payment;
  owner?: Reckoning;
  readonly objection?: Objection;
  /** By currency, and never zero. */
  readonly suspense: Map<string, bigint>;
}

/** Where one order and its pool of eligible, unreversed payments stand. */
export interface Reckoning {
  readonly course: Course;
  readonly standings: readonly Standing[];
  readonly salesMinor: bigint;
  readonly suspenseMinor: bigint;
  readonly refundedMinor: bigint;
  readonly disputedMinor: bigint;
}

export interface Assessment {
  readonly reckonings: readonly Reckoning[];
  readonly standings: readonly Standing[];
  readonly movements: readonly Wanted[];
}

/** From all the facts to where all the money belongs. It looks at nothing that is booked. */
export function assess({ orders, facts }: Dossier, policyOf: PolicyOf): Assessment {
  const naming = orders.length > 1 ? groupBy(facts, ({ fact }) => orderOf(fact)) : undefined;
  const courses = orders.map((order) => courseOf(order, naming ? (naming.get(order.terms.reference) ?? []) : facts));
  const claimantsOf = claimantsAmong(courses);
  const standings = new Map<Payment, Standing>();
  const owned = new Map<Course, Standing[]>();
  const movements: Wanted[] = [];
  const settle = (pot: Pot): Allocation => {
    const allocation = allocate(pot);
    for (const movement of allocation.movements) movements.push(movement);
    for (const [payment, minor] of allocation.suspense) standings.get(payment)!.suspense.set(pot.currency, minor);
    return allocation;
  };

  for (const payment of paymentsIn(facts)) {
    const ownership = ownershipOf(payment, claimantsOf(payment));
    const standing: Standing = { payment, objection: ownership?.objection, suspense: new Map() };
    standings.set(payment, standing);
    if (ownership) addTo(owned, ownership.course, standing);
    if (payment.capture && !(ownership && isInPool(standing))) settle(potOfItsOwn(payment, !ownership, policyOf));
    for (const currency of currenciesWithoutCapture(payment)) {
      const { booksFrom } = policyOf(payment.account);
      settle({ payments: [payment], currency, keptMinor: 0n, keptIn: 'sales', parked: true, booksFrom });
    }
  }

  const reckonings = courses.map((course): Reckoning => {
    const own = owned.get(course) ?? [];
    const { currency } = course.order.terms.amount;
    const { salesMinor, extras, pool } = fund(
      course,
      own.filter(isInPool).map(({ payment }) => payment),
    );
    const { refundedMinor, disputedMinor, suspense } = settle({
      payments: pool,
      currency,
      keptMinor: salesMinor,
      keptIn: 'sales',
      earmarked: extras,
    });
    let suspenseMinor = 0n;
    for (const minor of suspense.values()) suspenseMinor += minor;
    const reckoning = { course, standings: own, salesMinor, suspenseMinor, refundedMinor, disputedMinor };
    for (const standing of own) standing.owner = reckoning;
    return reckoning;
  });
  return { reckonings, standings: [...standings.values()], movements };
}

/** A capture of nothing, as when a card is only saved, brings no money to the pool. */
function isInPool({ payment, objection }: Standing): boolean {
  return payment.state === 'captured' && payment.capture !== undefined && objection === undefined;
}

function potOfItsOwn(payment: Payment, stray: boolean, policyOf: PolicyOf): Pot {
  const pot: Pot = { payments: [payment], currency: payment.amount.currency, keptMinor: 0n, keptIn: 'other_receipts' };
  if (!stray) return pot;
  const { booksFrom, unknownOrders } = policyOf(payment.account);
  if (payment.capture!.totals[0]!.at < booksFrom) return { ...pot, booksFrom };
  if (unknownOrders === 'review' || payment.reversedAt) return pot;
  return { ...pot, keptMinor: payment.amount.minor, overflowTo: 'other_receipts' };
}

function currenciesWithoutCapture({ capture, amount, refunds, disputeFunds }: Payment): Iterable<string> {
  if (refunds.length + disputeFunds.length === 0) return [];
  const currencies = new Set([...refunds, ...disputeFunds].map((outflow) => outflow.amount.currency));
  if (capture) currencies.delete(amount.currency);
  return currencies;
}
