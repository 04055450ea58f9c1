import { ReviewFixture } from '../review/fixture.js';
import { eventually, Subscriber, type Installation, type StripeEvent } from '../support/index.js';
import { booksOf, lockWaiters, MARK, tracesOf } from './traces.js';

const reason = 'They asked';
let fixture: ReviewFixture;
let app: Installation;
let shop: Subscriber;
const erase = (whom: object) => app.post('/v1/erasures', { reason, ...whom });

beforeAll(async () => {
  shop = await Subscriber.start();
  fixture = await ReviewFixture.start((secret) => ({
    subscribers: [{ ...shop.settings(secret), events: ['order.paid', 'case.opened'] }],
  }));
  app = fixture.app;
});

async function sale(who: string, payment = {}) {
  const email = `${who}@example.com`;
  const order = await fixture.order({ metadata: { who } });
  return { who, email, order, paid: fixture.stripe.paid(order, { receipt_email: email, ...payment }) };
}

/** The lock holds one commit up, so that the other webhooks share the next. */
async function burst(events: StripeEvent[]): Promise<void> {
  const lock = await app.database.hold('LOCK TABLE payload_bundles IN SHARE MODE');
  const sent = Promise.all(events.map((event) => fixture.stripe.send(app, event).expect(200)));
  await lock.blocking();
  await app.get('/v1/status');
  await lock.release();
  await sent;
  await app.drained();
}

it('erases customers from a bundle, and leaves their neighbours their own payloads and events', async () => {
  const sales = await Promise.all(
    Array.from({ length: 20 }, (_, n) => sale(`${n % 5 === 2 ? MARK : 'stays'}-${n}`, n % 4 ? {} : { amount: 4000 })),
  );
  const gone = sales.filter(({ who }) => who.startsWith(MARK));
  const staying = sales.filter((one) => !gone.includes(one));
  await burst(sales.map(({ paid }) => paid));
  const receiptsOf = (some: typeof sales) =>
    Promise.all(some.map(async ({ paid }) => (await fixture.receiptOf(paid)).id as string));
  const [goneIds, stayingIds] = [await receiptsOf(gone), await receiptsOf(staying)];
  const shared = `SELECT FROM receipts a JOIN receipts b USING (bundle_id) WHERE a.id = ANY ($1) AND b.id = ANY ($2)`;
  expect(await app.sql(shared, [goneIds, stayingIds])).not.toEqual([]);
  expect(await app.sql('SELECT FROM event_bundles')).not.toEqual([]);
  await eventually(() => expect(shop.deliveries).toHaveLength(sales.length));
  const payloads = () => app.sql('SELECT * FROM payloads_of($1) ORDER BY id', [stayingIds]);
  const [before, books] = [await payloads(), await booksOf(app)];

  await Promise.all(gone.map(({ email, order }, n) => erase(n % 2 ? { email } : { order })));

  expect(tracesOf(app)).toEqual([]);
  expect(before).toHaveLength(staying.length);
  expect(await payloads()).toEqual(before);
  for (const one of sales) {
    const [sent] = shop.deliveriesOf(one.order).map(({ body }) => JSON.parse(body));
    expect(sent.data.order).toMatchObject({ metadata: { who: one.who } });
    if (gone.includes(one)) Object.assign(sent.data.order, { customer: null, metadata: {} });
    await eventually(async () => expect((await app.get('/v1/events', { order: one.order })).data).toEqual([sent]));
  }
  const { data } = await app.post('/v1/receipts/replay', { ids: [...goneIds, ...stayingIds], reason });
  expect(data).toMatchObject(sales.map(() => ({ outcome: 'applied' })));
  expect(await booksOf(app)).toEqual(books);
});

it('keeps no conflicting copy that comes during an erasure', async () => {
  const { order, paid } = await sale(`${MARK}-late`);
  await fixture.deliver(paid);
  const differing = structuredClone(paid);
  differing.data.object.amount_received = 1;
  const lock = await app.database.hold('LOCK TABLE redeliveries IN SHARE MODE');
  const sent = fixture.deliver(differing);
  await lock.blocking();
  const erased = erase({ order });
  await eventually(async () => (await lockWaiters(app)) >= 2);
  await lock.release();
  await Promise.all([erased, sent]);
  expect(tracesOf(app)).toEqual([]);
  expect(await fixture.receiptOf(paid)).toMatchObject({ deliveries: 2 });
});
