import { describeMoney, type Money } from '#kernel';
import type { CaseKind } from '#review';
import type { AssessedOrder, AssessedPayment } from './assess.js';
import { addsUp } from './checkout.js';
import type { TotalsRejection } from './due.js';
import { saleOf } from './new-orders.js';
import { isAccumulating } from './order-state.js';
import type { Payment } from './payment.js';

type Explanation = [kind: CaseKind, summary: string];

const REJECTIONS: Readonly<Record<TotalsRejection, string>> = {
  policy: "Its checkout's total is not taken, as checkoutTotals is review.",
  wrong_sum: "Its checkout's total does not add up.",
  other_basket: "Neither its checkout's subtotal nor its total is the order's amount.",
  customer_reference: 'Its discount or trial reaches the order only through a reference that a customer can type.',
};

export function namedBy({ orderReferences, weakReferences }: Payment): string | undefined {
  // The nearest reference that extends the outermost one, as a suffix may be part of the shop's own reference.
  const outermost = weakReferences.at(-1)?.reference ?? '';
  return orderReferences[0] ?? weakReferences.find(({ reference }) => reference.startsWith(outermost))?.reference;
}

/** Why money is held, if that needs a person. */
export function explainHeld(assessed: AssessedPayment, held: Money): Explanation | undefined {
  const { payment, owner, ineligible } = assessed;
  const received = describeMoney(payment.amount);
  if (!payment.capture) {
    if (!payment.inquiries.includes('exhausted')) return undefined;
    return ['unknown_order', `Money moved for a refund or dispute of ${payment.id}, a payment that never reached us.`];
  }
  if (held.currency !== payment.amount.currency) {
    return ['currency_mismatch', `A refund or dispute in ${held.currency} names a payment of ${received}.`];
  }
  if (!owner) return ['unknown_order', `A payment of ${received} ${whyUnmatched(assessed)}.`];
  switch (ineligible) {
    case 'currency_mismatch':
      return [
        ineligible,
        `The order is for ${describeMoney(owner.history.order.terms.amount)}, but ${received} was paid.`,
      ];
    case 'account_mismatch':
      return [ineligible, `${received} was paid through ${payment.account}, which the order was not registered with.`];
    case 'reference_mismatch':
      return [ineligible, `${received} was paid as ${payment.id}, but its ids do not agree with the order's.`];
    case 'late_payment': {
      const ended = owner.history.cancellationArrival === undefined ? 'expired' : 'was cancelled';
      return [ineligible, `${received} was paid for an order that ${ended}.`];
    }
    case undefined:
      return explainAmount(assessed, owner, held);
  }
}

function whyUnmatched(assessed: AssessedPayment): string {
  const { payment } = assessed;
  const sale = saleOf(assessed);
  if (sale?.sale === 'unless_linked')
    return `is for the invoice ${sale.id}, which may belong to a checkout that has not reached us`;
  if (sale && payment.completed.some(({ totals }) => totals && !addsUp(totals))) {
    return "names no order, and its checkout's total does not add up";
  }
  const named = namedBy(payment);
  if (named === undefined) return 'names no order';
  if (payment.orderReferences.length === 0 && !(payment.firsthand && payment.chainComplete)) {
    return `has a checkout that mentions ${named}, but the provider has not shown whether the payment names another order`;
  }
  return `names the order ${named}, which is not registered, or was registered too late`;
}

function explainAmount({ payment, due }: AssessedPayment, owner: AssessedOrder, held: Money): Explanation | undefined {
  const { amount, underpayment } = owner.history.order.terms;
  const show = (minor: bigint): string => describeMoney({ ...amount, minor });
  if (owner.funded) {
    const whollyExtra = held.minor === payment.amount.minor || payment.amount.minor === due!.minor;
    return whollyExtra
      ? ['second_payment', `The order was already paid, and ${show(payment.amount.minor)} was paid for it as well.`]
      : ['overpayment', `The order is paid, with ${show(held.minor)} more than its ${show(owner.due.minor)}.`];
  }
  if (isAccumulating(owner)) return undefined;
  const paid = underpayment === 'accumulate' ? owner.suspenseMinor : payment.amount.minor;
  const checkout = due!.minor === amount.minor ? '' : ` and its checkout for ${show(due!.minor)}`;
  const rejection = due!.rejection ? ` ${REJECTIONS[due!.rejection]}` : '';
  const summary = `The order is for ${show(amount.minor)}${checkout}, but ${show(paid)} was paid.${rejection}`;
  return [paid > due!.minor ? 'overpayment' : 'amount_mismatch', summary];
}
