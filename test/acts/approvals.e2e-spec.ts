import type { Agent } from 'supertest';
import { eventually } from '../support/index.js';
import { ReviewFixture } from '../review/fixture.js';

let fixture: ReviewFixture;
let clerk: Agent;
let controller: Agent;

beforeAll(async () => {
  fixture = await ReviewFixture.start(() => ({ secondApprover: true }));
  [clerk, controller] = await Promise.all([fixture.as('finance', 'clerk'), fixture.as('finance', 'controller')]);
});

const approve = (id: string, client = controller) => client.post(`/v1/approvals/${id}/approve`);
const propose = async (id: string, action = 'accept') =>
  (await fixture.resolve(id, action, {}, clerk).expect(202)).body;
async function revokeFirstKeyOf(person: string) {
  const { id } = (await fixture.app.list('/v1/keys')).find(({ owner }) => owner === person);
  expect(await fixture.app.cli('keys', 'revoke', id)).toMatchObject({ code: 0 });
}

it('holds what changes the books until another person approves, and then does it once', async () => {
  const { order, id } = await fixture.mispaid(4900);
  const proposal = await propose(id);
  expect(proposal).toMatchObject({
    status: 'pending',
    proposedBy: 'clerk',
    params: { cases: [{ id, amount: '49.00', currency: expect.stringMatching(/^[A-Z]{3}$/) }] },
    preview: { events: [{ type: 'order.paid' }] },
  });
  expect((await propose(id)).approvalId).toBe(proposal.approvalId);
  expect(await fixture.app.list('/v1/approvals', { status: 'pending' })).toMatchObject([{ id: proposal.approvalId }]);
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });

  await Promise.all([approve(proposal.id).expect(200), approve(proposal.id, fixture.app.api).expect(200)]);
  expect(await fixture.booksOf(order)).toEqual({ sales: -4900 });
  expect(await fixture.eventTypesOf(order)).toEqual(['order.paid']);
  const { decidedBy } = await fixture.app.get(`/v1/approvals/${proposal.id}`);
  expect(await fixture.app.list('/v1/audit', { actId: proposal.id })).toMatchObject([
    { action: 'approval.approve', actor: decidedBy },
    { action: 'case.resolve', actor: 'clerk', approver: decidedBy, order },
    { action: 'approval.propose', actor: 'clerk' },
  ]);
  await fixture.resolve(id, 'accept', {}, clerk).expect(200);
});

it('takes another key of the same owner for the same person', async () => {
  const { order, id } = await fixture.mispaid(4900);
  const proposal = await propose(id);
  for (const client of [clerk, await fixture.as('admin', 'clerk'), await fixture.as('finance', 'Clerk ')]) {
    expect((await approve(proposal.id, client).expect(403)).body.code).toBe('own_proposal');
  }
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
});

it.each<[string, string, object | undefined]>([
  ['is disabled', 'dora', { disabled: true }],
  ['has become a viewer', 'vera', { role: 'viewer' }],
  ['has no key left', 'kira', undefined],
])('refuses a proposal whose proposer %s', async (_how, name, change) => {
  const { app } = fixture;
  if (change) await app.sql(`INSERT INTO users (name, role) VALUES ($1, 'finance')`, [name]);
  const { order, id } = await fixture.mispaid(4900);
  const { body: proposal } = await fixture.resolve(id, 'accept', {}, await fixture.as('finance', name)).expect(202);
  if (change) await app.api.patch(`/v1/users/${name}`).send(change).expect(200);
  else await revokeFirstKeyOf(name);
  expect((await approve(proposal.id).expect(409)).body).toMatchObject({
    code: 'proposal_stale',
    detail: expect.stringContaining(`${name}, who proposed it, no longer has the role finance`),
  });
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
  await approve((await propose(id)).id).expect(200);
});

it('keeps a proposal whose proposer has only changed keys', async () => {
  const { id } = await fixture.mispaid(4900);
  const { body: proposal } = await fixture.resolve(id, 'accept', {}, await fixture.as('finance', 'Rota')).expect(202);
  await fixture.as('finance', 'rota');
  await revokeFirstKeyOf('Rota');
  await approve(proposal.id).expect(200);
});

