import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Stripe from 'stripe';
import { Paidonce, verifyEvent, type PaidonceEvent } from '#client';
import { EVENT_TYPES } from '#kernel';
import { EVENT_SCHEMAS } from '#outbox/api';
import { IMITATIONS, PaidonceClient } from '#sandbox';
import type { TestPaidonce } from '../../apps/server/src/testing/types.cjs';
import { closeLater, eventually, Program, ROOT, serverUrl, temporaryDirectory } from '../support/index.js';

const OTHERS = IMITATIONS.slice(1).map(({ provider, currencies }) => [provider, currencies[0]!] as const);

let kit: TestPaidonce;
let paidonce: Paidonce;
let stripe: Stripe;
let count = 0;
const received: PaidonceEvent[] = [];
const refusing = new Set<string | undefined>();

const referenceOf = ({ data }: PaidonceEvent) => ('order' in data ? data.order?.reference : undefined);
const eventsOf = (reference: string) => received.filter((event) => referenceOf(event) === reference);
const told = (reference: string) => eventsOf(reference).map(({ type }) => type);

async function register(terms = {}) {
  const usual = { reference: `A/${++count}`, account: 'main', amount: '120.00', currency: 'EUR' };
  return (await paidonce.orders.register({ ...usual, ...terms })).reference;
}

beforeAll(async () => {
  const shop = createServer((request, response) => {
    void buffer(request).then((body) => {
      const event = verifyEvent(body, request.headers, kit.secret);
      if (refusing.has(referenceOf(event))) return response.writeHead(500).end();
      received.push(event);
      return response.writeHead(204).end();
    });
  });
  await once(shop.listen(0, '127.0.0.1'), 'listening');
  closeLater(() => shop.close());
  kit = await createRequire(join(ROOT, 'package.json'))('paidonce/testing').startPaidonce({
    databaseUrl: serverUrl(),
    subscriber: `http://127.0.0.1:${(shop.address() as AddressInfo).port}`,
    events: EVENT_TYPES,
    accounts: Object.fromEntries(OTHERS.map(([provider]) => [provider, { provider }])),
    stripePrices: { price_plan: { unitAmount: 1500, currency: 'eur' } },
    config: { secondApprover: true },
  });
  closeLater(() => kit.stop());
  paidonce = new Paidonce(kit);
  stripe = new Stripe(kit.stripe.key, kit.stripe.options);
});

it('registers, amends and cancels, with typed problems', async () => {
  const reference = await register({ expiresAt: new Date('2099-01-01T00:00Z') });
  const { version } = await paidonce.orders.get(reference);
  expect(await paidonce.orders.amend(reference, { amount: '90', version })).toMatchObject({ amount: '90.00' });
  await expect(paidonce.orders.amend(reference, { amount: '80', version })).rejects.toMatchObject({
    code: 'order_changed',
  });
  expect(await paidonce.orders.addAttempt(reference, { account: 'adyen' })).toMatchObject({ status: 'pending' });
  for (let time = 0; time < 2; time++) expect((await paidonce.orders.cancel(reference)).status).toBe('cancelled');
  await expect(register({ currency: 'euro' })).rejects.toMatchObject({ status: 400, errors: [{ field: 'currency' }] });
});

it('pays once however often webhooks come, and names each refund', async () => {
  const reference = await register();
  await kit.fail(reference);
  expect(await kit.pay(reference, { webhooks: 'repeat' })).toMatchObject({ status: 'paid', paid: '120.00' });
  await kit.refund(reference, { amount: '20' });
  const order = await kit.refund(reference);
  expect(await kit.repeatWebhooks(reference)).toEqual(order);
  const feed = [];
  for await (const event of paidonce.events({ order: reference, limit: 3 })) feed.push(event);
  expect(feed).toEqual(eventsOf(reference));
  expect(feed).toMatchObject([
    { type: 'payment.failed' },
    { type: 'order.paid' },
    { type: 'order.refunded', data: { refund: { id: expect.stringMatching(/^re_/), amount: '20.00' } } },
    { type: 'order.refunded', data: { refund: { amount: '100.00' }, order: { refunded: '120.00' } } },
  ]);
  expect(await kit.repeatEvents(reference)).toEqual([204, 204, 204, 204]);
  await expect(kit.refund(reference)).rejects.toThrow('no payment with anything left to refund');
});

