import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Webhook } from 'standardwebhooks';
import { BankAccount, mt940 } from '../bank/fixture.js';
import { postgresTool } from '../database/postgres-tools.js';
import { SlackImitation } from '../notifications/slack-imitation.js';
import { ReviewFixture } from '../review/fixture.js';
import { eventually, Installation, Subscriber } from '../support/index.js';
import { imitate } from '../upgrade/fixture.js';
import { restoreConfig } from '../upgrade/saved-config.js';
import { booksOf, lockWaiters, MARK, tracesOf } from './traces.js';

const reason = 'They asked';
const personOf = (who: string) => ({ email: `${MARK}-${who}@example.com`, name: `${MARK}-${who} Zqson` });

describe('with one person', () => {
  let fixture: ReviewFixture;
  let app: Installation;
  const erase = (body: object) => app.post('/v1/erasures', { reason, ...body });

  beforeAll(async () => {
    const shop = await Subscriber.start();
    fixture = await ReviewFixture.start((secret) => ({
      bankAccounts: [{ id: 'main', currency: 'EUR' }],
      subscribers: [{ ...shop.settings(secret), events: ['order.paid', 'case.opened', 'provider.event'] }],
    }));
    app = fixture.app;
  });

  it('refuses what names nobody, and those who may not', async () => {
    const post = (body: object, client = app.api) => client.post('/v1/erasures').send({ reason, ...body });
    for (const body of [{}, { order: 'A', email: 'a@example.com' }, { email: 'a' }, { email: '%' }]) {
      expect((await post(body)).body).toMatchObject({ code: 'invalid_request' });
    }
    await post({ order: 'none' }).expect(404);
    for (const role of ['shop', 'viewer', 'operator'] as const)
      await post({ order: 'A' }, await app.as(role)).expect(403);
    expect(await erase({ email: 'nobody@example.com' })).toMatchObject({
      orders: [],
      effect: { outcome: 'unchanged' },
    });
  });

  it('erases an order with its amendment, events, case, notes and reasons, as the preview showed', async () => {
    const customer = personOf('a');
    const terms = fixture.stripe.order({
      customer,
      metadata: { to: `${MARK} street 1`, payments: [{ metadata: {} }] },
    });
    const order: string = (await app.post('/v1/orders', terms)).reference;
    const metadata = { to: `${MARK} "street" 2`, payments: [{ metadata: { a: '\\' } }] };
    await app.api.patch(`/v1/orders/${order}`).send({ metadata }).expect(200);
    const paid = fixture.stripe.paid(order, { amount: 4500, shipping: { phone: `${MARK} 0612` } });
    const differing = structuredClone(paid);
    differing.data.object.description = `for ${MARK}`;
    await fixture.deliver(paid, differing);
    const { id } = await fixture.openCase({ order });
    await app.post(`/v1/cases/${id}/notes`, { text: `Rang ${MARK} 0612` });
    await fixture.resolve(id, 'accept', { reason: 'Bank charges' }).expect(200);
    const feed = async () => (await app.get(`/v1/events?order=${order}`)).data;
    await eventually(async () => expect(await feed()).toHaveLength(2));
    const events = await feed();
    const [books, traces] = [await booksOf(app), tracesOf(app)];

    const preview = await erase({ order, dryRun: true });
    expect(preview.erased).toMatchObject({ orders: 1, webhooks: 1, events: 2, notes: 1 });
    expect(tracesOf(app)).toEqual(traces);
    expect(traces.filter((row) => /^public\.(events|event_bundles):/.test(row))).toEqual([]);
    const done = await erase({ order, digest: preview.effect.digest, reason: `Zqson, ${customer.email}, asked` });

    expect(tracesOf(app)).toEqual([]);
    expect(await booksOf(app)).toEqual(books);
    for (const { data } of events) Object.assign(data.order, { customer: null, metadata: {} });
    expect(await feed()).toEqual(events);
    expect(await app.list('/v1/audit', { order })).toMatchObject([
      { action: 'customer.erase', actId: done.actId, reason: '[erased], [erased], asked' },
      { action: 'case.resolve', reason: 'Bank charges' },
      { action: 'case.note', detail: { text: '[erased]' } },
    ]);
    // The shop's retry is still the same order.
    expect((await app.api.post('/v1/orders').send(terms).expect(200)).body).toMatchObject({
      customer: null,
      metadata: {},
    });
    expect((await erase({ order })).effect).toMatchObject({ outcome: 'unchanged' });
  });

  it('finds an address that is only in a payload, in metadata or in a note, and no address that is like it', async () => {
    const email = `${MARK}-é+b@example.com`;
    const { stripe } = fixture;
    const [inPayload, inMetadata] = [await fixture.order(), await fixture.order({ metadata: { mail: email } })];
    const alike = [`jo${email}`, `${email}.au`];
    const others = await Promise.all(alike.map((one) => fixture.order({ metadata: { one } })));
    const stray = stripe.paid(undefined, { description: `From ${email}.` });
    const unreadable = stripe.paid(undefined, { amount: 'much', receipt_email: email });
    await fixture.deliver(
      stripe.paid(inPayload, { description: `Gift for ${email}`, shipping: { name: MARK } }),
      stripe.event('customer.created', { object: 'customer', id: 'cus_1', email, phone: MARK }),
      ...others.map((order, index) => stripe.paid(order, { receipt_email: alike[index] })),
      stray,
      unreadable,
    );
    const { id } = await fixture.mispaid(100);
    await app.post(`/v1/cases/${id}/notes`, { text: `Perhaps of ${email}` });
    await app.post(`/v1/cases/${id}/notes`, { text: 'Asked the shop' });
    await fixture.resolve(id, 'write_off', { reason: `No word from ${email}` }).expect(200);

    const { orders, erased, effect } = await erase({ email });
    expect(orders.sort()).toEqual([inPayload, inMetadata].sort());
    expect(erased).toMatchObject({ webhooks: 4, notes: 1, reasons: 1 });
    expect(effect.notes[0]).toMatch(new RegExp(`cannot be replayed: ${(await fixture.receiptOf(unreadable)).id}\\.`));
    expect((await app.get(`/v1/cases/${id}`)).notes).toMatchObject([{ text: '[erased]' }, { text: 'Asked the shop' }]);
    for (const order of others) {
      expect((await app.get(`/v1/orders/${order}`)).metadata).not.toEqual({});
      expect((await erase({ order })).erased).toMatchObject({ webhooks: 1 });
    }
    expect(tracesOf(app)).toEqual([]);
  });

  it("finds an order's webhooks that left no fact, and keeps out the details of a payment that comes later", async () => {
    const { stripe } = fixture;
    const { email, name } = personOf('c');
    const order = await fixture.order();
    await fixture.deliver(
      stripe.event('review.opened', { id: 'pi_new', metadata: { order_reference: order }, receipt_email: email }),
    );
    expect(tracesOf(app)).toHaveLength(2);
    await erase({ order });
    await fixture.deliver(stripe.session(stripe.newId('pi'), order, { customer_details: { email, name } }));
    expect(await app.inspect(order)).toMatchObject({ order: { status: 'paid', customer: null } });
    expect(tracesOf(app)).toEqual([]);
  });

  it("erases the bank line that paid an order, and a provider's line, which later files leave so", async () => {
    const bank = new BankAccount(app, 'main');
    await bank.order('B-2001', '120');
    const statement = `Date,Name,Description,Amount\n2026-11-03,${MARK} payer,B-2001 from ${MARK},120`;
    await bank.import(statement);
    await eventually(async () => (await app.get('/v1/orders/B-2001')).status === 'paid');
    const order = await fixture.order();
    const paid = fixture.stripe.paid(order);
    await fixture.deliver(paid);
    const report = async (more: string) => {
      const { body } = await app.api
        .post('/v1/settlements/imports?account=stripe')
        .type('text/csv')
        .send(
          `balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,payment_intent_id,description\n` +
            `txn_1,${new Date().toISOString().slice(0, 19).replace('T', ' ')},eur,50.00,1.00,49.00,charge,${paid.data.object.id},${MARK}${more}`,
        )
        .expect(200);
      await bank.reaches(body.id, 'completed');
    };
    await report('');

    expect((await erase({ order: 'B-2001' })).erased).toMatchObject({ bankLines: 1 });
    expect((await erase({ order })).erased).toMatchObject({ providerLines: 1 });
    expect(tracesOf(app)).toEqual([]);

    await bank.import(`${statement}\n2026-11-04,Other,Rent,-5`);
    await bank.import(mt940('C261102EUR0,', [`261103C120, ${MARK} B-2001`], 'C261103EUR120,'));
    await report(' again');
    expect(tracesOf(app).filter((row) => /^public\.(bank_lines|settlement_)/.test(row))).toEqual([]);
    // A new file shows its own first rows, and a case quotes one that may be a repeat.
    await erase({ order: 'B-2001' });
    expect(tracesOf(app)).toEqual([]);
    expect((await erase({ order: 'B-2001' })).effect).toMatchObject({ outcome: 'unchanged' });
    expect(await app.list('/v1/bank/lines')).toHaveLength(2);
    expect(await app.inspect('B-2001')).toMatchObject({ order: { paid: '120.00' }, openCases: [] });
    expect(await app.cli('verify')).toMatchObject({ code: 0 });
  });
});