it('keeps a proposal whose proposer has a capital outside ASCII', async () => {
  const { id } = await fixture.mispaid(4900);
  const { body: proposal } = await fixture.resolve(id, 'accept', {}, await fixture.as('finance', 'Émile')).expect(202);
  await approve(proposal.id).expect(200);
});

it('never carries out a rejected proposal', async () => {
  const { order, id } = await fixture.mispaid(4900);
  const proposal = await propose(id);
  await controller.post(`/v1/approvals/${proposal.id}/reject`).expect(400);
  await controller.post(`/v1/approvals/${proposal.id}/reject`).send({ reason: 'ask for the rest' }).expect(200);
  expect((await approve(proposal.id).expect(409)).body.code).toBe('already_decided');
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
});

it('refuses a proposal whose money has changed', async () => {
  const { order, id, paymentId } = await fixture.mispaid(4900);
  const proposal = await propose(id, 'write_off');
  await fixture.deliver(fixture.refund(paymentId, 900));
  expect((await approve(proposal.id).expect(409)).body.code).toBe('proposal_stale');
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4000 });
});

it('refuses a proposal that would now book something else than its preview', async () => {
  const order = await fixture.order();
  await fixture.deliver(fixture.stripe.paid('mistyped'));
  const { id } = await fixture.openCase({ order: 'mistyped' });
  const { body: proposal } = await fixture.resolve(id, 'attach', { order }, clerk).expect(202);
  await fixture.deliver(fixture.stripe.paid(order));
  expect((await approve(proposal.id).expect(409)).body.code).toBe('proposal_stale');
  expect(await fixture.booksOf(order)).toEqual({ sales: -5000 });
});

it('approves only the cases that a filter matched when it was proposed', async () => {
  const order = 'other-software';
  await fixture.deliver(fixture.stripe.paid(order, { amount: 100 }));
  const request = { filter: { order }, action: 'write_off', reason: 'not ours' };
  const { body: proposal } = await clerk.post('/v1/cases/resolve').send(request).expect(202);
  await fixture.deliver(fixture.stripe.paid(order, { amount: 99_900 }));
  await approve(proposal.id).expect(200);
  expect(await fixture.app.list('/v1/cases', { order, status: 'open' })).toMatchObject([{ amount: '999.00' }]);
});

it('needs approval to take a decision back, but not to preview or recheck', async () => {
  const { order, id } = await fixture.mispaid(4900);
  expect((await fixture.resolve(id, 'write_off', { dryRun: true }, clerk).expect(200)).body.needsApproval).toBe(true);
  await fixture.resolve(id, 'recheck', {}, clerk).expect(200);
  await fixture.resolve(id, 'attach', { order: 'nowhere' }, clerk).expect(404);
  await approve((await propose(id, 'write_off')).id).expect(200);

  const { body: proposal } = await fixture.reopen(id, controller).expect(202);
  expect(await fixture.booksOf(order)).toEqual({ write_offs: -4900 });
  await approve(proposal.id, clerk).expect(200);
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
});

it("takes no approval from a disabled user's key, and leaves the shop's key working", async () => {
  const { app } = fixture;
  await app.cli('users', 'create', '--name', 'leaver', '--role', 'finance');
  const leaver = await fixture.as('finance', 'Leaver');
  const own = (await app.list('/v1/keys')).at(-1);
  const shop = await app.post('/v1/keys', { name: 'checkout', role: 'shop', owner: 'leaver' });
  await leaver.get('/v1/me').expect(200);
  const { order, id } = await fixture.mispaid(4900);
  const proposal = await propose(id);

  await app.api.patch('/v1/users/leaver').send({ disabled: true }).expect(200);
  await eventually(() => leaver.get('/v1/me').expect(401));
  await approve(proposal.id, leaver).expect(401);
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
  const revoked = await app.list('/v1/audit', { action: 'key.revoke' });
  expect(revoked.filter(({ reason }) => reason === 'leaver was disabled.')).toMatchObject([
    { target: `key:${own.id}` },
  ]);
  await app.client(shop.key).get('/v1/me').expect(200);
  await approve(proposal.id).expect(200);
});

const statusOf = async (id: string) => (await fixture.app.get(`/v1/approvals/${id}`)).status;