it('names both refunds that one query finds', async () => {
  const reference = await register();
  await kit.pay(reference);
  for (const amount of ['1', '2']) await kit.refund(reference, { amount, webhooks: 'lose' });
  expect(await paidonce.orders.reconcile(reference)).toMatchObject({ reconciliation: 'answered', refunded: '3.00' });
  await kit.settle();
  const amounts = eventsOf(reference).flatMap((event) =>
    event.type === 'order.refunded' ? event.data.refund.amount : [],
  );
  expect(amounts.sort()).toEqual(['1.00', '2.00']);
});

it('short-pays, which opens a case for staff', async () => {
  const reference = await register();
  expect(await kit.shortPay(reference)).toMatchObject({ status: 'pending', payments: [{ suspense: '60.00' }] });
  expect(told(reference)).toEqual(['case.opened']);
  const staff = new PaidonceClient(kit.url, kit.adminKey);
  const [short] = await staff.list<{ id: string }>('/v1/cases', { order: reference });
  await staff.post(`/v1/cases/${short!.id}/resolve`, { action: 'accept', reason: 'A voucher.' });
  await kit.pay(reference);
  await kit.refund(reference, { amount: '60' });
});

it('pays with tax and a code, or nothing at all, and disputes', async () => {
  expect(await kit.pay(await register(), { discount: '120' })).toMatchObject({ status: 'paid', paid: '0.00' });
  const reference = await register();
  expect(await kit.pay(reference, { discount: '20', tax: '19' })).toMatchObject({ status: 'paid', paid: '119.00' });
  expect(await kit.dispute(reference)).toMatchObject({ disputed: '119.00' });
  expect(await kit.closeDispute(reference, 'won')).toMatchObject({ disputed: '0.00' });
});

it("takes a session and a refund from Stripe's SDK, and renews", async () => {
  const line_items = [{ price: 'price_plan', quantity: 2 }];
  const session = await stripe.checkout.sessions.create({ mode: 'subscription', line_items });
  const reference = await register({ amount: '30', providerReference: session.id });
  const { subscription, payments } = await kit.pay(reference);
  expect(await stripe.checkout.sessions.retrieve(session.id)).toMatchObject({ payment_status: 'paid', subscription });
  const renewal = await kit.renew(reference);
  expect(renewal).toMatchObject({ origin: 'provider', paid: '30.00', subscription });
  expect(told(renewal.reference)).toEqual(['order.paid']);
  expect(await kit.refund(renewal.reference)).toMatchObject({ refunded: '30.00' });

  await stripe.refunds.create({ payment_intent: payments[0]!.id, amount: 500 });
  await kit.settle();
  expect(told(reference)).toEqual(['order.paid', 'order.refunded']);
  await expect(stripe.checkout.sessions.expire(session.id)).rejects.toThrow('Only an open session');
  await expect(stripe.checkout.sessions.create({ mode: 'payment' })).rejects.toThrow('line_items');
});

it('declines and then pays a session that is known only by its id', async () => {
  const price_data = { currency: 'eur', unit_amount: 12_000, product_data: { name: 'Kettle' } };
  const { id } = await stripe.checkout.sessions.create({ mode: 'payment', line_items: [{ price_data, quantity: 1 }] });
  const reference = await register({ providerReference: id });
  expect(await kit.fail(reference)).toMatchObject({ status: 'pending' });
  expect(await kit.pay(reference)).toMatchObject({ status: 'paid' });
});

it('refunds a payment whose webhooks were lost', async () => {
  const reference = await register();
  await kit.pay(reference, { webhooks: 'lose' });
  await kit.refund(reference, { amount: '1' });
  expect(await kit.repeatWebhooks(reference)).toMatchObject({ status: 'paid', refunded: '1.00' });
});

it('goes on when the shop refuses an event, and sends it again', async () => {
  const reference = await register();
  refusing.add(reference);
  expect([(await kit.pay(reference)).status, told(reference)]).toEqual(['paid', []]);
  refusing.clear();
  await kit.settle();
  expect(told(reference)).toEqual(['order.paid']);
});

it.each(OTHERS)('fails, pays and refunds at %s', async (account, currency) => {
  const reference = await register({ account, amount: '5000', currency });
  await kit.fail(reference);
  await kit.pay(reference);
  await kit.refund(reference);
  expect(told(reference).filter((type) => type !== 'payment.failed')).toEqual(['order.paid', 'order.refunded']);
});

