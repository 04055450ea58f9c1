import { DateTime } from 'luxon';
import {
  decimal,
  imitationOf,
  playMonth,
  Random,
  SandboxAccount,
  type Month,
  type PaidonceClient,
  type SecretStore,
} from '#sandbox';
import type { FetchView } from '#settlement';
import { waitFor } from './wait-for.js';

export const BANK_ACCOUNT = { id: 'main', currency: 'EUR', number: 'NL02ABNA0123456789' };

const ORDERS_PER_DAY = 4;
const { currency } = BANK_ACCOUNT;

/** Four weeks of a shop in Europe, up to now. All of it goes in as webhooks and files, like any real month. */
export class History {
  private readonly today = DateTime.utc().startOf('day');
  private readonly firstDay = this.today.minus({ days: 28 }).toJSDate();

  static async open(seed: string): Promise<History> {
    const open = (provider: string): Promise<SandboxAccount> =>
      SandboxAccount.open(imitationOf(provider), { id: `${provider}-eu`, seed });
    return new History(await open('stripe'), await open('adyen'));
  }

  private constructor(
    private readonly stripe: SandboxAccount,
    private readonly adyen: SandboxAccount,
  ) {}

  private get accounts(): SandboxAccount[] {
    return [this.stripe, this.adyen];
  }

  accountSettings(secret: SecretStore): object[] {
    const booksFrom = this.firstDay.toISOString();
    return this.accounts.map((account) => ({ ...account.settings(secret), booksFrom }));
  }

  async play(client: PaidonceClient): Promise<void> {
    for (const account of this.accounts) account.connect(client.url);
    // A balance read while sales are still being dated in the past would never agree with the books.
    await this.fetched(client);
    const month = await playMonth({
      stripe: this.stripe,
      adyen: this.adyen,
      firstDay: this.firstDay,
      iban: BANK_ACCOUNT.number,
      ordersPerDay: ORDERS_PER_DAY,
      register: (orders) => client.post('/v1/orders/batch', { orders }),
    });
    await this.sellSinceLastPayout(client);
    await Promise.all(this.accounts.map(({ courier }) => courier.settled()));
    await waitFor('the webhooks', () => client.isIdle());
    await this.importFiles(client, month);
    const wholeMonth = new URLSearchParams({ account: this.stripe.id, from: this.firstDay.toISOString() });
    await client.post(`/v1/settlements/fetches?${wholeMonth}`);
    await this.fetched(client);
  }

  async close(): Promise<void> {
    await Promise.all(this.accounts.map((account) => account.close()));
  }

  private fetched(client: PaidonceClient): Promise<void> {
    return waitFor("Stripe's settlement lines", async () => {
      const fetches = await client.list<FetchView>('/v1/settlements/fetches');
      return fetches.some(({ account, busy }) => account === this.stripe.id && !busy);
    });
  }

  /** The last three days, with three payments that need a person. */
  private async sellSinceLastPayout(client: PaidonceClient): Promise<void> {
    const random = new Random(this.today.toISODate());
    const sales = [2, 1, 0].flatMap((daysAgo) =>
      Array.from({ length: 2 * ORDERS_PER_DAY }, (_, index) => {
        const account = this.accounts[index % 2]!;
        const day = this.today.minus({ days: daysAgo });
        const at = new Date(Math.min(day.plus({ hours: 7 + index }).toMillis(), Date.now()));
        const orderReference = `${account.id}-${day.toISODate()}-${Math.floor(index / 2) + 1}`;
        return { account, at, orderReference, currency, amountMinor: BigInt(random.integer(30, 180) * 100 - 1) };
      }),
    );
    const orders = sales.map(({ account, orderReference: reference, amountMinor }) => {
      return { reference, account: account.id, amount: decimal(amountMinor, currency), currency };
    });
    await client.post('/v1/orders/batch', { orders });
    const [late, short] = [sales[3]!, sales[12]!];
    await client.post(`/v1/orders/${late.orderReference}/cancel`);
    short.amountMinor -= 495n;
    const stray = { ...sales[9]!, orderReference: 'invoice-2291', amountMinor: 34_000n };
    for (const { account, ...terms } of [...sales, stray]) {
      account.pay(account.openCheckout(terms), { at: terms.at, feeMinor: (terms.amountMinor * 15n) / 1000n + 25n });
    }
  }

  private async importFiles(
    client: PaidonceClient,
    { stripeReport, adyenReports, bankStatement }: Month,
  ): Promise<void> {
    const matched = (): Promise<void> =>
      waitFor('the imports', async () => (await client.list('/v1/imports', { status: 'matching' })).length === 0);
    const report = ({ id }: SandboxAccount, fileName: string, content: string): Promise<unknown> =>
      client.upload('/v1/settlements/imports', { account: id, fileName }, content);
    await report(this.stripe, 'stripe-balance.csv', stripeReport);
    for (const [index, content] of adyenReports.entries())
      await report(this.adyen, `adyen-batch-${index + 1}.csv`, content);
    await matched();
    // The bank has cut one deposit's reference off, so its match is only suggested.
    const statement = bankStatement.replace(/STRIPE PAYOUT \w+/, 'STRIPE');
    await client.upload('/v1/bank/imports', { bankAccount: BANK_ACCOUNT.id, fileName: 'statement.xml' }, statement);
    await matched();
  }
}