it('does none of a bulk proposal when part of it has settled itself', async () => {
  const [refunded, kept] = [await fixture.mispaid(4900), await fixture.mispaid(4900)];
  const request = { ids: [refunded.id, kept.id], action: 'accept', reason: 'bank charges' };
  const { body: proposal } = await clerk.post('/v1/cases/resolve').send(request).expect(202);
  expect(proposal.amounts).toEqual([{ currency: 'EUR', amount: '98.00' }]);
  await fixture.deliver(fixture.refund(refunded.paymentId, 4900));
  expect((await approve(proposal.id).expect(409)).body).toMatchObject({
    code: 'proposal_stale',
    detail: expect.stringContaining(`case ${refunded.id}`),
  });
  expect(await fixture.booksOf(kept.order)).toEqual({ suspense: -4900 });
  expect(await statusOf(proposal.id)).toBe('stale');
  await controller.post(`/v1/approvals/${proposal.id}/reject`).send({ reason: 'seen' }).expect(200);
});

it('ends a proposal by itself once the shop cancels, and the next one says that it has', async () => {
  const { order, id } = await fixture.mispaid(4900);
  const proposal = await propose(id);
  await fixture.app.post(`/v1/orders/${order}/cancel`);
  await eventually(async () => (await statusOf(proposal.id)) === 'stale');
  expect((await approve(proposal.id).expect(409)).body.code).toBe('proposal_stale');
  expect(await fixture.eventTypesOf(order)).not.toContain('order.paid');

  const next = await propose((await fixture.openCase({ order })).id);
  expect(next.preview.notes).toEqual([expect.stringContaining(`The shop has cancelled the order ${order}.`)]);
  const listed = await fixture.app.list('/v1/approvals', { target: `order:${order}`, kind: 'case.' });
  expect(listed.map(({ status }) => status)).toEqual(['pending', 'stale']);
  expect((await approve(next.id).expect(200)).body.effect.digest).toBe(next.preview.digest);
});

it('says that something is proposed already, and keeps the second reason', async () => {
  const { id } = await fixture.mispaid(4900);
  const proposal = await propose(id);
  expect(proposal.alreadyProposed).toBe(false);
  const { body: preview } = await fixture.resolve(id, 'accept', { dryRun: true }, controller).expect(200);
  expect(preview.proposedAs).toEqual({ id: proposal.id, proposedBy: 'clerk' });
  const { body } = await fixture.resolve(id, 'accept', { reason: 'I agree' }, controller).expect(202);
  expect(body).toMatchObject({ id: proposal.id, alreadyProposed: true, proposedBy: 'clerk' });
  expect(await fixture.app.list('/v1/audit', { actId: proposal.id, action: 'approval.repeat' })).toMatchObject([
    { actor: 'controller', reason: 'I agree' },
  ]);
});

it.each(['accept', 'write_off'])(
  'books %s on the day that it showed, when it is approved on the next',
  async (action) => {
    const { id } = await fixture.mispaid(4900);
    const proposal = await propose(id, action);
    const [{ date }] = proposal.preview.entries;
    const yesterday = new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);
    // As the last release stored it, a day ago.
    const { entries, events } = proposal.preview;
    const preview = { entries: entries.map((entry: object) => ({ ...entry, date: yesterday })), events };
    await fixture.app.sql(
      `UPDATE approvals SET proposed_at = proposed_at - interval '1 day', checked_at = '-infinity', preview = $2 WHERE id = $1`,
      [proposal.id, JSON.stringify(preview)],
    );
    await eventually(async () => (await fixture.app.get(`/v1/approvals/${proposal.id}`)).preview.changes.length > 0);
    expect((await approve(proposal.id).expect(200)).body.effect.entries).toMatchObject([{ date: yesterday }]);
  },
);

it('ends a proposal of the last release whose order has been cancelled since', async () => {
  const { order, id } = await fixture.mispaid(4900);
  const { id: proposal, preview } = await propose(id);
  const older = JSON.stringify({ entries: preview.entries, events: preview.events });
  await fixture.app.sql(`UPDATE approvals SET checked_at = now() + '50 s', preview = $2 WHERE id = $1`, [
    proposal,
    older,
  ]);
  await fixture.app.post(`/v1/orders/${order}/cancel`);
  expect((await approve(proposal).expect(409)).body.code).toBe('proposal_stale');
  expect(await fixture.booksOf(order)).toEqual({ suspense: -4900 });
});