it('keeps the other customers of a message that tells of several, also when two are erased at once', async () => {
  const gateway = await imitate('generic');
  const app = await Installation.start((secret) => ({ accounts: [gateway.settings(secret)] }));
  gateway.connect(app.url);
  const customers = [personOf('d'), personOf('g'), { email: 'stays@example.com', name: 'Stays' }];
  const facts = customers.map((customer, index) => ({
    kind: 'payment',
    paymentId: `payment-${index}`,
    state: 'captured',
    amount: '10.00',
    currency: 'EUR',
    customer,
  }));
  const id = 'msg_1';
  const now = new Date();
  const body = JSON.stringify({
    type: 'facts',
    timestamp: now,
    data: { environment: 'test', merchantId: gateway.merchantId, facts },
  });
  const signature = new Webhook(gateway.credentials.webhookSecret).sign(id, now, body);
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': signature,
  };
  expect(await gateway.courier.send({ headers, body })).toMatchObject({ status: 200 });
  await app.drained();
  const books = await booksOf(app);
  const lock = await app.database.hold('SELECT FROM payload_bundles FOR UPDATE');
  const both = Promise.all(customers.slice(0, 2).map(({ email }) => app.post('/v1/erasures', { email, reason })));
  await eventually(async () => (await lockWaiters(app)) === 2);
  await lock.release();
  expect(await both).toMatchObject([{ erased: { payments: 1 } }, { erased: { payments: 1 } }]);
  expect(tracesOf(app)).toEqual([]);
  expect(tracesOf(app, 'stays@').map((row) => row.split(':')[0])).toEqual(['public.customers', 'public.receipts']);
  const ids = (await app.list('/v1/receipts')).map((receipt) => receipt.id);
  expect((await app.post('/v1/receipts/replay', { ids, reason })).data).toMatchObject([{ outcome: 'applied' }]);
  expect(await booksOf(app)).toEqual(books);
});

