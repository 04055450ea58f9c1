import { eventually } from '../support/index.js';
import { startReconciliation } from './fixture.js';

it('books one entry when a query and a webhook race, and keeps both as evidence', async () => {
  const s = await startReconciliation();
  await s.firstSweep();
  const orders = await Promise.all(Array.from({ length: 10 }, () => s.order()));
  await Promise.all(
    orders.map(async ({ reference, checkout }) => {
      const [, webhooks] = s.stripe.courier.intercept(() => s.stripe.pay(checkout));
      const sending = webhooks.map((webhook) => s.stripe.courier.send(s.stripe.courier.sign(webhook)));
      expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({
        status: 'paid',
        reconciliation: 'answered',
      });
      await Promise.all(sending);
    }),
  );
  await s.paidonce.drained();
  for (const { reference, checkout } of orders) {
    const { entries, eventTypes, cases } = await s.paidonce.inspect(reference);
    expect([entries.length, eventTypes, cases]).toEqual([1, ['order.paid'], []]);
    const evidence = await s.paidonce.sql(
      'SELECT source FROM facts WHERE subject = ANY ($1) UNION SELECT source FROM sightings WHERE subject = ANY ($1) ORDER BY 1',
      [[checkout.id, checkout.payments[0]!.id]],
    );
    expect(evidence.map(({ source }) => source)).toEqual(['query', 'webhook']);
  }
});

it.each(['down', 'failing'] as const)(
  'fails no order and delays no other account while a provider is %s',
  async (health) => {
    const s = await startReconciliation({
      accounts: ['stripe', 'other'],
      reconciliation: { stuckAfterSeconds: 0.1, giveUpAfterSeconds: 0.2 },
    });
    await s.firstSweep();
    s.stripe.api.health = health;
    const stuck = await s.order({ expiresAt: new Date().toISOString() });
    s.stripe.pay(stuck.checkout, { at: new Date(Date.now() - 5000) });
    const elsewhere = await s.order({}, s.providers[1]);
    s.providers[1]!.pay(elsewhere.checkout);
    await s.paidonce.post(`/v1/orders/${elsewhere.reference}/reconcile`);
    await s.becomes(elsewhere.reference, { status: 'paid' });

    const before = s.stripe.api.requests.length;
    await eventually(() => expect(s.stripe.api.requests.length).toBeGreaterThanOrEqual(before + 3));
    expect(await s.paidonce.post(`/v1/orders/${stuck.reference}/reconcile`)).toMatchObject({
      status: 'pending',
      reconciliation: 'outage',
    });
    expect(await s.paidonce.sql('SELECT attempts FROM checks WHERE target_id = $1', [stuck.reference])).toEqual([
      { attempts: 0 },
    ]);
    expect(await s.paidonce.inspect(stuck.reference)).toMatchObject({ cases: [], events: [] });

    s.stripe.api.health = 'up';
    await s.becomes(stuck.reference, { status: 'paid' });
    expect((await s.paidonce.get('/v1/accounts')).data[0].apiFailure).toBeNull();
  },
);

it('asks for a waiting customer as soon as a brief pause is over', async () => {
  const s = await startReconciliation();
  await s.firstSweep();
  const { reference, checkout } = await s.order();
  s.stripe.pay(checkout);
  await s.paidonce.sql(
    `UPDATE request_budgets SET failure = 'outage', failing_since = now(), paused_until = now() + interval '2 s'`,
  );
  expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({
    status: 'paid',
    reconciliation: 'answered',
  });
});

it('reports a rejected key as that', async () => {
  const s = await startReconciliation();
  const { reference } = await s.order();
  s.stripe.credentials = { ...s.stripe.credentials, apiKey: 'sk_test_replaced' };
  expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({
    status: 'pending',
    reconciliation: 'key_rejected',
  });
  expect((await s.paidonce.get('/v1/accounts')).data[0].apiFailure).toBe('key_rejected');
});

describe('trouble with one kind of query', () => {
  /** Disputes are asked about first, and more of them than run at once. */
  async function troubled(status: number) {
    const s = await startReconciliation({ reconciliation: { stuckAfterSeconds: 0.1 } });
    await s.firstSweep();
    // If this paused the account, it would outlast the test.
    const reply = { status, headers: { 'retry-after': '3600' }, body: '{}' };
    s.stripe.api.route(({ url }) => (url.pathname.startsWith('/v1/disputes') ? reply : undefined));
    await s.paidonce.sql(
      `INSERT INTO checks (account, purpose, target_kind, target_id, since, due_at, expects)
       SELECT 'stripe', 'hint', 'dispute', 'dp_' || n, now(), now(), '{}' FROM generate_series(1, 12) n`,
    );
    await eventually(async () => expect((await s.paidonce.list('/v1/accounts'))[0].apiFailure).not.toBeNull());
    const { reference, checkout } = await s.order();
    s.stripe.pay(checkout);
    await s.becomes(reference, { status: 'paid' });
    expect(await s.paidonce.inspect(reference)).toMatchObject({ eventTypes: ['order.paid'], cases: [] });
    const attempts = () => s.paidonce.sql(`SELECT DISTINCT attempts FROM checks WHERE target_kind = 'dispute'`);
    return { ...s, attempts };
  }

  it('fails only the checks that get 403, which back off and end, and stays in sight', async () => {
    const s = await troubled(403);
    await eventually(async () => expect(await s.attempts()).toEqual([{ attempts: 2 }]));
    expect(await s.paidonce.list('/v1/accounts')).toMatchObject([
      { apiFailure: 'forbidden', apiFailingEndpoint: 'dispute queries' },
    ]);
    expect((await s.paidonce.api.get('/metrics')).text).toMatch(/failing_seconds\{.*"forbidden"\} (?!0\n)/);

    await eventually(async () => {
      await s.paidonce.sql('UPDATE checks SET due_at = now()');
      expect(await s.attempts()).toEqual([]);
    });
    await s.paidonce.sql('UPDATE request_budgets SET lapses_at = now() WHERE lapses_at IS NOT NULL');
    expect(await s.paidonce.list('/v1/accounts')).toMatchObject([{ apiFailure: null }]);
  });

  it('pauses only the queries that get 503, and uses none of their attempts', async () => {
    const s = await troubled(503);
    expect(await s.attempts()).toEqual([{ attempts: 0 }]);
    expect(s.stripe.api.requests.filter(({ path }) => path.startsWith('/v1/disputes')).length).toBeLessThan(12);
    expect(await s.paidonce.list('/v1/accounts')).toMatchObject([
      { apiFailure: 'outage', apiFailingEndpoint: 'dispute queries' },
    ]);
  });
});

