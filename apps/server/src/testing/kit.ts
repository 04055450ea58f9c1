import {
  becomesTrue,
  isAcknowledgement,
  refundedMinor,
  type Forwarder,
  type PaidonceClient,
  type Payment,
  type SandboxAccount,
  type StatusView,
  type Webhook,
} from '#sandbox';
import { Sale } from './sale.js';
import type { Acts, Delivery, Part, PayOptions, TestOrder } from './types.cjs';

const TIMEOUT_MS = 30_000;
const COPIES = { send: 1, lose: 0, repeat: 3 };

/** What a shop's test can make happen at the providers. */
export class Kit implements Acts {
  private readonly webhooksByOrder = new Map<string, Webhook[]>();
  private readonly ordersWithLostWebhooks = new Set<string>();

  constructor(
    private readonly client: PaidonceClient,
    private readonly accounts: readonly SandboxAccount[],
    private readonly shop: Forwarder,
  ) {}

  async pay(reference: string, options: PayOptions = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    const checkout = await sale.checkout(options);
    const isFree = checkout.amountMinor === 0n;
    const act = (): unknown => (isFree ? sale.account.complete(checkout) : sale.account.pay(checkout));
    const captured = countOf(sale.order, 'captured');
    return this.play(sale, options, act, (order) =>
      isFree ? order.status === 'paid' : countOf(order, 'captured') > captured,
    );
  }

  async shortPay(reference: string, amount?: string, options: Delivery = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    return this.pay(reference, { ...options, amount: amount ?? sale.half });
  }

  async fail(reference: string, options: Delivery = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    const checkout = await sale.checkout();
    const failed = countOf(sale.order, 'failed');
    // A failure that carries no reference reaches the order only when the provider is next asked.
    const isShown = (order: TestOrder): boolean => !checkout.orderReference || countOf(order, 'failed') > failed;
    return this.play(sale, options, () => sale.account.decline(checkout), isShown);
  }

  async refund(reference: string, options: Part = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    const { payment, amountMinor } = partOf(sale, options, 'refund');
    return this.play(sale, options, () => sale.account.refund(payment, { amountMinor }));
  }

  async dispute(reference: string, options: Part = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    sale.require('dispute');
    const { payment, amountMinor } = partOf(sale, options, 'dispute');
    return this.play(sale, options, () => sale.account.dispute(payment, { amountMinor }));
  }

  async closeDispute(reference: string, outcome: 'won' | 'lost', options: Delivery = {}): Promise<TestOrder> {
    if (outcome !== 'won' && outcome !== 'lost') throw new Error('A dispute is won or lost.');
    const sale = await this.saleOf(reference);
    const isOpen = ({ state }: { state: string }): boolean => state === 'open';
    const dispute = sale.payment(({ disputes }) => disputes.some(isOpen), 'open dispute').disputes.find(isOpen)!;
    return this.play(sale, options, () => sale.account.moveDispute(dispute, outcome));
  }

  async renew(reference: string, { amount }: Pick<Part, 'amount'> = {}): Promise<TestOrder> {
    const sale = await this.saleOf(reference);
    const { account } = sale;
    const { checkout } = sale.payment(
      ({ checkout: { channel } }) => channel === 'subscription' || channel === 'renewal',
      'subscription. Pay it with { subscription: true }',
    );
    const terms = {
      amountMinor: amount === undefined ? checkout.bill.subtotalMinor : sale.minor(amount),
      currency: checkout.currency,
      follows: checkout.follows ?? checkout,
    };
    const [{ id }, webhooks] = account.courier.intercept(() =>
      account.pay(account.openCheckout({ ...terms, channel: 'renewal' })),
    );
    await this.deliver(account, webhooks);
    const find = async (): Promise<TestOrder | undefined> =>
      (await this.client.list<TestOrder>('/v1/orders', { search: id }))[0];
    await waitFor('the renewal to become an order', async () => (await find())?.status === 'paid');
    const renewal = (await find())!.reference;
    this.webhooksByOrder.set(renewal, webhooks);
    return this.outcome(renewal);
  }

  async repeatWebhooks(reference: string): Promise<TestOrder> {
    const { account } = await this.saleOf(reference);
    await this.deliver(account, this.webhooksByOrder.get(reference) ?? []);
    // Where a webhook is only a hint, its receipt is finished before the provider has been asked.
    if (this.ordersWithLostWebhooks.delete(reference)) {
      await waitFor(`${reference} to show it. See /v1/cases`, async () => (await this.saleOf(reference)).isUpToDate);
    }
    return this.outcome(reference);
  }