it('waits for a second person, and stores nothing of the customer meanwhile', async () => {
  const slack = await SlackImitation.start();
  const fixture = await ReviewFixture.start((secret) => ({
    secondApprover: true,
    notifications: [slack.settings('team', secret)],
  }));
  const { app } = fixture;
  const customer = personOf('e');
  const clerk = await fixture.as('finance', 'clerk');
  const { id } = await fixture.mispaid(4500, { customer, metadata: { to: MARK } });
  const accept = await fixture.resolve(id, 'accept', { reason: 'Zqson is known to us' }, clerk).expect(202);
  await eventually(async () => (await app.sql(`SELECT FROM notifications n WHERE n::text ILIKE '%zqson%'`)).length > 0);
  expect(tracesOf(app, 'zqson')).toContainEqual(expect.stringMatching(/^public\.notifications/));

  const asked = { email: customer.email, reason: `${customer.name} <${customer.email}> asked` };
  const { body: proposal } = await clerk.post('/v1/erasures').send(asked).expect(202);
  expect(JSON.stringify(proposal).toLowerCase()).not.toMatch(/zq-gone|zqson/);
  await app.post(`/v1/approvals/${proposal.id}/approve`, { reason: `Yes, ${customer.name} did` });
  expect([...tracesOf(app), ...tracesOf(app, 'zqson')]).toEqual([]);
  expect(await app.post(`/v1/approvals/${accept.body.id}/approve`)).toMatchObject({ status: 'approved' });
  expect(tracesOf(app)).toEqual([]);
});

