import type { SandboxAccount } from '../account.js';
import { decimal } from '../amounts.js';
import { Random } from '../random.js';
import type { Payment, Payout } from '../truth.js';
import { adyenPayoutText, adyenReport } from './adyen.js';
import { ProviderBalance } from './balance.js';
import { bankStatement, type Deposit } from './bank-statement.js';
import { serveStripeBalance, stripeReport } from './stripe.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const CURRENCY = 'EUR';
const SELLING_DAYS = 26;
const PAYOUT_DAYS = [7, 14, 21, 27];

interface MonthPlan {
  /** Two unused accounts, which settle in euros. Configure both with `booksFrom` no later than `firstDay`. */
  readonly stripe: SandboxAccount;
  readonly adyen: SandboxAccount;
  /** Midnight in UTC. Everything happens within 28 days of it. */
  readonly firstDay: Date;
  readonly iban: string;
  /** For each provider. The default is 2. */
  readonly ordersPerDay?: number;
  /** Given each day's orders before they are paid, as `POST /v1/orders/batch` takes them. */
  readonly register: (orders: Record<string, string>[]) => Promise<unknown>;
}

export interface Month {
  readonly stripe: ProviderBalance;
  readonly adyen: ProviderBalance;
  /** The same lines as the account's API now gives. */
  readonly stripeReport: string;
  /** One for each payout. */
  readonly adyenReports: readonly string[];
  /** camt.053, with every payout that did not fail. */
  readonly bankStatement: string;
}

/**
 * Plays a shop's month at two providers: weekly payouts, refunds, a dispute won and one lost, sales in a second
 * currency, an invoiced fee, a reserve, and a failed payout whose money goes out with the next. Both balances end at zero.
 */
export async function playMonth(plan: MonthPlan): Promise<Month> {
  const [stripe, adyen] = [new ProviderBalance(plan.stripe, CURRENCY), new ProviderBalance(plan.adyen, CURRENCY)];
  serveStripeBalance(stripe);
  const random = new Random(plan.firstDay.toISOString());
  const at = (day: number, hour: number): Date => new Date(plan.firstDay.getTime() + day * DAY_MS + hour * HOUR_MS);
  const firstSales = new Map<ProviderBalance, Payment[]>([
    [stripe, []],
    [adyen, []],
  ]);

  function happenings(balance: ProviderBalance, day: number): void {
    const { account } = balance;
    const sale = (daysAgo: number): Payment => firstSales.get(balance)![day - daysAgo]!;
    if (day % 6 === 3 && day < SELLING_DAYS) account.refund(sale(2), { at: at(day, 20) });
    if (day === 15) account.refund(sale(1), { amountMinor: 500n, at: at(day, 20) });
    if (day === 12) account.dispute(sale(8), { feeMinor: 1500n, at: at(day, 21) });
    if (day === 19)
      account.moveDispute(sale(15).disputes[0]!, balance === stripe ? 'won' : 'lost', { at: at(day, 21) });
    if (day === 16) balance.charge(1250n, at(day, 22));
    if (balance === adyen && (day === 8 || day === 22)) balance.reserve(day === 8 ? 5000n : -5000n, at(day, 22));
    const payout = PAYOUT_DAYS.includes(day) ? balance.payOut({ at: at(day, 1) }) : undefined;
    if (payout && balance === stripe && day === 14) account.movePayout(payout, 'failed', { at: at(day, 15) });
  }

  for (let day = 0; day <= PAYOUT_DAYS.at(-1)!; day++) {
    for (const balance of [stripe, adyen]) {
      if (day < SELLING_DAYS) {
        const [first] = await sell(balance.account, plan, random, (hour) => at(day, hour), day % 9 === 5);
        firstSales.get(balance)!.push(first!);
      }
      happenings(balance, day);
    }
  }

  const deposits = (balance: ProviderBalance, text: (payout: Payout) => string): Deposit[] =>
    [...balance.account.payouts.values()]
      .filter(({ state }) => state === 'paid')
      .map((payout) => ({ at: payout.createdAt, amountMinor: payout.amountMinor, text: text(payout) }));
  return {
    stripe,
    adyen,
    stripeReport: stripeReport(stripe.lines),
    adyenReports: [...plan.adyen.payouts.values()].map((payout) => adyenReport(adyen, payout)),
    bankStatement: bankStatement({ iban: plan.iban, currency: CURRENCY }, at(0, 0), at(27, 23), [
      ...deposits(stripe, ({ id }) => `STRIPE PAYOUT ${id}`),
      ...deposits(adyen, (payout) => adyenPayoutText(adyen, payout)),
    ]),
  };
}

/** One day's sales. With `abroad`, the first is in pounds, and is converted. */
async function sell(
  account: SandboxAccount,
  { ordersPerDay = 2, register }: MonthPlan,
  random: Random,
  at: (hour: number) => Date,
  abroad: boolean,
): Promise<Payment[]> {
  const checkouts = Array.from({ length: ordersPerDay }, (_, index) =>
    account.openCheckout({
      orderReference: `${account.id}-${at(0).toISOString().slice(0, 10)}-${index + 1}`,
      amountMinor: BigInt(random.integer(30, 180) * 100 - random.pick([0, 1, 5, 50])),
      currency: abroad && index === 0 ? 'GBP' : CURRENCY,
      at: at(random.integer(7, 18)),
    }),
  );
  await register(
    checkouts.map(({ orderReference, amountMinor, currency }) => ({
      reference: orderReference!,
      account: account.id,
      amount: decimal(amountMinor, currency),
      currency,
    })),
  );
  return checkouts.map((checkout) => {
    const isForeign = checkout.currency !== CURRENCY;
    const settledMinor = isForeign ? (checkout.amountMinor * 117n) / 100n : checkout.amountMinor;
    return account.pay(checkout, {
      at: new Date(checkout.createdAt.getTime() + 90_000),
      feeMinor: (settledMinor * (isForeign ? 325n : 150n)) / 10_000n + 25n,
      converted: isForeign ? { currency: CURRENCY, amountMinor: settledMinor } : undefined,
    });
  });
}
