import { eventually, type Installation } from '../support/index.js';
import { BankFixture, csv, mt940, type BankAccount } from './fixture.js';

let fixture: BankFixture;
let app: Installation;
const reason = 'checked with the bank';
const decide = (line: { id: string }, act: string, body: object = {}) =>
  app.api.post(`/v1/bank/lines/${line.id}/${act}`).send({ reason, ...body });

/** Its postings by ledger account are in whole euros, and only its own events are listed. */
async function outcome(reference: string) {
  const { order, entries, eventTypes, openCases } = await app.inspect(reference);
  const books: Record<string, number> = {};
  for (const { account, amount } of entries.flatMap(({ postings }) => postings)) {
    const name = account.split(':')[0];
    if (!(books[name] = (books[name] ?? 0) + Number(amount))) delete books[name];
  }
  return { status: order.status, books, events: eventTypes.filter((type) => type.startsWith('order.')), openCases };
}
const paid = (euros: number, events = ['order.paid']) => ({
  status: 'paid',
  books: { bank: euros, sales: -euros },
  events,
  openCases: [],
});
const PENDING = { status: 'pending', books: {}, events: [], openCases: [] };
const REVERSED = {
  status: 'reversed',
  books: {},
  events: ['order.paid', 'order.payment_reversed'],
  openCases: ['payment_reversed'],
};
const RESTORED = [...REVERSED.events, 'order.payment_restored'];
const becomes = (reference: string, expected: object) =>
  eventually(async () => expect(await outcome(reference)).toEqual(expected));
const verifies = async () => expect(await app.cli('verify')).toMatchObject({ code: 0 });