it('erases from what version 0.1.0 stored', async () => {
  const read = (name: string) => gunzipSync(readFileSync(join(__dirname, '../upgrade/releases/0.1.0', name)));
  const { config, sequel } = JSON.parse(read('expected.json.gz').toString());
  const { api } = await imitate('stripe');
  api.health = 'failing';
  const app = await Installation.createEmpty(restoreConfig(config, { api: api.url, shop: api.url, slack: api.url }));
  postgresTool('psql', ['--no-psqlrc', '--set=ON_ERROR_STOP=1', app.database.url], read('dump.sql.gz'));
  // The saved story has no people in it, so one is written in where that version would have put them.
  const [order, { email, name }] = [sequel.approval.pays, personOf('f')];
  const metadata = `{"to":"${name}"}`;
  await app.sql(
    `SET session_replication_role = replica;
     UPDATE orders SET metadata = '${metadata}' WHERE reference = '${order}';
     UPDATE events SET body = replace(body, '"metadata":{}', '"metadata":${metadata}') WHERE order_reference = '${order}';
     UPDATE approvals SET preview = replace(preview::text, '"metadata":{}', '"metadata":${metadata}')::json,
       reason = '${name} agreed' WHERE id = ${sequel.approval.id};
     UPDATE audit_log SET reason = '${name} agreed' WHERE act_id = ${sequel.approval.id};
     UPDATE receipts SET payload = convert_to(jsonb_set(convert_from(payload, 'UTF8')::jsonb, '{data,object,receipt_email}', '"${email}"')::text, 'UTF8')
     WHERE id IN (SELECT source_id::bigint FROM facts WHERE order_reference = '${order}' AND source = 'webhook');
     RESET session_replication_role`,
  );
  const tables = new Set(tracesOf(app).map((row) => /^public\.(\w+)/.exec(row)![1]));
  expect(tables).toEqual(new Set(['approvals', 'audit_log', 'events', 'orders', 'receipts']));

  await app.serve({ role: 'web' });
  const books = await booksOf(app);
  const { body } = await app.client(sequel.keys.finance).post('/v1/erasures').send({ email, reason }).expect(202);
  const approve = (id: string) =>
    app.client(sequel.keys.admin).post(`/v1/approvals/${id}/approve`).send({}).expect(200);
  await approve(body.id);
  expect(tracesOf(app)).toEqual([]);
  const ids = (await app.sql('SELECT id FROM receipts WHERE erased_at IS NOT NULL')).map(({ id }) => id);
  expect((await app.post('/v1/receipts/replay', { ids, reason })).data).toMatchObject([{ outcome: 'applied' }]);
  expect(await booksOf(app)).toEqual(books);
  await approve(sequel.approval.id);
  expect(await app.get(`/v1/orders/${order}`)).toMatchObject({ status: 'paid', metadata: {} });
  expect(await app.cli('verify')).toMatchObject({ code: 0 });
});
