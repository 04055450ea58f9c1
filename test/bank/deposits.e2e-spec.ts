import { bankStatement, imitationOf, SandboxAccount } from '#sandbox';
import { closeLater, eventually, Installation } from '../support/index.js';
import { BankAccount, BankFixture, csv } from './fixture.js';

const reason = 'checked with the bank';

describe('a deposit that names no payout', () => {
  let fixture: BankFixture;
  const ids = ['one', 'rivals', 'named', 'equal', 'retried', 'closed'];
  const bankAccounts = [
    ...ids.map((id) => ({ id, currency: 'EUR', payers: { stripe: ['STRIPE'] } })),
    { id: 'learning', currency: 'EUR' },
    { id: 'quoting', currency: 'EUR' },
  ];
  beforeAll(async () => (fixture = await BankFixture.start({ bankAccounts })));
  const confirm = (lines: { id: string }[], more = {}) =>
    fixture.app.post('/v1/bank/lines/confirm', { ids: lines.map(({ id }) => id), reason, ...more });

  it('matches by its payer, whichever comes first, beside a stranger of the same amount', async () => {
    const [bank, early] = [fixture.account('one'), await fixture.payout(1100)];
    await bank.import(csv('2026-11-03,Tenant,11', '2026-11-03,Stripe Payments UK,11', '2026-11-03,STRIPE,12'));
    const late = await fixture.payout(1200);
    await bank.shows('unmatched', 'matched', 'matched');
    expect((await bank.lines()).slice(1)).toMatchObject(
      [early, late].map((reference) => ({ basis: 'payer', payouts: [{ reference }] })),
    );
    expect(await bank.entries()).toEqual(['bank 11.00, in_transit -11.00', 'bank 12.00, in_transit -12.00']);
  });

  it('goes back to a suggestion while it has a rival', async () => {
    const [bank, payout] = [fixture.account('rivals'), await fixture.payout(1300)];
    await bank.import(csv('2026-11-03,STRIPE,13'));
    const { id } = await bank.import(csv('2026-11-04,STRIPE,13'));
    await bank.shows('suggested', 'suggested');
    expect([await bank.balance(), await fixture.payoutStatus(payout)]).toEqual(['0.00', 'in_transit']);
    await bank.undo(id);
    await bank.shows('matched');
    await fixture.payout(1300);
    await bank.shows('suggested');
    expect(await bank.lines()).toMatchObject([{ payouts: [{ reference: payout, share: null }] }]);
    expect(await bank.balance()).toBe('0.00');
  });

  it('stays with a payout that fails, until its retry fits too', async () => {
    const [bank, failed] = [fixture.account('retried'), await fixture.payout(7100)];
    await bank.import(csv('2026-11-03,STRIPE,71'));
    await fixture.payout(7100, { id: failed, status: 'failed' });
    await eventually(async () => expect(await fixture.cases(failed)).toEqual(['failed_payout_banked']));
    const retry = await fixture.payout(7100);
    await eventually(async () => expect(await fixture.cases(failed)).toEqual([]));
    expect(await bank.lines()).toMatchObject([{ status: 'matched', payouts: [{ reference: retry }] }]);
    expect(await bank.balance()).toBe('71.00');
  });

  it('gives way to a line that names the payout, with no case', async () => {
    const [bank, payout] = [fixture.account('named'), await fixture.payout(1400)];
    await bank.import(csv('2026-11-03,STRIPE,14'));
    await bank.import(csv(`2026-11-04,${payout},14`));
    await bank.shows('unmatched', 'matched');
    expect(await bank.balance()).toBe('14.00');
    expect(await fixture.app.list('/v1/cases')).not.toContainEqual(
      expect.objectContaining({ evidence: expect.objectContaining({ bankAccount: 'named' }) }),
    );
  });

  it('is confirmed in bulk among equals, and is not called missing meanwhile', async () => {
    const bank = fixture.account('equal');
    const payouts = [await fixture.payout(1500), await fixture.payout(1500), await fixture.payout(1600)];
    await bank.import(
      csv('2026-11-01,Rent,-1', ...Array(3).fill('2026-11-03,STRIPE,15'), '2026-11-03,Credit,16', '2026-11-20,Rent,-1'),
    );
    const lines = (await bank.lines()).slice(1, 5);
    expect(lines.map(({ status, basis }) => `${status} ${basis}`)).toEqual([
      ...Array(3).fill('suggested payer'),
      'suggested amount',
    ]);
    for (const payout of payouts) expect(await fixture.cases(payout)).toEqual([]);

    expect((await confirm(lines, { dryRun: true })).entries).toHaveLength(3);
    expect(await bank.entries()).toEqual([]);
    const { data } = await confirm([...lines, { id: '999999' }]);
    expect(data.map(({ result, error }: any) => error?.code ?? result)).toEqual([
      'done',
      'done',
      'payout_settled',
      'done',
      'unknown_bank_line',
    ]);
    for (const payout of payouts) expect(await fixture.payoutStatus(payout)).toBe('banked');
    expect((await confirm([lines[0]])).data).toMatchObject([{ result: 'unchanged' }]);
  });

  it('teaches its payer when a person confirms it, until that is unmatched', async () => {
    const bank = fixture.account('learning');
    for (const amount of [1700, 1800, 1900]) await fixture.payout(amount);
    await bank.import(csv('2026-11-03,SPUK LTD 8812,17', '2026-11-03,SPUK LTD 9071,18'));
    await bank.shows('suggested', 'suggested');
    const [first] = await bank.lines();
    await confirm([first]);
    await bank.shows('matched', 'matched');
    await fixture.app.post(`/v1/bank/lines/${first.id}/unmatch`, { reason });
    await bank.import(csv('2026-11-04,SPUK LTD 9544,19'));
    await bank.shows('suggested', 'matched', 'suggested');
  });

  it('is asked about if it paid an order before its payout came, until a person dismisses that', async () => {
    const { app } = fixture;
    const bank = fixture.account('quoting');
    await bank.order('Q-1', '62');
    await bank.import(csv('2026-11-03,ACQUIRER Q-1,62', '2026-11-03,ACQUIRER Q-2,61'));
    const payouts = [{ account: 'stripe', reference: await fixture.payout(6100) }];
    await app.post(`/v1/bank/lines/${(await bank.lines())[1].id}/match`, { payouts, reason });
    const late = await fixture.payout(6200);
    await eventually(async () => expect(await fixture.cases(late)).toContain('payout_paid_order'));

    const cases = await app.list('/v1/cases', { kind: 'bank_difference', status: 'open' });
    const { id } = cases.find(({ evidence }) => evidence.reason === 'payout_paid_order');
    await app.post(`/v1/cases/${id}/resolve`, { action: 'dismiss', reason });
    await bank.import(csv('2026-11-04,Rent,-1'));
    expect(await fixture.cases(late)).not.toContain('payout_paid_order');
    expect(await app.get('/v1/orders/Q-1')).toMatchObject({ status: 'paid' });
  });

  it('stays matched once its period is closed', async () => {
    const { app } = fixture;
    const bank = fixture.account('closed');
    await fixture.payout(2000);
    await bank.import(csv('2026-11-03,STRIPE,20'));
    const { checks } = await app.get('/v1/periods/checklist', { through: '2026-11-03' });
    await app.post('/v1/periods/close', {
      through: '2026-11-03',
      reason,
      despite: checks.map(({ name }: any) => name),
    });
    await bank.import(csv('2026-11-04,STRIPE,20'));
    await bank.shows('matched', 'unmatched');
    expect(await app.cli('verify')).toMatchObject({ code: 0 });
  });
});

