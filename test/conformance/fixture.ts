import {
  becomesTrue,
  decimal,
  imitationOf,
  IMITATIONS,
  minorUnits,
  SandboxAccount,
  Shop,
  type Ability,
  type Checkout,
  type CheckoutTerms,
  type Webhook,
} from '#sandbox';
import { closeLater, eventually, Installation } from '../support/index.js';

/** Whole major units suit every provider and currency. */
export const PRICE = 12_000;

/** An order as users see it. Amounts are in major units, and what is left out must be zero or empty. */
export interface Outcome {
  readonly status: string;
  readonly paid?: number;
  readonly refunded?: number;
  readonly disputed?: number;
  /** The order's postings by ledger account, debits positive. `provider` is the account's own. */
  readonly books?: Record<string, number>;
  readonly openCases?: readonly string[];
  /** How many `order.paid` the shop got. */
  readonly fulfilments?: number;
}

export const PAID = { status: 'paid', paid: PRICE, books: { provider: PRICE, sales: -PRICE }, fulfilments: 1 };

/** Money in suspense, with a case of this kind. */
export const held = (major: number, kind: string) => ({
  status: 'pending',
  books: { provider: major, suspense: -major },
  openCases: [kind],
});

interface Options {
  /** Leaves the other providers out. */
  readonly only?: string;
  /** Goes into every account's settings. */
  readonly eachAccount?: object;
  readonly reconciliation?: object;
}

/** One server and one shop, with an account at every imitated provider. */
export class ProvidersFixture {
  readonly shop = new Shop();
  paidonce!: Installation;
  private readonly accounts = new Map<string, SandboxAccount>();
  private orderCount = 0;

  /** `prepare` runs on each account before the server reads them. */
  constructor({ only, eachAccount, ...config }: Options = {}, prepare?: (account: SandboxAccount) => void) {
    beforeAll(async () => {
      await this.shop.listen();
      closeLater(() => this.shop.close());
      for (const imitation of only ? [imitationOf(only)] : IMITATIONS) {
        const account = await SandboxAccount.open(imitation);
        closeLater(() => account.close());
        prepare?.(account);
        this.accounts.set(account.id, account);
      }
      const accounts = [...this.accounts.values()];
      this.paidonce = await Installation.start((secret) => ({
        accounts: accounts.map((account) => ({ ...account.settings(secret), requestsPerSecond: 500, ...eachAccount })),
        subscribers: [this.shop.settings(secret)],
        ...config,
      }));
      for (const account of accounts) account.connect(this.paidonce.url);
      for (const account of accounts) {
        if (account.can('sweep') && account.api.health === 'up') await this.paidonce.firstSweep(account.id);
      }
    });
  }

  /** Declares the same scenarios for each provider. One that needs an ability exists only for those that have it. */
  forEachProvider(declare: (scenario: (name: string, needs: Ability[], run: Scenario) => void) => void): void {
    describe.each(IMITATIONS)('$provider', ({ provider, abilities, unlisted = [] }) => {
      declare((name, needs, run) => {
        if (!needs.every((ability) => abilities.includes(ability))) return;
        if (needs.includes('sweep') && needs.some((ability) => unlisted.includes(ability))) return;
        it.concurrent(name, () => {
          const account = this.accounts.get(provider)!;
          return run(new Sale(this, account, `order-${++this.orderCount}`), account);
        });
      });
    });
  }
}

type Scenario = (sale: Sale, account: SandboxAccount) => Promise<void>;

/** One order, at one provider. */
export class Sale {
  constructor(
    private readonly fixture: ProvidersFixture,
    private readonly account: SandboxAccount,
    readonly reference: string,
  ) {}

  minor(major: number): bigint {
    return minorUnits(major, this.account.currency);
  }

  amount(major: number): string {
    return decimal(this.minor(major), this.account.currency);
  }

  openCheckout(price = PRICE, terms: Partial<CheckoutTerms> = {}): Checkout {
    return this.account.openCheckout({ orderReference: this.reference, amountMinor: this.minor(price), ...terms });
  }

  /** The order that the provider's sale became, once there is one. */
  async createdFrom(checkout: Checkout): Promise<Sale> {
    const search = checkout.payments.at(-1)?.id ?? this.account.providerReference(checkout);
    let found: any[] = [];
    await eventually(async () => {
      // Where only time can show that no order is coming, it passes at once, when the provider has been asked.
      await this.fixture.paidonce.sql(
        `UPDATE follow_ups SET created_at = now() - interval '1 minute'
         WHERE kind = 'deferred' AND reference = $1 AND NOT EXISTS (SELECT FROM checks WHERE target_id = $1)`,
        [search],
      );
      // A renewal's payment may mention the first order too.
      found = (await this.fixture.paidonce.list('/v1/orders', { search })).filter(
        ({ origin }) => origin === 'provider',
      );
      expect(found).toHaveLength(1);
    }, 70_000);
    return new Sale(this.fixture, this.account, found[0].reference);
  }