it('hands an order to a person, and does not expire it, when all its queries get 403', async () => {
  const s = await startReconciliation({ reconciliation: { stuckAfterSeconds: 0.1, giveUpAfterSeconds: 0.2 } });
  await s.firstSweep();
  s.stripe.api.route(() => ({ status: 403, body: '{}' }));
  const { reference } = await s.order({ expiresAt: new Date().toISOString() });
  await eventually(async () =>
    expect(await s.paidonce.inspect(reference)).toMatchObject({ cases: [{ kind: 'unresolved_order' }] }),
  );
  expect(await s.queriesOf(reference)).toEqual(['forbidden', 'forbidden', 'forbidden']);
  expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({
    status: 'pending',
    reconciliation: 'inconclusive',
  });
});

it.each([
  ['settlement', '/v1/balance', 503, 'outage'],
  ['sweep', '/v1/events', 503, 'outage'],
  ['sweep', '/v1/events', 403, 'forbidden'],
])('pays at once while the %s API %s answers %i', async (work, path, status, failure) => {
  const s = await startReconciliation({ reconciliation: { sweepEverySeconds: 0.5 } });
  await s.firstSweep();
  // If this paused the account, it would outlast the test.
  const headers = { 'retry-after': '3600' };
  s.stripe.api.route(({ url }) => (url.pathname.startsWith(path) ? { status, headers, body: '{}' } : undefined));
  await eventually(async () => {
    const shown = await s.paidonce.list(work === 'sweep' ? '/v1/accounts' : '/v1/settlements/fetches');
    expect(shown).toMatchObject([work === 'sweep' ? { apiFailure: failure } : { failure }]);
  });
  expect(await s.paidonce.sql('SELECT FROM request_budgets WHERE paused_until > now()')).toEqual([]);

  const { reference, checkout } = await s.order();
  // A sweep that works must not find the payment before the query does.
  const nothingNew = { status: 200, body: JSON.stringify({ object: 'list', data: [], has_more: false }) };
  if (work !== 'sweep') s.stripe.api.route(({ url }) => (url.pathname === '/v1/events' ? nothingNew : undefined));
  s.stripe.pay(checkout);
  expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({ reconciliation: 'answered' });
  await eventually(async () =>
    expect(await s.paidonce.inspect(reference)).toMatchObject({
      entries: [{ operation: 'capture', source: 'query' }],
      eventTypes: ['order.paid'],
      cases: [],
    }),
  );
});

it('sends nothing until a Retry-After has passed', async () => {
  const s = await startReconciliation({ reconciliation: { stuckAfterSeconds: 0.1 } });
  await s.firstSweep();
  s.stripe.api.throttleFor(4);
  const { reference, checkout } = await s.order();
  s.stripe.pay(checkout);
  await s.becomes(reference, { status: 'paid' });
  // One for the order, and perhaps one for a settlement fetch that was already on its way.
  expect([1, 2]).toContain(s.stripe.api.throttled);
});

it('keeps two instances together within the limit', async () => {
  const s = await startReconciliation({
    account: { requestsPerSecond: 10 },
    reconciliation: { stuckAfterSeconds: 0.1 },
  });
  await s.paidonce.serve();
  await s.firstSweep();
  const orders = await Promise.all(Array.from({ length: 40 }, () => s.order()));
  const startedAt = Date.now();
  const earlier = s.stripe.api.requests.length;
  for (const { checkout } of orders) s.stripe.pay(checkout);
  for (const { reference } of orders) await s.becomes(reference, { status: 'paid' });

  const sent = s.stripe.api.requests.slice(earlier);
  expect(sent.length).toBeGreaterThanOrEqual(38);
  expect(sent.length).toBeLessThanOrEqual(((sent.at(-1)!.at - startedAt) / 1000) * 10 + 2);
});

it('serves a waiting customer before a queue of checks', async () => {
  const s = await startReconciliation({
    account: { requestsPerSecond: 2 },
    reconciliation: { stuckAfterSeconds: 0.1 },
  });
  await Promise.all(Array.from({ length: 20 }, () => s.order()));
  await eventually(async () =>
    expect(await s.paidonce.sql(`SELECT FROM checks WHERE leased_until > now()`)).not.toHaveLength(0),
  );
  const { reference, checkout } = await s.order();
  s.stripe.pay(checkout);
  const earlier = s.stripe.api.requests.length;
  expect(await s.paidonce.post(`/v1/orders/${reference}/reconcile`)).toMatchObject({ status: 'paid' });
  expect(s.stripe.api.requests.slice(earlier).findIndex(({ path }) => path.includes(checkout.id))).toBeLessThan(4);
});