describe('with one person', () => {
  beforeAll(async () => {
    fixture = await BankFixture.start({ reconciliation: { stuckAfterSeconds: 0.2 } });
    app = fixture.app;
  });

  it('pays an order once, whichever comes first and however often the line is imported', async () => {
    const bank = fixture.account();
    await bank.order('A-2001', '120');
    const file = csv('2026-11-03,Order a-2001 thanks,120', '2026-11-03,for A-2002,30', '2026-11-03,A-2001-9,7');
    await bank.import(file);
    expect(await outcome('A-2001')).toEqual(paid(120));
    await bank.order('A-2002', '30');
    await becomes('A-2002', paid(30));
    await bank.import(file);
    await bank.import(mt940('C261102EUR0,', ['261103C120, ORDER A-2001'], 'C261103EUR120,'));
    expect([await outcome('A-2001'), await outcome('A-2002')]).toEqual([paid(120), paid(30)]);
    expect(await bank.balance()).toBe('150.00');

    const [line] = await app.list('/v1/bank/lines', { order: 'A-2001' });
    expect(await app.get(`/v1/bank/lines/${line.id}`)).toMatchObject({
      status: 'matched',
      basis: 'reference',
      orders: [{ reference: 'A-2001', share: '120.00' }],
      postings: [
        { account: `bank:${bank.id}`, amount: '120.00' },
        { account: 'sales', amount: '-120.00' },
      ],
    });
    expect((await app.inspect('A-2001')).entries).toMatchObject([{ date: '2026-11-03' }]);
    expect((await app.get('/v1/ledger/provider-balances')).rows).toEqual([]);
    await app.get('/v1/orders/A-2001/timeline');
    await app.post('/v1/orders/A-2001/reconcile');
  });

  it('pays by a further attempt, and by a structured reference', async () => {
    const bank = fixture.account();
    await bank.order('B-77', '21', { account: 'stripe' });
    await bank.import(mt940('C261102EUR0,', ['261103C21, /REMI/STRD/CUR/B77/'], 'C261103EUR21,'));
    expect(await outcome('B-77')).toEqual(PENDING);
    await app.post('/v1/orders/B-77/payments', { account: `bank:${bank.id}` });
    await becomes('B-77', paid(21));
    await app.api.post('/v1/orders/B-77/payments').send({ account: 'bank:none' }).expect(400);
  });

  it('gives a line to the payout that it names', async () => {
    const [bank, payout] = [fixture.account(), await fixture.payout(2200)];
    await bank.order('P-1', '22');
    await bank.import(csv(`2026-11-03,${payout} P-1,22`));
    expect(await bank.entries()).toEqual(['bank 22.00, in_transit -22.00']);
    expect(await outcome('P-1')).toEqual(PENDING);
  });

  it('asks about a line that paid an order, when the payout that it names comes later', async () => {
    const bank = fixture.account();
    await bank.order('P-2', '23');
    await bank.order('P-3', '24');
    await bank.import(csv('2026-11-03,po_cameAfterItsLine P-2,23', '2026-11-03,P-3,24'));
    const onlyItsAmount = await fixture.payout(2400);
    const payout = await fixture.payout(2300, { id: 'po_cameAfterItsLine' });
    await eventually(async () => expect(await fixture.cases(payout)).toEqual(['payout_paid_order']));
    expect(await fixture.cases(onlyItsAmount)).toEqual([]);
    const [line] = await bank.lines();
    expect(await app.list('/v1/cases', { kind: 'bank_difference', status: 'open' })).toMatchObject([
      { summary: expect.stringMatching(`line ${line.id},.* P-2.* ${payout}`), evidence: { line: line.id } },
    ]);
    expect(await outcome('P-2')).toEqual(paid(23));

    await decide(line, 'unmatch').expect(200);
    await decide(line, 'match', { payouts: [{ account: 'stripe', reference: payout }] }).expect(200);
    expect([await outcome('P-2'), await fixture.cases(payout), await bank.balance()]).toEqual([REVERSED, [], '47.00']);
  });

  it('holds short, excess and second transfers, adds up split ones, and books what goes back', async () => {
    const bank = fixture.account();
    for (const reference of ['SHORT', 'TWICE', 'BACK', 'GONE']) await bank.order(reference, '100');
    await bank.order('OVER', '100', { overpayment: 'accept' });
    await bank.order('SPLIT', '100', { underpayment: 'accumulate' });
    const credits = [
      'SHORT,90',
      'OVER,120',
      'SPLIT,60',
      'SPLIT,40',
      'TWICE,100',
      'TWICE,100',
      'BACK,100',
      'GONE,-100',
      'GONE,100',
    ];
    await bank.import(csv(...credits.map((row) => `2026-11-03,${row}`)));
    expect(await outcome('SHORT')).toEqual({
      ...PENDING,
      books: { bank: 90, suspense: -90 },
      openCases: ['amount_mismatch'],
    });
    expect(await outcome('OVER')).toMatchObject({ books: { bank: 120, suspense: -20 }, openCases: ['overpayment'] });
    expect(await outcome('TWICE')).toMatchObject({
      books: { bank: 200, suspense: -100 },
      openCases: ['second_payment'],
    });
    expect(await outcome('SPLIT')).toEqual(paid(100));
    expect(await outcome('GONE')).toMatchObject({ status: 'reversed', books: {}, events: [] });

    const [short] = await app.list('/v1/cases', { order: 'SHORT' });
    await app.post(`/v1/cases/${short.id}/resolve`, { action: 'returned', reference: 'sent back', reason });
    const debits = ['SHORT,-90', 'OVER,-20', 'TWICE,-100', 'Returned BACK,-100'];
    const { id } = await bank.import(csv(...debits.map((row) => `2026-11-05,${row}`)));
    expect([await outcome('OVER'), await outcome('TWICE'), await outcome('BACK')]).toEqual([
      paid(100),
      paid(100),
      REVERSED,
    ]);
    expect([await bank.balance(), (await app.balances())['disbursements EUR']]).toEqual(['300.00', undefined]);

    await bank.undo(id);
    expect(await outcome('BACK')).toEqual(paid(100, RESTORED));
    expect(await bank.balance()).toBe('610.00');
    await verifies();
  });

  it('asks for no fulfilment if the return was imported before its transfer', async () => {
    const bank = fixture.account();
    await bank.order('EARLY-1', '50');
    await bank.import(csv('2026-11-05,Return EARLY-1,-50'));
    await bank.import(csv('2026-11-03,EARLY-1,50'));
    expect(await outcome('EARLY-1')).toMatchObject({ status: 'reversed', books: {}, events: [] });
  });

  it('keeps a payment whose line another file may repeat, when its own file is undone', async () => {
    const bank = fixture.account();
    await bank.order('KEPT-1', '60');
    const { id } = await bank.import(csv('2026-11-03,Rent,-1', '2026-11-04,KEPT-1,60'));
    await bank.import(csv('2026-11-04,KEPT-1,60', '2026-11-05,Rent,-1'));
    expect(await fixture.cases(bank.id)).toEqual(['possible_repeat']);
    await bank.undo(id);
    expect([await outcome('KEPT-1'), await fixture.cases(bank.id)]).toEqual([paid(60), []]);
  });

  it('reverses the payments of an import that is undone, and pays again with no second order.paid', async () => {
    const bank = fixture.account();
    for (const reference of ['U-1', 'U-2']) await bank.order(reference, '40');
    const file = csv('2026-11-03,U-1,40', '2026-11-03,U-2,40');
    const { id } = await bank.import(file);
    await bank.import(csv('2026-11-04,Refund U-2,-10'));
    expect(await outcome('U-2')).toMatchObject({ books: { bank: 30, refunds: 10 } });
    await bank.undo(id);
    expect(await outcome('U-1')).toEqual(REVERSED);
    expect(await bank.balance()).toBe('0.00');
    await bank.import(file);
    expect(await outcome('U-1')).toEqual(paid(40, RESTORED));
    await eventually(async () => expect(await bank.balance()).toBe('70.00'));
  });

  it("takes a line of the order's last day as in time, and expires an order only once a statement is past it", async () => {
    const bank = fixture.account();
    const now = Date.now();
    const [yesterday, today] = [now - 86_400_000, now].map((ms) => new Date(ms).toISOString().slice(0, 10));
    for (const reference of ['T-1', 'T-2', 'T-3'])
      await bank.order(reference, '12', { expiresAt: `${yesterday}T09:00:00Z` });
    await bank.order('T-4', '13');
    await eventually(async () =>
      expect(await app.sql(`SELECT FROM checks WHERE target_id LIKE 'T-%' AND attempts > 0`)).toHaveLength(3),
    );
    await bank.import(csv(`${yesterday},T-1,12`, `${today},T-2,12`));
    await becomes('T-3', { ...PENDING, status: 'expired', events: ['order.expired'] });
    expect([await outcome('T-1'), await outcome('T-4')]).toEqual([paid(12), PENDING]);
    expect(await outcome('T-2')).toMatchObject({ books: { suspense: -12 }, openCases: ['late_payment'] });
  });

  it('suggests a line with two orders or only an amount, for a person to confirm or link', async () => {
    const bank = fixture.account();
    for (const [reference, amount] of Object.entries({ 'S-1': '51', 'S-2': '52', 'S-3': '53', 'S-4': '54' }))
      await bank.order(reference, amount);
    await bank.order('CARD', '55', { account: 'stripe' });
    await bank.import(
      csv(
        '2026-11-03,S-1 S-2,103',
        '2026-11-03,thanks,53',
        '2026-11-03,again,53',
        '2026-11-03,x,54',
        '2026-11-03,CARD,55',
      ),
    );
    await bank.shows('suggested', 'suggested', 'suggested', 'suggested', 'unmatched');
    await app.post('/v1/orders/S-4/cancel');
    await bank.shows('suggested', 'suggested', 'suggested', 'unmatched', 'unmatched');
    const lines = await bank.lines();
    const { data } = await app.post('/v1/bank/lines/confirm', { ids: lines.slice(0, 4).map(({ id }) => id), reason });
    expect(data.map(({ result, error }: any) => error?.code ?? result)).toEqual([
      'done',
      'done',
      'suggestion_changed',
      'bank_line_state',
    ]);
    expect([await outcome('S-1'), await outcome('S-2'), await outcome('S-3')]).toEqual([paid(51), paid(52), paid(53)]);

    await decide(lines[4], 'link', { orders: ['none'] }).expect(404);
    await decide(lines[4], 'link', { orders: ['CARD'] }).expect(200);
    expect(await app.inspect('CARD')).toMatchObject({ eventTypes: ['order.paid'], cases: [] });
    await decide(lines[0], 'unmatch').expect(200);
    expect([await outcome('S-1'), await outcome('CARD')]).toEqual([REVERSED, paid(55)]);
    await bank.shows('suggested', 'matched', 'unmatched', 'unmatched', 'matched');
    await verifies();
    expect((await app.cli('doctor')).stdout).not.toMatch(/bank:/);
  });

  it('undoes more payments than it can lock by name, while the shop waits for one of the orders', async () => {
    const bank = fixture.account();
    const references = Array.from({ length: 1001 }, (_, index) => `MANY-${index}`);
    const orders = references.map((reference) => ({
      reference,
      amount: '1',
      currency: 'EUR',
      account: `bank:${bank.id}`,
    }));
    for (const some of [orders.slice(0, 500), orders.slice(500)]) await app.post('/v1/orders/batch', { orders: some });
    const { id } = await bank.import(csv(...references.map((reference) => `2026-11-03,${reference},1`)));
    expect(await bank.balance()).toBe('1001.00');
    const lock = await app.database.hold('LOCK TABLE entries IN SHARE MODE');
    const undone = bank.undo(id);
    await lock.blocking();
    // It would be refused if it went by the order as it was, which is paid.
    const cancelled = app.api
      .post('/v1/orders/MANY-7/cancel')
      .send({})
      .then(({ status }) => status);
    await eventually(async () =>
      expect(await app.sql(`SELECT FROM pg_locks WHERE locktype = 'transactionid' AND NOT granted`)).toHaveLength(1),
    );
    await lock.release();
    await undone;
    expect(await cancelled).toBe(200);
    expect([await bank.balance(), await outcome('MANY-1000')]).toEqual(['0.00', REVERSED]);
    await verifies();
  });

  // Last, as the new server ends with the test.
  it('pays once after a crash in the middle', async () => {
    const bank = fixture.account();
    await bank.order('CRASH-1', '15');
    const lock = await app.database.hold('LOCK TABLE entries IN SHARE MODE');
    const { body } = await bank.upload(csv('2026-11-03,CRASH-1,15')).expect(200);
    await lock.blocking();
    await app.server.kill();
    await lock.release();
    await app.serve();
    await bank.reaches(body.id, 'completed');
    expect(await outcome('CRASH-1')).toEqual(paid(15));
  });
});

