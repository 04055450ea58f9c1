import { eventually, Installation, StripeAccount } from '../support/index.js';

export const csv = (...rows: string[]) => ['Date,Description,Amount', ...rows].join('\n');

/** Entries are `:61:` values, each with its `:86:` text after a space. Balances are like `C261102EUR10,`. */
export function mt940(opening: string, entries: string[], closing: string, account = '987654321') {
  const lines = entries.map((entry) => `:61:${entry.replace(' ', 'NTRFNONREF\n:86:')}`);
  return [':20:STATEMENT', `:25:${account}`, ':28C:0', `:60F:${opening}`, ...lines, `:62F:${closing}`, '-\n'].join(
    '\n',
  );
}

/** An installation with one provider account and many bank accounts, so that each test has its own. */
export class BankFixture {
  private used = 0;

  private constructor(
    readonly app: Installation,
    private readonly stripe: StripeAccount,
  ) {}

  static async start(settings: object = {}) {
    const stripe = new StripeAccount();
    const app = await Installation.start((secret) => ({
      accounts: [{ ...stripe.settings(secret), booksFrom: '2026-01-01' }],
      bankAccounts: [
        ...Array.from({ length: 45 }, (_, index) => ({ id: `bank-${index}`, currency: 'EUR' })),
        { id: 'numbered', currency: 'EUR', number: 'NL02 ABNA 0123 4567 89' },
        { id: 'sterling', currency: 'GBP' },
      ],
      ...settings,
    }));
    return new BankFixture(app, stripe);
  }

  account(id = `bank-${this.used++}`) {
    return new BankAccount(this.app, id);
  }

  /** The provider's webhook for a payout made on 2 November 2026. Returns its reference. */
  async payout(amount: number, { id = this.stripe.newId('po'), status = 'paid', currency = 'eur' } = {}) {
    const created = Date.UTC(2026, 10, 2) / 1000;
    const payout = { object: 'payout', id, amount, currency, status, automatic: true, created, arrival_date: created };
    await this.stripe.send(this.app, this.stripe.event(`payout.${status}`, payout)).expect(200);
    await this.app.drained();
    return id;
  }

  async payoutStatus(reference: string) {
    const payouts = await this.app.list('/v1/settlements', { account: 'stripe' });
    return payouts.find((payout) => payout.reference === reference).status;
  }

  /** The reasons of the open bank cases that mention something. */
  async cases(about: string) {
    const cases = await this.app.list('/v1/cases', { kind: 'bank_difference', status: 'open' });
    return cases
      .filter(({ evidence }) => JSON.stringify(evidence).includes(`"${about}"`))
      .map(({ evidence }) => evidence.reason);
  }
}

export class BankAccount {
  constructor(
    private readonly app: Installation,
    readonly id: string,
  ) {}

  /** Registers an order that is to be paid by a transfer. */
  order(reference: string, amount: string, terms: object = {}) {
    return this.app.post('/v1/orders', { reference, amount, currency: 'EUR', account: `bank:${this.id}`, ...terms });
  }

  upload(file: string | Buffer, query: object = {}) {
    return this.app.api
      .post('/v1/bank/imports')
      .query({ bankAccount: this.id, ...query })
      .type('text/csv')
      .send(file);
  }

  /** Uploads, and waits for matching. */
  async import(file: string | Buffer, query: object = {}) {
    const { body } = await this.upload(file, query).expect(200);
    await this.reaches(body.id, 'completed');
    return body;
  }

  async undo(id: string) {
    await this.app.post(`/v1/imports/${id}/undo`, { reason: 'wrong file' });
    await this.reaches(id, 'undone');
  }

  reaches(id: string, status: string) {
    return eventually(async () => expect(await this.app.get(`/v1/imports/${id}`)).toMatchObject({ status }));
  }

  lines() {
    return this.app.list('/v1/bank/lines', { bankAccount: this.id });
  }

  shows(...statuses: string[]) {
    return eventually(async () => expect((await this.lines()).map(({ status }) => status)).toEqual(statuses));
  }

  async balance(currency = 'EUR') {
    return (await this.app.balances())[`bank:${this.id} ${currency}`] ?? '0.00';
  }

  /** Its journal entries, each as its postings. */
  async entries() {
    const entries = await this.app.list('/v1/ledger/entries');
    return entries
      .filter(({ account }) => account === this.id)
      .map(({ postings }) =>
        postings.map(({ account, amount }: any) => `${account.split(':')[0]} ${amount}`).join(', '),
      );
  }
}
