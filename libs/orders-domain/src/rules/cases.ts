import { describeMoney, formatMinor, sumMinor, type CaseKind, type Money } from '#kernel';
import type { NewCase } from '#review';
import type { Reckoning, Standing } from './assess.js';
import { isAccumulating } from './order-state.js';
import type { Payment, Refund } from './payment.js';

type Finding = Pick<NewCase, 'kind' | 'cause' | 'summary' | 'amount' | 'inSuspense'>;

export function paymentScope(account: string, paymentId: string): string {
  return `payment:${account}:${paymentId}`;
}

export function orderScope(reference: string): string {
  return `order:${reference}`;
}

export function refundScope(account: string, refundId: string): string {
  return `refund:${account}:${refundId}`;
}

/** The cases that a payment should have open. */
export function casesFor(standing: Standing): NewCase[] {
  const { payment, owner } = standing;
  const findings: Finding[] = [];
  for (const [currency, minor] of standing.suspense) {
    const found = explainSuspense(standing, { minor, currency });
    if (found)
      findings.push({
        kind: found[0],
        summary: found[1],
        cause: currency,
        amount: { minor, currency },
        inSuspense: true,
      });
  }
  if (payment.reversedAt && owner && !standing.objection && leavesNothing(payment.reversedAt, owner)) {
    const summary = `The provider took back the payment of ${describeMoney(payment.amount)}, and the order has no money left.`;
    findings.push({ kind: 'payment_reversed', summary, amount: payment.amount });
  }
  if (payment.conflicting && payment.exhausted) {
    const summary = `The provider reported results for ${payment.id} that cannot all be true, and asking did not settle it.`;
    findings.push({ kind: 'conflicting_results', summary, amount: payment.amount });
  }
  for (const { id, amount } of payment.refunds.filter((refund) => isStillOwed(refund, payment))) {
    const summary = `The refund ${id} of ${describeMoney(amount)} failed, and the money came back to us.`;
    findings.push({ kind: 'refund_failed', cause: id, summary, amount });
  }
  return findings.map((finding) => ({
    ...finding,
    scope: paymentScope(payment.account, payment.id),
    account: payment.account,
    paymentId: payment.id,
    orderReference: owner?.course.order.terms.reference ?? payment.orderReferences[0],
    evidence: evidenceOf(standing),
  }));
}

function explainSuspense({ payment, owner, objection }: Standing, held: Money): [CaseKind, string] | undefined {
  const received = describeMoney(payment.amount);
  if (!payment.capture) {
    if (!payment.exhausted) return undefined;
    return ['unknown_order', `Money moved for a refund or dispute of ${payment.id}, a payment that never reached us.`];
  }
  if (held.currency !== payment.amount.currency) {
    return ['currency_mismatch', `A refund or dispute in ${held.currency} names a payment of ${received}.`];
  }
  if (!owner) {
    const [named] = payment.orderReferences;
    const which =
      named === undefined
        ? 'names no order'
        : `names the order ${named}, which is not registered, or was registered too late`;
    return ['unknown_order', `A payment of ${received} ${which}.`];
  }
  const { amount } = owner.course.order.terms;
  const expected = describeMoney(amount);
  switch (objection) {
    case 'currency_mismatch':
      return [objection, `The order is for ${expected}, but ${received} was paid.`];
    case 'account_mismatch':
      return [objection, `${received} was paid through ${payment.account}, which the order was not registered with.`];
    case 'reference_mismatch':
      return [objection, `${received} was paid as ${payment.id}, but its ids do not agree with the order's.`];
    case 'late_payment': {
      const ended = owner.course.cancelledAt === undefined ? 'expired' : 'was cancelled';
      return [objection, `${received} was paid for an order that ${ended}.`];
    }
    case undefined:
  }
  if (owner.salesMinor > 0n) {
    const whollyExtra = held.minor === payment.amount.minor || payment.amount.minor === amount.minor;
    return whollyExtra
      ? ['second_payment', `The order was already paid, and ${received} was paid for it as well.`]
      : ['overpayment', `The order is paid, with ${describeMoney(held)} more than its ${expected}.`];
  }
  if (isAccumulating(owner)) return undefined;
  const paid = owner.course.order.terms.underpayment === 'accumulate' ? owner.suspenseMinor : payment.amount.minor;
  const summary = `The order is for ${expected}, but ${describeMoney({ ...amount, minor: paid })} was paid.`;
  return [paid > amount.minor ? 'overpayment' : 'amount_mismatch', summary];
}

/** A twin stands in for a reversed payment, unless it has been paid back. Paying again makes up for it for good. */
function leavesNothing(reversedAt: Date, { salesMinor, refundedMinor, standings }: Reckoning): boolean {
  if (salesMinor === 0n) return true;
  return (
    refundedMinor >= salesMinor &&
    standings.every(({ payment: { capture } }) => !capture || capture.totals[0]!.at < reversedAt)
  );
}

/** A failed refund is made good by refunds of as much that succeed from then on. */
function isStillOwed(failed: Refund, { refunds }: Payment): boolean {
  if (failed.state !== 'failed') return false;
  // Providers count whole seconds, so a tie goes by when we heard.
  const since = refunds.filter(
    ({ state, succeededAt, arrival }) =>
      state === 'succeeded' && (succeededAt!.getTime() - failed.changedAt.getTime() || arrival - failed.arrival) > 0,
  );
  return sumMinor(since.map(({ amount }) => amount.minor)) < failed.amount.minor;
}

function evidenceOf({ payment, owner }: Standing): NewCase['evidence'] {
  const show = ({ minor, currency }: Money): object => ({ amount: formatMinor(minor, currency), currency });
  const terms = owner?.course.order.terms;
  return {
    expected: terms && {
      ...show(terms.amount),
      account: terms.account,
      providerReference: terms.providerReference,
      orderReference: terms.reference,
      expiresAt: owner.course.expiresAt,
    },
    received: {
      ...show(payment.amount),
      account: payment.account,
      providerReference: payment.id,
      orderReference: payment.orderReferences[0],
      checkouts: payment.checkouts,
      capturedAt: payment.capture?.totals[0]!.at,
    },
  };
}
