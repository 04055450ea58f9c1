// Webhooks that bring a customer's details and no fact, and are worked during or after their erasure.
import { LOCK_SPACES, lockKeyOf } from '#database';
import type { SandboxAccount } from '#sandbox';
import { PAID, ProvidersFixture, Sale } from '../conformance/fixture.js';
import { ReviewFixture } from '../review/fixture.js';
import { eventually, type Installation } from '../support/index.js';
import { booksOf, lockWaiters, MARK, tracesOf } from './traces.js';

/** A paid order, and a way to send one more webhook about it, which holds `who`. */
type Paid = () => Promise<{ app: Installation; order: string; send: (who: string) => Promise<unknown> }>;

let stripe: ReviewFixture;
let account: SandboxAccount;
let sales = 0;
const midtrans = new ProvidersFixture({ only: 'midtrans' }, (opened) => (account = opened));
beforeAll(async () => {
  stripe = await ReviewFixture.start();
});

const atStripe =
  (type: string): Paid =>
  async () => {
    const order = await stripe.order();
    const paid = stripe.stripe.paid(order);
    await stripe.deliver(paid);
    const send = (name: string) => {
      const charge = stripe.stripe.charge(paid.data.object.id as string, order, { billing_details: { name } });
      return stripe.stripe.send(stripe.app, { ...charge, type }).expect(200);
    };
    return { app: stripe.app, order, send };
  };

const atMidtrans =
  (changes: object): Paid =>
  async () => {
    const sale = new Sale(midtrans, account, `order-${++sales}`);
    const checkout = await sale.start();
    const [, webhooks] = sale.unsent(() => account.pay(checkout));
    await sale.deliver(webhooks);
    await sale.becomes(PAID);
    const letter = account.courier.sign(webhooks[0]!);
    // The signature covers neither the customer nor these changes.
    const send = async (full_name: string) => {
      const body = JSON.stringify({ ...JSON.parse(letter.body), ...changes, customer_details: { full_name } });
      expect((await account.courier.send({ ...letter, body })).status).toBe(200);
    };
    return { app: midtrans.paidonce, order: sale.reference, send };
  };

const isWorked = async (app: Installation) =>
  (await app.sql('SELECT FROM inbox_work UNION SELECT FROM inbox_hints')).length === 0;

describe.each([
  ['charge.refunded, which only names the payment', atStripe('charge.refunded')],
  ['charge.updated, which only names the payment', atStripe('charge.updated')],
  ['a notification that makes us ask about the payment', atMidtrans({ transaction_status: 'pending' })],
  ['a notification that makes us ask about the order', atMidtrans({ transaction_id: undefined })],
])('%s', (_name, paid) => {
  it.each([
    [
      'after the payloads were searched',
      (order: string) => `SELECT pg_advisory_xact_lock(${LOCK_SPACES.orders}, ${lockKeyOf(order)})`,
    ],
    ['just before the erasure commits', () => 'LOCK TABLE audit_log IN SHARE MODE'],
    ['after the erasure', () => undefined],
  ])('is cut down if it comes %s', async (_moment, holdUp) => {
    const [gone, staying] = [await paid(), await paid()];
    const { app, order } = gone;
    const [books, statement] = [await booksOf(app), holdUp(order)];
    const lock = statement === undefined ? undefined : await app.database.hold(statement);
    const erased = app.post('/v1/erasures', { order, reason: 'They asked' });
    await (lock?.blocking() ?? erased);

    await Promise.all([gone.send(`${MARK}-${order}`), staying.send(`stays-${order}!`)]);
    await eventually(async () => (await isWorked(app)) || (await lockWaiters(app)) >= 2);
    await lock?.release();
    await erased;
    await eventually(() => isWorked(app));

    expect(tracesOf(app, `${MARK}-${order}`.toLowerCase())).toEqual([]);
    expect(tracesOf(app, `stays-${order}!`.toLowerCase())).toHaveLength(1);
    expect(await booksOf(app)).toEqual(books);
    expect(await app.list('/v1/cases')).toEqual([]);
  });
});
