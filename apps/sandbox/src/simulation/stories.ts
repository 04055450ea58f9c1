import type { SandboxAccount } from '../account.js';
import { minorUnits } from '../amounts.js';
import type { Ability } from '../imitation.js';
import type { Random } from '../random.js';
import type { Checkout, Payment } from '../truth.js';

/** An order as the shop knows it. */
export interface ShopOrder {
  readonly reference: string;
  readonly story: string;
  readonly account: SandboxAccount;
  readonly amountMinor: bigint;
  underpayment: 'review' | 'accumulate';
  registered: boolean;
  cancelled: boolean;
}

export interface ShopCall {
  readonly action: 'register' | 'attempt' | 'cancel';
  readonly checkout: Checkout;
}

/** A yield lets other orders and faults happen. A shop call that it yields is made before the story goes on. */
export type Steps<Result = void> = Generator<ShopCall | undefined, Result>;

interface Story {
  readonly name: string;
  readonly weight: number;
  readonly needs?: Ability;
  play(order: ShopOrder, account: SandboxAccount, random: Random): Steps;
}

function open(order: ShopOrder, amountMinor = order.amountMinor, method?: Checkout['method']): Checkout {
  return order.account.openCheckout({ orderReference: order.reference, amountMinor, method });
}

function* shopCall(action: ShopCall['action'], checkout: Checkout): Steps<Checkout> {
  yield { action, checkout };
  return checkout;
}

function registered(...terms: Parameters<typeof open>): Steps<Checkout> {
  return shopCall('register', open(...terms));
}

function* paid(order: ShopOrder): Steps<Payment> {
  const payment = order.account.pay(yield* registered(order));
  yield;
  return payment;
}

function quarter({ amountMinor }: ShopOrder): bigint {
  return amountMinor / 4n;
}

/** A price in whole major units, even when quartered. */
export function somePrice(random: Random, currency: string): bigint {
  return minorUnits(4 * random.integer(5, 5000), currency);
}

export const STORIES: readonly Story[] = [
  {
    name: 'paid',
    weight: 56,
    *play(order) {
      yield* paid(order);
    },
  },
  {
    name: 'paid, with every webhook lost',
    weight: 3,
    needs: 'status_query',
    *play(order, account) {
      const checkout = yield* registered(order);
      account.courier.intercept(() => account.pay(checkout));
    },
  },
  {
    name: 'paid before it is registered',
    weight: 3,
    *play(order, account) {
      yield* shopCall('register', account.pay(open(order)).checkout);
    },
  },
  {
    name: 'paid, and never registered',
    weight: 1,
    *play(order, account) {
      account.pay(open(order));
      yield;
    },
  },
  {
    name: 'abandoned',
    weight: 2,
    *play(order, account) {
      account.expire(yield* registered(order));
    },
  },
  {
    name: 'declined, then paid',
    weight: 4,
    *play(order, account) {
      account.decline(yield* registered(order));
      account.pay(yield* shopCall('attempt', open(order)));
    },
  },
  {
    name: 'paid by direct debit',
    weight: 3,
    *play(order, account) {
      const payment = account.begin(yield* registered(order, order.amountMinor, 'direct_debit'));
      yield;
      account.capture(payment);
    },
  },
  {
    name: 'authorised, then captured',
    weight: 3,
    needs: 'manual_capture',
    *play(order, account) {
      const payment = account.authorize(yield* registered(order));
      yield;
      account.capture(payment);
    },
  },
  {
    name: 'paid with a surcharge',
    weight: 3,
    needs: 'surcharge',
    *play(order, account) {
      account.pay(yield* registered(order), { surchargeMinor: minorUnits(3, account.currency) });
    },
  },
  {
    name: 'paid in two transfers',
    weight: 3,
    needs: 'virtual_account',
    *play(order, account) {
      order.underpayment = 'accumulate';
      const checkout = yield* registered(order, order.amountMinor, 'virtual_account');
      account.pay(checkout, { amountMinor: quarter(order) });
      yield;
      account.pay(checkout, { amountMinor: 3n * quarter(order) });
    },
  },
  {
    name: 'paid the wrong amount',
    weight: 2,
    *play(order, account, random) {
      account.pay(yield* registered(order, random.pick([3n, 5n]) * quarter(order)));
    },
  },
  {
    name: 'paid after cancellation',
    weight: 1,
    *play(order, account) {
      account.pay(yield* shopCall('cancel', yield* registered(order)));
    },
  },
  {
    name: 'paid twice',
    weight: 3,
    *play(order, account, random) {
      const checkouts = [yield* registered(order), yield* shopCall('attempt', open(order))];
      const payments = checkouts.map((checkout) => account.pay(checkout));
      yield;
      if (random.chance(0.5)) account.refund(random.pick(payments));
    },
  },
  {
    name: 'refunded',
    weight: 6,
    *play(order, account, random) {
      const payment = yield* paid(order);
      account.refund(payment, { amountMinor: quarter(order) });
      yield;
      const second = account.refund(payment, { amountMinor: random.pick([1n, 3n]) * quarter(order), state: 'pending' });
      yield;
      account.moveRefund(second, 'succeeded');
    },
  },
  {
    name: 'refunded, until the refund fails',
    weight: 2,
    needs: 'refund_failure',
    *play(order, account) {
      const refund = account.refund(yield* paid(order));
      yield;
      account.moveRefund(refund, 'failed');
    },
  },
  {
    name: 'disputed',
    weight: 3,
    needs: 'dispute',
    *play(order, account, random) {
      const feeMinor = account.can('dispute_fee') ? minorUnits(15, account.currency) : 0n;
      const dispute = account.dispute(yield* paid(order), { feeMinor });
      yield;
      if (random.chance(0.8)) account.moveDispute(dispute, random.pick(['won', 'lost']));
    },
  },
  {
    name: 'paid, then taken back',
    weight: 1,
    needs: 'reversal',
    *play(order, account) {
      account.reverse(yield* paid(order));
    },
  },
  {
    name: 'paid, beside an outbound transfer',
    weight: 2,
    needs: 'transfer',
    *play(order, account, random) {
      const transfer = account.transfer({ amountMinor: quarter(order) });
      yield* paid(order);
      if (random.chance(0.3)) account.moveTransfer(transfer, 'reversed');
    },
  },
];