describe('with a second approver', () => {
  beforeAll(async () => {
    fixture = await BankFixture.start({ secondApprover: true });
    app = fixture.app;
  });

  const proposal = (count: number) =>
    eventually(async () => {
      const pending = await app.list('/v1/approvals', { status: 'pending' });
      expect(pending).toMatchObject([{ proposedBy: 'admin', summary: expect.stringContaining(`Book ${count} `) }]);
      return pending[0];
    });
  const second = async (path: string, body = {}) => (await app.as('finance')).post(path).send(body).expect(200);
  const orders = async (bank: BankAccount, ...references: string[]) => {
    for (const reference of references) await bank.order(reference, '10');
  };

  it("books a file's transfers on one approval, and never on the importer's", async () => {
    const bank = fixture.account();
    await orders(bank, 'H-1', 'H-2');
    await bank.import(csv(...['H-1,10', 'H-2,10', 'H-2,-10', 'H-3,10', 'H-4,10'].map((row) => `2026-11-03,${row}`)));
    await proposal(3);
    await orders(bank, 'H-3');
    const { id } = await proposal(4);
    await app.api.post(`/v1/approvals/${id}/approve`).send({}).expect(403);
    expect([await outcome('H-1'), await bank.balance()]).toEqual([PENDING, '0.00']);

    await second(`/v1/approvals/${id}/approve`);
    expect([await outcome('H-1'), await outcome('H-3')]).toEqual([paid(10), paid(10)]);
    expect(await outcome('H-2')).toMatchObject({ status: 'reversed', events: [] });
    await orders(bank, 'H-4');
    const late = await proposal(1);
    expect(await outcome('H-4')).toEqual(PENDING);
    await second(`/v1/approvals/${late.id}/approve`);
    expect(await outcome('H-4')).toEqual(paid(10));
  });

  it('leaves a rejected file to people', async () => {
    const bank = fixture.account();
    await orders(bank, 'R-1');
    await bank.import(csv('2026-11-03,R-1,10'));
    await second(`/v1/approvals/${(await proposal(1)).id}/reject`, { reason: 'not at the bank' });
    await eventually(async () =>
      expect(await bank.lines()).toMatchObject([{ status: 'suggested', decidedBy: 'finance' }]),
    );
    expect(await app.list('/v1/approvals', { status: 'pending' })).toEqual([]);
    expect(await outcome('R-1')).toEqual(PENDING);
    await verifies();
  });

  it('adds a line that was held back, and sets aside one that differs, only with a second person', async () => {
    const bank = fixture.account();
    const payout = await fixture.payout(900);
    await bank.import(csv('2026-11-03,Rent,-1', `2026-11-04,${payout},5`));
    await bank.import(csv(`2026-11-04,${payout},5`, '2026-11-05,Rent,-1'));
    const [doubt] = await app
      .list('/v1/cases', { kind: 'bank_difference', status: 'open' })
      .then((cases) => cases.filter(({ evidence }) => evidence.reason === 'possible_repeat'));
    const added = await app.api.post(`/v1/cases/${doubt.id}/resolve`).send({ action: 'accept', reason }).expect(202);
    await second(`/v1/approvals/${added.body.approvalId}/approve`);

    const [rent, differing] = await bank.lines();
    await decide(rent, 'set-aside').expect(200);
    const { body } = await decide(differing, 'set-aside').expect(202);
    expect(await fixture.cases(payout)).toEqual(['line_differs', 'line_differs']);
    await second(`/v1/approvals/${body.approvalId}/approve`);
    expect(await fixture.cases(payout)).toEqual(['line_differs']);
  });

  it('leaves the transfers of an importer who has lost access as suggestions', async () => {
    const bank = fixture.account();
    await orders(bank, 'L-1');
    const key = await app.cli('keys', 'create', '--name', 'leaver', '--role', 'finance', '--owner', 'leaver');
    const upload = app.client(key.stdout.trim()).post('/v1/bank/imports').query({ bankAccount: bank.id });
    await upload.type('text/csv').send(csv('2026-11-03,L-1,10')).expect(200);
    const approval = await eventually(async () => (await bank.lines())[0].approval ?? false);
    await app.cli('keys', 'revoke', (await app.list('/v1/keys')).find(({ owner }) => owner === 'leaver').id);
    await app.api.post(`/v1/approvals/${approval}/approve`).send({}).expect(409);
    await eventually(async () => (await app.sql('SELECT FROM bank_lines WHERE held_by IS NOT NULL')).length === 0);
    expect(await bank.lines()).toMatchObject([{ status: 'suggested', approval: null }]);
    expect(await outcome('L-1')).toEqual(PENDING);
  });

  it('proposes a line in the name of its other importer, once its first file is undone', async () => {
    const bank = fixture.account();
    await orders(bank, 'M-1');
    const { id } = await bank.import(csv('2026-11-03,M-1,10'));
    const finance = await app.as('finance');
    const file = csv('2026-11-02,Rent,-1', '2026-11-03,M-1,10', '2026-11-04,Rent,-1');
    await finance.post('/v1/bank/imports').query({ bankAccount: bank.id }).type('text/csv').send(file).expect(200);
    await proposal(1);
    const { body } = await app.api.post(`/v1/imports/${id}/undo`).send({ reason }).expect(202);
    await second(`/v1/approvals/${body.approvalId}/approve`);
    await eventually(async () =>
      expect(await app.list('/v1/approvals', { status: 'pending' })).toMatchObject([{ proposedBy: 'finance' }]),
    );
  });

  it('keeps a bank account that has only orders in the config, until it is retired', async () => {
    await fixture.account('sterling').order('WAITING', '10', { currency: 'GBP' });
    const bankAccounts = Array.from({ length: 30 }, (_, index) => ({ id: `bank-${index}`, currency: 'EUR' }));
    app.configure(() => ({ accounts: [], bankAccounts }));
    await app.server.until(() => app.output.includes('bank account sterling has lines, orders or money') || undefined);
    expect(await app.cli('retire', 'bank-account', 'sterling', '--reason', reason)).toMatchObject({ code: 0 });
    expect(await outcome('WAITING')).toEqual(PENDING);
  });
});