  order(): Promise<any> {
    return this.fixture.paidonce.get(`/v1/orders/${encodeURIComponent(this.reference)}`);
  }

  async register(checkout: Checkout | undefined, terms: object = {}): Promise<void> {
    await this.fixture.paidonce.post('/v1/orders', {
      reference: this.reference,
      account: this.account.id,
      amount: this.amount(PRICE),
      currency: this.account.currency,
      providerReference: checkout && this.account.providerReference(checkout),
      ...terms,
    });
  }

  /** Opens a checkout that charges `price`, and registers the order for PRICE. */
  async start(options: { price?: number; method?: Checkout['method']; terms?: object } = {}): Promise<Checkout> {
    const [checkout, webhooks] = this.unsent(() => this.openCheckout(options.price, { method: options.method }));
    await this.register(checkout, options.terms);
    await this.deliver(webhooks);
    return checkout;
  }

  /** A second checkout for the same order, which the shop registers as another attempt. */
  async startAgain(): Promise<Checkout> {
    const checkout = this.openCheckout();
    await this.post('payments', {
      account: this.account.id,
      providerReference: this.account.providerReference(checkout),
    });
    return checkout;
  }

  /** An order that has been paid, booked and fulfilled. */
  async paid() {
    const payment = this.account.pay(await this.start());
    await this.becomes(PAID);
    return payment;
  }

  post(action: string, body?: object): Promise<any> {
    return this.fixture.paidonce.post(`/v1/orders/${this.reference}/${action}`, body);
  }

  unsent<T>(act: () => T): [T, Webhook[]] {
    return this.account.courier.intercept(act);
  }

  /** Each webhook is acknowledged and worked before the next is sent. */
  async deliver(webhooks: readonly Webhook[]): Promise<void> {
    for (const webhook of webhooks) {
      const { status } = await this.account.courier.send(this.account.courier.sign(webhook));
      expect(`${webhook.type}: ${status}`).toMatch(/: 2\d\d$/);
      await this.fixture.paidonce.drained();
    }
  }

  /** Waits for the outcome, and checks that it still holds when no work is left. */
  async becomes(outcome: Outcome): Promise<void> {
    const { status, paid = 0, refunded = 0, disputed = 0, books = {}, openCases = [], fulfilments = 0 } = outcome;
    const expected = {
      status,
      paid: this.amount(paid),
      refunded: this.amount(refunded),
      disputed: this.amount(disputed),
      books: Object.fromEntries(Object.entries(books).map(([account, major]) => [account, this.amount(major)])),
      openCases,
      fulfilments,
    };
    // Waiting for the shop costs no request, and it is nearly always the last to know.
    await becomesTrue(async () => this.fixture.shop.fulfilmentsOf(this.reference) === fulfilments, 20_000);
    await eventually(async () => {
      const order = await this.order();
      // Until the order is right, the lists need not be read.
      expect(order).toMatchObject({ status, paid: expected.paid, refunded: expected.refunded });
      expect(await this.observe(order)).toEqual(expected);
    });
    await this.fixture.paidonce.drained();
    expect(await this.observe()).toEqual(expected);
  }

  list(path: string): Promise<any[]> {
    return this.fixture.paidonce.list(path, { order: this.reference });
  }

  /** The types of the events that the shop got about this order. */
  get told(): string[] {
    return this.fixture.shop.eventsOf(this.reference).map(({ type }) => type);
  }

  private async observe(order = this.order()) {
    const [{ status, paid, refunded, disputed }, entries, cases] = await Promise.all([
      order,
      this.list('/v1/ledger/entries'),
      this.list('/v1/cases'),
    ]);
    const sums = new Map<string, bigint>();
    for (const { account, amount } of entries.flatMap(({ postings }) => postings)) {
      const name = account === `provider:${this.account.id}` ? 'provider' : account;
      sums.set(name, (sums.get(name) ?? 0n) + BigInt(amount.replace('.', '')));
    }
    const books = [...sums]
      .filter(([, sum]) => sum !== 0n)
      .map(([name, sum]) => [name, decimal(sum, this.account.currency)]);
    return {
      status,
      paid,
      refunded,
      disputed,
      books: Object.fromEntries(books),
      openCases: cases
        .filter((found) => found.status === 'open')
        .map(({ kind }): string => kind)
        .sort(),
      fulfilments: this.fixture.shop.fulfilmentsOf(this.reference),
    };
  }
}
