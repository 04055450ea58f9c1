import type { SandboxAccount } from '../account.js';
import { capturedMinor, refundedMinor, totalMinor } from '../activity.js';
import type { ShopOrder } from './stories.js';

// What paidonce must show, worked out from the providers' truth and the documented rules alone.

/** Minor units by ledger account and currency, as `sales EUR`. Debits are positive. */
export class Books extends Map<string, bigint> {
  post(key: string, minor: bigint): void {
    const balance = (this.get(key) ?? 0n) + minor;
    if (balance === 0n) this.delete(key);
    else this.set(key, balance);
  }

  override toString(): string {
    return [...this]
      .map(([key, minor]) => `${key} ${minor}`)
      .sort()
      .join(', ');
  }
}

/** A list holds every value that is right. It has two only where the rules let the order of arrival decide. */
interface Expected {
  readonly statuses: readonly string[];
  readonly fulfilments: readonly number[];
  readonly hasOpenCase: readonly boolean[];
  readonly paidMinor: bigint;
  readonly refundedMinor: bigint;
  readonly disputedMinor: bigint;
  readonly books: Books;
}

export function expectedOf(order: ShopOrder): Expected {
  const { account, amountMinor } = order;
  const checkouts = account.checkoutsOf(order.reference);
  const attempts = checkouts.flatMap(({ payments }) => payments);
  const kept = attempts.filter(({ state }) => state === 'captured');
  const disputes = kept.flatMap((payment) => payment.disputes);

  const prices = kept.map((payment) => capturedMinor(payment) - payment.surchargeMinor);
  const surcharges = sum(kept.map(({ surchargeMinor }) => surchargeMinor));
  const refunds = sum(kept.map(refundedMinor));
  const withdrawn = totalMinor(disputes.filter(({ state }) => state !== 'won'));
  const fees = sum(disputes.map(({ feeMinor }) => feeMinor));

  const meetsPrice = order.underpayment === 'accumulate' ? sum(prices) === amountMinor : prices.includes(amountMinor);
  const funded = order.registered && !order.cancelled && meetsPrice;
  const sales = funded ? amountMinor : 0n;
  // Money going back empties suspense before it counts against the sale.
  const excess = sum(prices) - sales;
  const refunded = atLeastZero(refunds - excess);
  const disputed = atLeastZero(refunds + withdrawn - excess) - refunded;
  const suspense = atLeastZero(excess - refunds - withdrawn);

  const books = new Books();
  const postings = {
    [`provider:${account.id}`]: sum(prices) + surcharges - refunds - withdrawn - fees,
    sales: -sales,
    suspense: -suspense,
    surcharges: -surcharges,
    refunds: refunded,
    disputes: disputed,
    fees,
  };
  for (const [name, minor] of Object.entries(postings)) books.post(`${name} ${account.currency}`, minor);

  // If the bad news comes first, the order is never seen paid, or the refund never seen to succeed.
  const reversed = attempts.some(({ state }) => state === 'reversed');
  const refundFailed = kept.some((payment) => payment.refunds.some(({ state }) => state === 'failed'));
  const expired = checkouts.every(({ state }) => state === 'expired');
  const unpaid = ['pending', ...(reversed ? ['reversed'] : []), ...(expired ? ['expired'] : [])];
  return {
    statuses: funded ? ['paid'] : order.cancelled ? ['cancelled'] : unpaid,
    fulfilments: reversed || (funded && refunded === amountMinor) ? [0, 1] : [funded ? 1 : 0],
    hasOpenCase: reversed || refundFailed ? [true, false] : [suspense > 0n],
    paidMinor: sales,
    refundedMinor: refunded,
    disputedMinor: disputed,
    books,
  };
}

/** The whole ledger: every order's books, registered or not, and the outbound transfers. */
export function expectedLedger(orders: readonly ShopOrder[], accounts: readonly SandboxAccount[]): Books {
  const ledger = new Books();
  for (const order of orders) {
    for (const [key, minor] of expectedOf(order).books) ledger.post(key, minor);
  }
  for (const { id, currency, transfers } of accounts) {
    const sent = totalMinor([...transfers.values()].filter(({ state }) => state === 'succeeded'));
    ledger.post(`disbursements ${currency}`, sent);
    ledger.post(`provider:${id} ${currency}`, -sent);
  }
  return ledger;
}

function sum(amounts: readonly bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

function atLeastZero(amount: bigint): bigint {
  return amount > 0n ? amount : 0n;
}
