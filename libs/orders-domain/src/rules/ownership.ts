import { addTo } from '#kernel';
import { subjectKey } from '../facts.js';
import { timeLimit, type Attempt, type Course } from './course.js';
import type { Payment } from './payment.js';

/** Past this, an order with a stray payment's reference is more likely a coincidence or a back-fill than its order. */
const CLAIM_WINDOW_MS = 24 * 3600 * 1000;

export type Objection = 'currency_mismatch' | 'account_mismatch' | 'reference_mismatch' | 'late_payment';

interface Ownership {
  readonly course: Course;
  /** Why the payment may not pay its order. */
  readonly objection?: Objection;
}

interface Claim {
  readonly course: Course;
  readonly attempt: Attempt;
  readonly byName: boolean;
}

/** Narrows the orders down to those that might claim a payment: one virtual account can join thousands in a dossier. */
export function claimantsAmong(courses: readonly Course[]): (payment: Payment) => readonly Course[] {
  if (courses.length <= 1) return () => courses;
  const byReference = new Map(courses.map((course) => [course.order.terms.reference, course]));
  const bySubject = new Map<string, Course[]>();
  for (const course of courses) {
    for (const { account, providerReference } of course.attempts) {
      if (providerReference !== undefined) addTo(bySubject, subjectKey(account, providerReference), course);
    }
  }
  return ({ account, id, checkouts, orderReferences, decisions }) => {
    const references = [...orderReferences, ...decisions.flatMap(({ fact }) => fact.orderReference ?? [])];
    const named = references.flatMap((reference) => byReference.get(reference) ?? []);
    const naming = [id, ...checkouts].flatMap((subject) => bySubject.get(subjectKey(account, subject)) ?? []);
    return [...new Set([...named, ...naming])];
  };
}

/** Which order a payment belongs to, if any, and whether it may pay it. */
export function ownershipOf(payment: Payment, courses: readonly Course[]): Ownership | undefined {
  const ruled = payment.decisions.findLast(({ fact }) => fact.orderReference !== undefined)?.fact;
  const ruledFor = ruled && courses.find(({ order }) => order.terms.reference === ruled.orderReference);
  const claims = ruledFor ? [] : standingClaims(payment, courses);
  const course = ruledFor ?? (claims.find(({ byName }) => byName) ?? claims[0])?.course;
  if (!course) return undefined;

  if (payment.amount.currency !== course.order.terms.amount.currency) return { course, objection: 'currency_mismatch' };
  if (ruled?.state === 'accept') return { course };
  const terms = asOfRepayment(course, payment);
  if (!ruledFor) {
    const attempts = terms.attempts.filter(({ account }) => account === payment.account);
    if (attempts.length === 0) return { course, objection: 'account_mismatch' };
    if (claims.length > 1 || attempts.every((attempt) => namesAnother(attempt, payment))) {
      return { course, objection: 'reference_mismatch' };
    }
  }
  return isLate(payment, terms) ? { course, objection: 'late_payment' } : { course };
}

/** A further attempt does not make a payment eligible if its money had gone back by then. */
function asOfRepayment(course: Course, payment: Payment): Course {
  if (course.attempts.length === 1) return course;
  const { amount, refunds, decisions } = payment;
  const outflows = [
    ...refunds.filter(({ state }) => state === 'succeeded'),
    ...decisions.filter(({ fact }) => fact.state === 'returned').map(({ fact, arrival }) => ({ ...fact, arrival })),
  ].filter((outflow) => outflow.amount.currency === amount.currency);
  let left = amount.minor;
  const last = outflows.sort((a, b) => a.arrival - b.arrival).find((outflow) => (left -= outflow.amount.minor) <= 0n);
  if (!last) return course;
  const attempts = course.attempts.filter(
    (attempt, index) => index === 0 || attempt.arrival < last.arrival || namesIt(attempt, payment),
  );
  return { ...course, attempts, expiresAt: timeLimit(attempts) };
}

/** Claims made before the money came all stand. Failing those, the first one made in time does. */
function standingClaims(payment: Payment, courses: readonly Course[]): Claim[] {
  const claims: Claim[] = [];
  for (const course of courses) {
    const byName = payment.orderReferences.includes(course.order.terms.reference);
    const attempt = byName ? course.attempts[0] : course.attempts.find((attempt) => namesIt(attempt, payment));
    if (attempt) claims.push({ course, attempt, byName });
  }
  claims.sort((a, b) => a.attempt.arrival - b.attempt.arrival);
  const { capture } = payment;
  if (!capture) return claims;
  const earlier = claims.filter(({ attempt }) => attempt.arrival < capture.arrival);
  if (earlier.length > 0) return earlier;
  const inTime = ({ course, attempt }: Claim): boolean =>
    course.order.terms.fulfilled || attempt.madeAt.getTime() - capture.recordedAt.getTime() <= CLAIM_WINDOW_MS;
  return claims.filter(inTime).slice(0, 1);
}

function namesIt({ account, providerReference }: Attempt, payment: Payment): boolean {
  if (account !== payment.account || providerReference === undefined) return false;
  return providerReference === payment.id || payment.checkouts.includes(providerReference);
}

/** Only ids of one kind can mismatch: a checkout id says nothing of a payment whose checkout is not known. */
function namesAnother(attempt: Attempt, payment: Payment): boolean {
  if (namesIt(attempt, payment)) return false;
  return attempt.referenceKind === 'payment' || (attempt.referenceKind === 'checkout' && payment.checkouts.length > 0);
}

function isLate({ capture, amount }: Payment, { order, expiresAt, cancelledAt }: Course): boolean {
  if (!capture) return false;
  // A wrong amount that we held before the cancellation keeps that as its reason.
  if (cancelledAt !== undefined && (capture.arrival > cancelledAt || amount.minor === order.terms.amount.minor))
    return true;
  return expiresAt !== undefined && capture.totals[0]!.at > expiresAt;
}
