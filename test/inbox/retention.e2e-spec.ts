import { eventually, Installation, StripeAccount, type StripeEvent } from '../support/index.js';

const stripe = new StripeAccount();
let app: Installation;

const configure = (payloadDays?: number | string) =>
  app.configure((secret) => ({ accounts: [stripe.settings(secret)], retention: { payloadDays } }));

beforeAll(async () => {
  app = await Installation.create(() => ({}));
  configure();
  await app.serve();
});

async function deliver(event: StripeEvent) {
  await stripe.send(app, event).expect(200);
  await app.drained();
  return event;
}

const newOrder = async () => (await app.post('/v1/orders', stripe.order())).reference;
const receiptOf = async ({ id }: StripeEvent) => (await app.list('/v1/receipts', { eventId: id }))[0];
const copiesOf = async (event: StripeEvent) => {
  const { payload, conflicting } = await app.get(`/v1/receipts/${(await receiptOf(event)).id}/payload`);
  return [payload, ...conflicting.map((copy: any) => copy.payload)].map((text) => (text === null ? 'purged' : 'kept'));
};

/** Lets that many days pass for every receipt so far. A reload starts a purge at once. */
async function age(days: number) {
  for (const table of ['receipts', 'redeliveries']) {
    await app.sql(`UPDATE ${table} SET received_at = received_at - make_interval(days => $1)`, [days]);
  }
  app.server.signal('SIGHUP');
}

const purged = (event: StripeEvent) =>
  eventually(async () => expect(new Set(await copiesOf(event))).toEqual(new Set(['purged'])));

it('purges an old payload, and still knows its event, hash and books', async () => {
  const reference = await newOrder();
  const old = await deliver(stripe.paid(reference));
  const [receipt, before] = [await receiptOf(old), await app.inspect(reference)];
  await age(199);
  const younger = await deliver(stripe.paid(await newOrder()));
  await age(2);
  await purged(old);
  expect(await copiesOf(younger)).toEqual(['kept']);

  await deliver(old);
  expect(await receiptOf(old)).toMatchObject({ id: receipt.id, sha256: receipt.sha256, deliveries: 2 });
  expect(await app.inspect(reference)).toMatchObject({ entries: before.entries, events: before.events, cases: [] });
  const { data } = await app.post('/v1/receipts/replay', { ids: [receipt.id], reason: 'to see' });
  expect(JSON.stringify(data)).toContain('payload_purged');
});

it('purges payloads while another purge waits for a lock', async () => {
  const old = await deliver(stripe.paid(await newOrder()));
  const lock = await app.database.hold('LOCK TABLE import_chunks IN SHARE MODE');
  await age(0);
  await lock.blocking();
  await age(201);
  await purged(old);
  await lock.blocking();
  await lock.release();
});

it('keeps what an open case or an unfinished receipt needs, until it is no longer needed', async () => {
  const short = await deliver(stripe.paid(await newOrder(), { amount: 4000 }));
  const orphan = await deliver(stripe.paid(undefined));
  const foreign = await deliver({ ...stripe.paid(await newOrder()), livemode: true });
  const conflicted = await deliver(stripe.paid(await newOrder()));
  await deliver({ ...conflicted, data: { object: { ...conflicted.data.object, amount_received: 1 } } });
  const unfinished = await deliver(stripe.paid(await newOrder()));
  const plain = await deliver(stripe.paid(await newOrder()));
  await app.sql(
    `INSERT INTO inbox_work (receipt_id, due_at, claims, status) VALUES ($1, now() + '1 day', 1, 'retry_pending')`,
    [(await receiptOf(unfinished)).id],
  );
  await age(300);
  await purged(plain);
  const needed = [short, orphan, foreign, conflicted, unfinished];
  expect((await Promise.all(needed.map(copiesOf))).flat()).toEqual(Array(6).fill('kept'));

  const actions: Record<string, string> = { amount_mismatch: 'accept', unknown_order: 'write_off' };
  for (const { id, kind } of await app.list('/v1/cases', { status: 'open' })) {
    await app.post(`/v1/cases/${id}/resolve`, { action: actions[kind] ?? 'dismiss', reason: 'looked into it' });
  }
  await app.sql('UPDATE inbox_work SET due_at = now()');
  await app.drained();
  await age(0);
  for (const event of needed) await purged(event);
  expect(await app.sql('SELECT FROM retained_payloads')).toEqual([]);
  expect(await app.cli('verify')).toMatchObject({ code: 0 });
});

it('takes a purged payload out of its bundle, keeps its neighbours whole, and bundles no duplicate', async () => {
  const events = await Promise.all(
    Array.from({ length: 8 }, async (_, index) => stripe.paid(await newOrder(), index % 2 ? { amount: 4000 } : {})),
  );
  const [known, ...fresh] = events;
  await deliver(known!);
  // The lock holds one commit up, so that the other events share the next.
  const lock = await app.database.hold('LOCK TABLE payload_bundles IN SHARE MODE');
  const sent = Promise.all([...fresh, known!, fresh[1]!].map((event) => stripe.send(app, event).expect(200)));
  await lock.blocking();
  await app.get('/v1/status');
  await lock.release();
  await sent;
  await app.drained();
  const bundles = async () => {
    const rows = await app.sql('SELECT array_remove(payloads, NULL) AS payloads FROM payload_bundles');
    return rows.map(({ payloads }) => payloads.map((payload: Buffer) => JSON.parse(payload.toString()).id) as string[]);
  };
  const idsOf = (some: StripeEvent[]) => some.map(({ id }) => id).sort();
  expect((await bundles()).flat().sort()).toEqual(idsOf(events));
  expect(Math.max(...(await bundles()).map(({ length }) => length))).toBeGreaterThan(2);

  const short = events.filter((_, index) => index % 2);
  await age(300);
  for (const event of events) if (!short.includes(event)) await purged(event);
  expect((await bundles()).flat().sort()).toEqual(idsOf(short));
  for (const event of short) {
    const { payload } = await app.get(`/v1/receipts/${(await receiptOf(event)).id}/payload`);
    expect(JSON.parse(payload).data.object.id).toBe(event.data.object.id);
  }

  const ids = (await app.list('/v1/cases', { status: 'open' })).map(({ id }) => id);
  await app.post('/v1/cases/resolve', { ids, action: 'accept', reason: 'agreed' });
  await age(0);
  for (const event of short) await purged(event);
  expect(await bundles()).toEqual([]);
});

it('purges nothing under forever, and then a long history in batches', async () => {
  const seen = app.server.logs.length;
  const logged = (message: string) => app.server.logs.slice(seen).filter(({ msg }) => msg === message);
  configure('forever');
  await eventually(() => logged('config reloaded').length === 1);
  await app.sql(`INSERT INTO receipts (received_at, account, event_id, type, key_version, sha256, payload)
                 SELECT now() - interval '2 years', 'stripe', 'evt_' || n, 'ping', '1', '', 'old' FROM generate_series(1, 5000) n`);
  app.server.signal('SIGHUP');
  await eventually(() => logged('config reloaded').length === 2);
  configure(365);
  await eventually(() => logged('payloads purged').length === 3);
  expect(app.server.logs.slice(seen, seen + 3).map(({ msg }) => msg)).toEqual(Array(3).fill('config reloaded'));
  expect(logged('payloads purged').map(({ receipts }) => receipts)).toEqual([2000, 2000, 1000]);
  expect(await app.sql('SELECT FROM receipts WHERE payload IS NOT NULL')).toEqual([]);
});
