import { maxMinor, minMinor, sumMinor } from '#kernel';
import type { DecisionFact } from '../facts.js';
import type { Course } from './course.js';
import type { Payment } from './payment.js';

interface Funding {
  /** What the pool puts into sales. Zero if the order is not funded. */
  readonly salesMinor: bigint;
  /** The part of it that people accepted of each payment when the order was paid already. */
  readonly extras: ReadonlyMap<Payment, bigint>;
  /** The pool, with the payments that fund the order first. */
  readonly pool: readonly Payment[];
}

/** Whether an order's eligible, unreversed payments pay it. */
export function fund({ order, cancelledAt }: Course, pool: readonly Payment[]): Funding {
  const { amount, underpayment, overpayment } = order.terms;
  const suffices = (minor: bigint): boolean =>
    overpayment === 'accept' ? minor >= amount.minor : minor === amount.minor;
  const paysAlone = ({ capture }: Payment): boolean => capture!.totals.some(({ minor }) => suffices(minor));
  const received = sumMinor(pool.map((payment) => payment.amount.minor));

  // News of an earlier transfer must not undo a sum that was right when we called the order paid.
  const wasRight = (): boolean =>
    order.state.status === 'paid' && received >= amount.minor && !pool.some((payment) => payment.acceptanceRevoked);
  const accumulated = underpayment === 'accumulate' && (runningBalances(pool).some(suffices) || wasRight());
  let priceMinor = cancelledAt === undefined && (accumulated || pool.some(paysAlone)) ? amount.minor : 0n;

  const extras = new Map<Payment, bigint>();
  for (const payment of pool) {
    for (const { salesMinor, amount } of acceptancesOf(payment)) {
      if (salesMinor === undefined) extras.set(payment, (extras.get(payment) ?? 0n) + amount.minor);
      // A sum that was accepted pays the order only while all of it is there.
      else if (salesMinor <= received) priceMinor = maxMinor(priceMinor, salesMinor);
    }
  }
  // Money that was kept on top of the price does not pay the order in its place.
  if (priceMinor === 0n) extras.clear();

  const precedence = (payment: Payment): number => (paysAlone(payment) ? 0 : acceptancesOf(payment).length > 0 ? 1 : 2);
  return {
    salesMinor: minMinor(priceMinor + sumMinor(extras.values()), received),
    extras,
    pool: pool.toSorted((a, b) => precedence(a) - precedence(b) || a.capture!.arrival - b.capture!.arrival),
  };
}

/** Attaching a payment to another order ends what was accepted of it. */
function acceptancesOf({ decisions }: Payment): DecisionFact[] {
  if (decisions.length === 0) return [];
  const facts = decisions.map(({ fact }) => fact);
  return facts
    .slice(facts.findLastIndex(({ state }) => state === 'attach') + 1)
    .filter(({ state }) => state === 'accept');
}

/** What the customer had paid, net, after each transfer and refund by the provider's clock. */
function runningBalances(pool: readonly Payment[]): bigint[] {
  const changes = pool.flatMap(({ capture, amount, refunds, decisions }) => {
    // Money cannot go back before it came, whatever the clocks say.
    const afterCapture = (at: Date): number => Math.max(at.getTime(), capture!.totals[0]!.at.getTime());
    return [
      ...capture!.totals.map(({ minor, at }, index, totals) => ({
        at: at.getTime(),
        minor: minor - (totals[index - 1]?.minor ?? 0n),
      })),
      ...refunds
        .filter((refund) => refund.state === 'succeeded' && refund.amount.currency === amount.currency)
        .map((refund) => ({ at: afterCapture(refund.succeededAt!), minor: -refund.amount.minor })),
      ...decisions
        .filter(({ fact }) => fact.state === 'returned')
        .map(({ fact, recordedAt }) => ({ at: afterCapture(recordedAt), minor: -fact.amount.minor })),
    ];
  });
  changes.sort((a, b) => a.at - b.at || (a.minor > b.minor ? -1 : 1));
  let balance = 0n;
  return changes.map(({ minor }) => (balance += minor));
}