  async subscribe(url: string): Promise<void> {
    if (!URL.canParse(url) || !/^https?:/.test(url)) throw new Error('Give a URL like http://127.0.0.1:4200/events');
    this.shop.target = url;
  }

  async repeatEvents(reference: string): Promise<number[]> {
    if (this.shop.target === undefined) throw new Error('Call subscribe first.');
    await this.outcome(reference);
    const statuses: number[] = [];
    for (const [id, { body }] of this.eventsOf(reference)) statuses.push(await this.shop.pass(id, body));
    return statuses;
  }

  async settle(): Promise<void> {
    await waitFor('your shop to take every event', async () => (await this.isQuiet()) && this.shop.failing === 0);
  }

  /** Does something at the provider, and waits until the order shows it. */
  private async play(
    sale: Sale,
    { webhooks: fate = 'send' }: Delivery,
    act: () => unknown,
    isShown = (order: TestOrder): boolean =>
      sale.lacksPayment || JSON.stringify(order.payments) !== JSON.stringify(sale.order.payments),
  ): Promise<TestOrder> {
    if (!Object.hasOwn(COPIES, fate)) throw new Error('webhooks is send, lose or repeat.');
    const { reference } = sale.order;
    const [, webhooks] = sale.account.courier.intercept(act);
    this.webhooksByOrder.set(reference, [...(this.webhooksByOrder.get(reference) ?? []), ...webhooks]);
    if (fate === 'lose' && webhooks.length > 0) this.ordersWithLostWebhooks.add(reference);
    for (let copy = 0; copy < COPIES[fate]; copy++) await this.deliver(sale.account, webhooks);
    if (fate !== 'lose' && webhooks.length > 0) {
      await waitFor(`${reference} to show it. See /v1/cases`, async () => isShown(await this.order(reference)));
    }
    return this.outcome(reference);
  }

  private async deliver({ courier }: SandboxAccount, webhooks: readonly Webhook[]): Promise<void> {
    for (const webhook of webhooks) {
      const reply = await courier.send(courier.sign(webhook));
      if (!isAcknowledgement(reply)) throw new Error(`paidonce answered ${webhook.type} with ${reply.status}.`);
    }
  }

  /** The order, once the shop has answered each event, and the feed has them. */
  private async outcome(reference: string): Promise<TestOrder> {
    await waitFor('your shop to answer', () => this.isQuiet());
    await waitFor('the feed', async () => {
      const feed = await this.client.list<{ id: string }>('/v1/events', { order: reference });
      return this.eventsOf(reference).every(([id]) => feed.some((event) => event.id === id));
    });
    return this.order(reference);
  }

  /** An event that the shop has refused stays pending, and does not count. */
  private async isQuiet(): Promise<boolean> {
    if (this.accounts.some(({ courier }) => courier.pending > 0)) return false;
    const { receipts, outbox } = await this.client.get<StatusView>('/v1/status');
    return receipts.pending === 0 && outbox.pending <= this.shop.failing;
  }

  private eventsOf(reference: string): [string, { body: string }][] {
    return [...this.shop.passed].filter(([, { order }]) => order === reference);
  }

  private order(reference: string): Promise<TestOrder> {
    return this.client.get(`/v1/orders/${encodeURIComponent(reference)}`);
  }

  private async saleOf(reference: string): Promise<Sale> {
    const order = await this.order(reference);
    const account = this.accounts.find(({ id }) => id === order.account);
    if (!account) throw new Error(`No provider is imitated for the account ${order.account}.`);
    return new Sale(this.client, account, order);
  }
}

function countOf({ payments }: TestOrder, wanted: string): number {
  return payments.filter(({ status }) => status === wanted).length;
}

function partOf(sale: Sale, { amount }: Part, act: string): { payment: Payment; amountMinor?: bigint } {
  const amountMinor = amount === undefined ? undefined : sale.minor(amount);
  if (amountMinor === 0n) throw new Error(`A ${act} must be above 0.`);
  const hasEnough = (payment: Payment): boolean => payment.amountMinor - refundedMinor(payment) >= (amountMinor ?? 1n);
  return { payment: sale.payment(hasEnough, `payment with ${amount ?? 'anything'} left to ${act}`), amountMinor };
}

async function waitFor(what: string, check: () => Promise<boolean>): Promise<void> {
  if (!(await becomesTrue(check, TIMEOUT_MS))) throw new Error(`Waited ${TIMEOUT_MS / 1000} seconds for ${what}.`);
}
