import { formatMinor, parseMoney } from '#kernel';
import type { Ability, Checkout, PaidonceClient, Payment, SandboxAccount } from '#sandbox';
import type { PayOptions, TestOrder } from './types.cjs';

type ShownPayment = TestOrder['payments'][number] &
  Record<'refunds' | 'disputes', readonly { readonly status: string }[]>;

/** One order, as its provider knows it. */
export class Sale {
  constructor(
    private readonly client: PaidonceClient,
    readonly account: SandboxAccount,
    readonly order: TestOrder,
  ) {}

  /** Whole major units, which suit every provider, unless that would be nothing. */
  get half(): string {
    const { amount, currency } = this.order;
    const [halfMinor, unitMinor] = [this.minor(amount) / 2n, this.minor('1')];
    return formatMinor(halfMinor - (halfMinor % unitMinor) || halfMinor, currency);
  }

  /** A payment's webhooks were lost, so what then happens to it may not show either. */
  get lacksPayment(): boolean {
    const taken = this.checkouts.flatMap(({ payments }) => payments).filter(({ state }) => state === 'captured');
    return taken.length > this.order.payments.filter(({ status }) => status === 'captured').length;
  }

  /** Whether the order shows each of its payments, refunds and disputes as the provider has them. */
  get isUpToDate(): boolean {
    const payments = this.checkouts.flatMap((checkout) => checkout.payments);
    return payments.every(({ id, state, checkout, refunds, disputes }) => {
      const shown = this.order.payments.find((payment) => payment.id === id) as ShownPayment | undefined;
      // A renewal is an order of its own, and a failure that carries no reference waits for the provider to be asked.
      if (!shown) return checkout.channel === 'renewal' || (state === 'failed' && !checkout.orderReference);
      return (
        shown.status === state &&
        shown.refunds.filter(({ status }) => status === 'succeeded').length >=
          refunds.filter((refund) => refund.state === 'succeeded').length &&
        disputes.every((dispute) => shown.disputes.some(({ status }) => status === dispute.state))
      );
    });
  }

  minor(amount: string): bigint {
    const { currency } = this.order;
    const money = typeof amount === 'string' ? parseMoney(amount, currency) : undefined;
    if (!money) throw new Error(`${JSON.stringify(amount)} is not an amount of ${currency}. Write it like "12.50".`);
    return money.minor;
  }

  require(ability: Ability): void {
    if (!this.account.can(ability))
      throw new Error(`The imitation of ${this.account.imitation.provider} has no ${ability}.`);
  }

  /** The checkout that the shop opened. If there is none, or these options need another, a new one. */
  async checkout({ amount, discount, shipping, tax, subscription }: PayOptions = {}): Promise<Checkout> {
    const { account, order } = this;
    const changes = Object.entries({ discount, shipping, tax, subscription }).filter(([, value]) => value);
    for (const [ability] of changes) this.require(ability as Ability);
    const open = this.checkouts.findLast(({ state }) => state === 'open');
    if (open && changes.length === 0 && amount === undefined) return open;

    const checkout = account.openCheckout({
      orderReference: order.reference,
      amountMinor: amount === undefined && open ? open.bill.subtotalMinor : this.minor(amount ?? order.amount),
      currency: open?.currency ?? order.currency,
      discountMinor: this.minor(discount ?? '0'),
      shippingMinor: this.minor(shipping ?? '0'),
      taxMinor: this.minor(tax ?? '0'),
      channel: subscription ? 'subscription' : (open?.channel ?? 'page'),
    });
    // An attempt would reopen an expired order, and so hide that its payment is late.
    if (order.status !== 'expired' && order.status !== 'cancelled') {
      const attempt = { account: account.id, providerReference: account.providerReference(checkout) };
      await this.client.post(`/v1/orders/${encodeURIComponent(order.reference)}/payments`, attempt);
    }
    return checkout;
  }

  /** The latest payment that took money and that `fits`. */
  payment(fits: (payment: Payment) => boolean, lack: string): Payment {
    const payments = this.checkouts.flatMap((checkout) => checkout.payments);
    const found = payments.findLast((payment) => payment.state === 'captured' && fits(payment));
    if (!found) throw new Error(`The order ${this.order.reference} has no ${lack}.`);
    return found;
  }

  private get checkouts(): Checkout[] {
    const { account, order } = this;
    const shown = order.payments.map(({ id }) => account.payments.get(id)?.checkout);
    const registered = account.checkouts.get(order.providerReference ?? '');
    return [...new Set([registered, ...shown, ...account.checkoutsOf(order.reference)])].filter((one) => !!one);
  }
}
