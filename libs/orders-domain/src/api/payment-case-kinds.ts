import { defineCaseKinds, type MoneyAction, type StoredCase } from '#review';

/** Without money in suspense it is a free checkout, which can pay an order, or a match with a payment that is spent. */
function anyDecision({ inSuspense, amountMinor }: StoredCase): MoneyAction[] {
  if (inSuspense) return ['accept', 'attach', 'returned', 'write_off'];
  return amountMinor === '0' ? ['accept', 'attach'] : [];
}

function anyButAccept(item: StoredCase): MoneyAction[] {
  return anyDecision(item).filter((action) => action !== 'accept');
}

const SEND_BACK = "Quote the order's reference, and the debit is booked when its statement is imported.";

const KINDS = defineCaseKinds({
  amount_mismatch: {
    advice: 'Accept the lower amount as full payment, or refund it at the provider.',
    transferAdvice: `Accept the lower amount as full payment, or send it back. ${SEND_BACK}`,
    decisions: anyDecision,
  },
  currency_mismatch: {
    advice: 'Refund it at the provider, or attach it to an order in that currency.',
    transferAdvice: `Attach it to an order in that currency, or send it back. ${SEND_BACK}`,
    decisions: anyButAccept,
  },
  account_mismatch: {
    advice: 'Accept it if it does pay this order. Otherwise attach it to the right order, or refund it.',
    decisions: anyDecision,
  },
  reference_mismatch: {
    advice: 'Find out which order the customer meant. Accept it for this one, attach it to another, or refund it.',
    decisions: anyDecision,
  },
  second_payment: {
    advice: 'Refund either payment at the provider, and this closes by itself. Or attach it to another order.',
    transferAdvice: `Attach it to another order, or send it back. ${SEND_BACK}`,
    decisions: anyDecision,
  },
  overpayment: {
    advice: 'Refund the excess at the provider. Accepting pays an unpaid order; on a paid one it keeps the excess.',
    transferAdvice: `Send the excess back. ${SEND_BACK} Accepting pays an unpaid order; on a paid one it keeps the excess.`,
    decisions: anyDecision,
  },
  late_payment: {
    advice: 'Accept it if the order can still be fulfilled. Otherwise refund it at the provider.',
    transferAdvice: `Accept it if the order can still be fulfilled. Otherwise send it back. ${SEND_BACK}`,
    decisions: anyDecision,
  },
  unknown_order: {
    advice: "Attach it to its order, or refund it. For other software's payments, set unknownOrders: book and recheck.",
    decisions: anyButAccept,
  },
  conflicting_results: { advice: "Look the payment up in the provider's dashboard. It stays booked as captured." },
  payment_reversed: { advice: 'Stop the fulfilment if you can, or ask the customer to pay again.' },
  returned_twice: {
    isDifference: true,
    advice:
      'If your transfer was never sent, reopen the case that recorded it. Otherwise ask for the money back, and dismiss this.',
  },
  refund_failed: {
    advice: 'The customer is still owed. Refund again at the provider, or pay them another way and dismiss this.',
    transferAdvice: `Import the right statement, or link the debit again. Dismiss this if there was no refund.`,
  },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}