it('matches at least 95% of a month of daily payouts unaided, and none wrongly', async () => {
  const payers = { stripe: 'STRIPE', razorpay: 'RAZORPAY SOFTWARE', 'stripe-eu': 'STRIPE TECHNOLOGY EUROPE' };
  const accounts: SandboxAccount[] = [];
  for (const id of Object.keys(payers)) {
    const account = await SandboxAccount.open(imitationOf(id.split('-')[0]!), { id, seed: accounts.length + 1 });
    closeLater(() => account.close());
    accounts.push(account);
  }
  const bank = { id: 'main', currency: 'INR', number: 'IN0123456789' };
  const app = await Installation.start((secret) => ({
    accounts: accounts.map((account) => ({ ...account.settings(secret), booksFrom: '2026-10-01', reconcile: false })),
    bankAccounts: [
      {
        ...bank,
        payers: { stripe: ['STRIPE PAYMENTS'], razorpay: [payers.razorpay], 'stripe-eu': [payers['stripe-eu']] },
      },
    ],
  }));
  const at = (day: number) => new Date(Date.UTC(2026, 9, day, 6));
  const truth = new Map<string, string>();
  const deposits = accounts.flatMap((account, index) => {
    account.connect(app.url);
    return Array.from({ length: 30 }, (_, past) => {
      // Every fifth day all three pay out the same, and one account repeats itself on two days running.
      const day = index === 0 && past === 12 ? 11 : past;
      const amountMinor = BigInt(day % 5 === 0 ? 500_000 + (day % 2) * 100 : 100_000 + day * 7919 + index * 131);
      const payout = account.payout({ amountMinor, currency: 'INR', at: at(past + 1) });
      const text = `NEFT ${Object.values(payers)[index]} ${index === 0 ? 'PAYMENTS ' : ''}N${index}${past}X`;
      truth.set(text, payout.id);
      return { at: at(past + 1 + (past % 3)), amountMinor, text };
    });
  });
  const strangers = deposits
    .filter((_, index) => index % 7 === 0)
    .map((like, index) => ({ ...like, text: `NEFT TENANT ${index}` }));
  await eventually(async () => expect(await app.list('/v1/settlements')).toHaveLength(90));
  const main = new BankAccount(app, bank.id);
  await main.import(
    bankStatement({ iban: bank.number, currency: bank.currency }, at(1), at(33), [...deposits, ...strangers]),
  );

  const matched = (await main.lines()).filter(({ status }) => status === 'matched');
  expect(matched.filter(({ text, payouts }) => payouts[0].reference !== truth.get(text))).toEqual([]);
  expect(matched.length / deposits.length).toBeGreaterThanOrEqual(0.95);
  expect(await app.list('/v1/cases', { kind: 'bank_difference' })).toEqual([]);
});