it.each([['main', 'EUR'], ...OTHERS])(
  'shows what was lost at %s once its webhooks are repeated',
  async (account, currency) => {
    const reference = await register({ account, amount: '5000', currency });
    await kit.fail(reference, { webhooks: 'lose' });
    expect(await kit.repeatWebhooks(reference)).toMatchObject({ payments: [{ status: 'failed' }] });
    await kit.pay(reference, { webhooks: 'lose' });
    expect(await kit.repeatWebhooks(reference)).toMatchObject({ status: 'paid' });
    await kit.refund(reference, { amount: '1000', webhooks: 'lose' });
    await kit.refund(reference, { amount: '2000', webhooks: 'lose' });
    expect((await kit.repeatWebhooks(reference)).refunded).toMatch(/^3000\b/);
    expect(told(reference).filter((type) => type === 'order.refunded')).toHaveLength(2);
  },
);

it.each(['main', 'adyen', 'paypal', 'generic'])('shows a lost dispute and its end at %s', async (account) => {
  const reference = await register({ account, currency: 'USD' });
  await kit.pay(reference);
  await kit.dispute(reference, { webhooks: 'lose' });
  expect(await kit.repeatWebhooks(reference)).toMatchObject({ disputed: '120.00' });
  await kit.closeDispute(reference, 'won', { webhooks: 'lose' });
  expect(await kit.repeatWebhooks(reference)).toMatchObject({ disputed: '0.00' });

  const other = await register({ account, currency: 'USD' });
  await kit.pay(other, { webhooks: 'lose' });
  await kit.dispute(other, { webhooks: 'lose' });
  await kit.closeDispute(other, 'lost', { webhooks: 'lose' });
  expect(await kit.repeatWebhooks(other)).toMatchObject({ payments: [{ disputes: [{ status: 'lost' }] }] });
});

it("shows a subscription's lost webhooks, apart from its renewal", async () => {
  const reference = await register();
  await kit.fail(reference, { webhooks: 'lose' });
  await kit.pay(reference, { subscription: true });
  await kit.renew(reference);
  await kit.refund(reference, { webhooks: 'lose' });
  expect(await kit.repeatWebhooks(reference)).toMatchObject({ refunded: '120.00' });
});

it('says what is wrong with a call', async () => {
  const reference = await register();
  await expect(kit.pay('nobody')).rejects.toThrow('order_not_found');
  await expect(kit.pay(reference, { amount: '1,5' })).rejects.toThrow('not an amount of EUR');
  await expect(kit.renew(reference)).rejects.toThrow('no subscription');
});

it('sent every event as OpenAPI describes it', async () => {
  const { webhooks } = await new PaidonceClient(kit.url, kit.key).get<{ webhooks: object }>('/openapi.json');
  expect(Object.keys(webhooks)).toEqual(EVENT_TYPES);
  expect(received.map(({ type }) => type)).toEqual(expect.arrayContaining(['case.resolved', 'approval.requested']));
  // The schemas know the case kinds of the libraries that are loaded.
  await import('../../apps/server/src/routes.module.js');
  // Parsing drops any field that is not described.
  for (const event of received) {
    expect(JSON.parse(JSON.stringify(EVENT_SCHEMAS.get(event.type)!.parse(event)))).toEqual(event);
  }
});

it("leaves nothing when an ES module's runner is killed, and leaves the shop's database alone", async () => {
  const folder = temporaryDirectory();
  chmodSync(folder, 0o755);
  const script = `import { startPaidonce } from 'paidonce/testing';
    console.log((await startPaidonce()).url);
    setInterval(() => {}, 1000);`;
  const env = { TMPDIR: folder, DATABASE_URL: 'not for paidonce', PGSSLMODE: 'require' };
  const runner = new Program(['--input-type=module', '-e', script], { cwd: ROOT, env });
  await runner.until(() => /^http:/.exec(runner.stdout) ?? undefined);
  const pid = Number.parseInt(
    readFileSync(join(folder, readdirSync(folder)[0]!, 'postgres/data/postmaster.pid'), 'utf8'),
  );
  // This resolves once paidonce's process, which shares the output, has ended too.
  await runner.kill();
  expect(readdirSync(folder)).toEqual([]);
  await eventually(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'));
});
