// Webhooks that bring a customer's details and no fact, and are worked during or after their erasure.
import { LOCK_SPACES, lockKeyOf } from '#database';
import type { SandboxAccount, Webhook } from '#sandbox';
import { PAID, ProvidersFixture, Sale } from '../conformance/fixture.js';
import { ReviewFixture } from '../review/fixture.js';
import { eventually, type Installation } from '../support/index.js';
import { booksOf, lockWaiters, MARK, tracesOf } from './traces.js';

/** A paid order, and a way to send one more webhook about it, which holds `who`. */
type Paid = () => Promise<{ app: Installation; order: string; send: (who: string) => Promise<unknown> }>;

let stripe: ReviewFixture;
let account: SandboxAccount;
let sales = 0;
const midtrans = new ProvidersFixture({}, (opened) => {
  if (opened.id === 'midtrans') account = opened;
});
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

/** The signature covers neither the customer nor these changes. */
async function notify(webhook: Webhook, full_name: string, changes = {}) {
  const letter = account.courier.sign(webhook);
  const body = JSON.stringify({ ...JSON.parse(letter.body), ...changes, customer_details: { full_name } });
  expect((await account.courier.send({ ...letter, body })).status).toBe(200);
}

const atMidtrans =
  (changes: object, registeredAt?: string): Paid =>
  async () => {
    const sale = new Sale(midtrans, account, `order-${++sales}`);
    if (registeredAt) await sale.register(undefined, { account: registeredAt });
    const checkout = await (registeredAt ? sale.startAgain() : sale.start());
    const [, webhooks] = sale.unsent(() => account.pay(checkout));
    await sale.deliver(webhooks);
    await sale.becomes(PAID);
    const send = (who: string) => notify(webhooks[0]!, who, changes);
    return { app: midtrans.paidonce, order: sale.reference, send };
  };

const isWorked = async (app: Installation) =>
  (await app.sql('SELECT FROM inbox_work UNION SELECT FROM inbox_hints')).length === 0;

describe.each([
  ['charge.refunded, which only names the payment', atStripe('charge.refunded')],
  ['charge.updated, which only names the payment', atStripe('charge.updated')],
  ['a notification that makes us ask about the payment', atMidtrans({ transaction_status: 'pending' })],
  ['a notification that makes us ask about the order', atMidtrans({ transaction_id: undefined })],
  ['the same, for an order of another account', atMidtrans({ transaction_id: undefined }, 'xendit')],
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

describe('a webhook about a payment that is new to us', () => {
  const erase = (app: Installation, order: string) => app.post('/v1/erasures', { order, reason: 'They asked' });

  it("is cut down once Midtrans's answer ties it to an erased order", async () => {
    const [app, sale] = [midtrans.paidonce, new Sale(midtrans, account, 'order-erased-unpaid')];
    const checkout = await sale.start();
    await erase(app, sale.reference);
    await notify(sale.unsent(() => account.pay(checkout))[1][0]!, `${MARK}-unpaid`);
    await sale.becomes(PAID);
    expect(tracesOf(app, `${MARK}-unpaid`)).toEqual([]);
  });

  it("is cut down once Stripe's next one ties it to an erased order", async () => {
    const order = await stripe.order();
    await erase(stripe.app, order);
    const paid = stripe.stripe.paid(order);
    const billing_details = { name: `${MARK}-early` };
    const charge = stripe.stripe.charge(paid.data.object.id as string, order, { billing_details });
    await stripe.deliver({ ...charge, type: 'charge.updated' });
    await stripe.deliver(paid);
    expect(await stripe.app.inspect(order)).toMatchObject({ order: { status: 'paid' }, eventTypes: ['order.paid'] });
    expect(tracesOf(stripe.app, `${MARK}-early`)).toEqual([]);
  });
});

it("leaves a webhook whose payment's id is the reference of an erased order", async () => {
  const { app, order, send } = await atStripe('charge.updated')();
  const reference = (await app.get(`/v1/orders/${order}`)).payments[0].id;
  await app.post('/v1/erasures', { order: await stripe.order({ reference }), reason: 'They asked' });
  await send('stays-alike');
  await app.drained();
  expect(tracesOf(app, 'stays-alike')).toHaveLength(1);
});

it("holds up no other customer's webhook during an erasure of many orders", async () => {
  const { app } = stripe;
  const customer = { email: 'many@example.com' };
  await app.post('/v1/orders/batch', { orders: Array.from({ length: 600 }, () => stripe.stripe.order({ customer })) });
  const others = await Promise.all(Array.from({ length: 20 }, atStripe('charge.updated')));
  const lock = await app.database.hold('LOCK TABLE customers, orders IN SHARE MODE');
  const erased = app.post('/v1/erasures', { ...customer, reason: 'They asked' });
  await lock.blocking();

  await Promise.all(others.map(({ send }) => send('stays-meanwhile')));
  await eventually(() => isWorked(app), 10_000);
  await lock.release();
  expect((await erased).orders).toHaveLength(600);
});
