import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import type { Browser } from 'playwright-core';
import { BankAccount, csv } from '../bank/fixture.js';
import { startNginx } from '../infra/servers/nginx.js';
import { ReviewFixture } from '../review/fixture.js';
import { eventually, StripeAccount, type Installation } from '../support/index.js';
import { launchBrowser, PASSWORD, Visitor } from './visitor.js';

// What one person cannot do alone, over one month that is closed at the end. The tests run in order.

jest.setTimeout(600_000);

const FIRST_DAY = DateTime.utc().startOf('month').minus({ months: 1 });
const LAST_DAY = FIRST_DAY.endOf('month').toISODate();
const stripe = new StripeAccount();
const day = (number: number) => FIRST_DAY.set({ day: number }).toISODate();

let fixture: ReviewFixture;
let app: Installation;
let browser: Browser;
let finance: Visitor;
let admin: Visitor;

beforeAll(async () => {
  const booksFrom = FIRST_DAY.minus({ months: 1 }).toISODate();
  fixture = await ReviewFixture.start(
    (secret) => ({
      secondApprover: true,
      accounts: [
        { ...stripe.settings(secret), booksFrom },
        {
          id: 'gateway',
          provider: 'generic',
          booksFrom,
          webhookSecrets: [{ version: '1', ...secret('gateway', `whsec_${Buffer.alloc(24, 1).toString('base64')}`) }],
        },
      ],
      bankAccounts: [{ id: 'main', currency: 'EUR' }],
    }),
    stripe,
  );
  app = fixture.app;
  browser = await launchBrowser();
  [finance, admin] = await Promise.all([
    Visitor.as(browser, app, 'finance', 'finance'),
    Visitor.as(browser, app, 'admin', 'admin'),
  ]);
});

/** Opens the newest proposal for both people, once the one has made it. */
async function approveAs(approver: Visitor, proposer: Visitor, check: () => Promise<unknown> = async () => undefined) {
  await proposer.follow('It waits for a second person.');
  await proposer.sees('another person must approve it');
  await approver.go(new URL(proposer.page.url()).pathname);
  await check();
  await approver.button('Approve').click();
  await approver.button('Confirm').click();
  await approver.dialog.waitFor({ state: 'detached' });
}

async function halfOf(visitor: Visitor): Promise<string> {
  await visitor.page.reload();
  await visitor.button('Show my half').click();
  return visitor.page.locator('main code').innerText();
}

const row = (visitor: Visitor, name: string | RegExp) => visitor.page.getByRole('row', { name });

it('adds an approver only with a second person, and gives each of the two half of the link', async () => {
  await admin.go('/users');
  await admin.button('Add a user').click();
  await admin.dialog.getByLabel('Name').fill('newcomer');
  await admin.dialog.getByLabel('Role').selectOption('admin');
  await admin.button('Confirm').click();
  await approveAs(finance, admin, async () => {
    await finance.sees('Add the admin user newcomer, who can approve.');
    expect(await app.list('/v1/users')).toHaveLength(2);
  });
  const [link, secondHalf] = [await halfOf(admin), await halfOf(finance)];
  expect(await finance.violations()).toEqual([]);

  const newcomer = await Visitor.open(browser, app.url);
  await newcomer.page.goto(link);
  await newcomer.page.getByLabel('Second half').fill('a guess');
  await newcomer.button('Sign in').click();
  await newcomer.sees('The halves do not fit');
  await newcomer.page.getByLabel('Second half').fill(secondHalf);
  await newcomer.button('Sign in').click();
  await newcomer.heading('Overview');
});

it("lowers a demoted admin's key, and shows its id, its last use and the order that it cancelled", async () => {
  const key = app.client(await app.key('admin', 'newcomer'));
  const { reference } = (await key.post('/v1/orders').send(fixture.stripe.order()).expect(201)).body;
  await key.post(`/v1/orders/${reference}/cancel`).expect(200);
  const { id } = (await app.list('/v1/keys')).at(-1);
  await admin.go('/users');
  await row(admin, 'newcomer').getByRole('button', { name: 'Change role' }).click();
  await admin.dialog.getByLabel('Role').selectOption('viewer');
  await admin.button('Confirm').click();
  await admin.sees('newcomer has the role viewer.');
  await key.get('/v1/keys').expect(403);
  await admin.go('/keys');
  await row(admin, new RegExp(`newcomer ${id} Viewer .*(just now|min ago)`)).waitFor();
  await admin.go(`/orders/${reference}`);
  await admin.sees('The shop cancelled the order');
  expect(await admin.page.getByText(`Sent with key ${id} (newcomer).`).count()).toBe(2);

  await admin.go('/audit?action=LOWER');
  await row(admin, `key:${id}`).waitFor();
});

it('offers no admin action to other roles, even at its address', async () => {
  for (const path of ['/users', '/keys']) {
    await finance.go(path);
    await finance.sees('Only an admin can see this page.');
    expect(await finance.page.locator('main button').count()).toBe(0);
  }
});

it('opens a case when a returned payment is refunded at the provider too', async () => {
  const { id, order, paymentId } = await fixture.mispaid(4000);
  await finance.go(`/cases/${id}`);
  await finance.button('Mark as returned').click();
  await finance.dialog.getByLabel("The transfer's reference").fill('SEPA-1');
  await finance.confirm('Propose');
  await approveAs(admin, finance);
  await fixture.deliver(fixture.refund(paymentId, 4000));
  await finance.go(`/cases?order=${order}`);
  await finance.follow('Returned twice');
  await finance.sees('The customer may have it twice.');
});

it('shows a typed report at the close, with who and how much, and lets nobody dismiss its case alone', async () => {
  const report = `id,type,date,currency,gross,balance\nmade-up,fee,${day(1)}T12:00:00Z,EUR,-50000.00,0.00\n`;
  await (
    await app.as('finance')
  )
    .post('/v1/settlements/imports?account=gateway&fileName=typed.csv')
    .type('text/csv')
    .send(report)
    .expect(200);
  const { id } = await fixture.openCase({ kind: 'settlement_difference' });
  await finance.go(`/cases/${id}`);
  await finance.button('Dismiss').click();
  await finance.confirm('Propose');
  expect(await app.get(`/v1/cases/${id}`)).toMatchObject({ status: 'open' });
  await approveAs(admin, finance);
  expect(await app.get(`/v1/cases/${id}`)).toMatchObject({ resolution: 'dismiss' });

  await admin.go('/close');
  await row(admin, /typed.csv.* finance .*fees .*50 ?000.00 EUR/).waitFor();
  const [download] = await Promise.all([admin.page.waitForEvent('download'), admin.follow('typed.csv')]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(report);
});

it("wants every day of the month covered, and takes a person's word for the quiet ones", async () => {
  const created = FIRST_DAY.set({ day: 20 }).toUnixInteger();
  const payout = { object: 'payout', id: 'po_month', amount: 4000, currency: 'eur', status: 'paid', automatic: true };
  await fixture.deliver({
    ...fixture.stripe.event('payout.paid', { ...payout, created, arrival_date: created }),
    created,
  });
  await new BankAccount(app, 'main').import(csv(`${day(10)},Rent,-9.00`, `${day(22)},STRIPE po_month,40.00`));

  await finance.go('/close');
  const check = row(finance, "Each bank account's statements cover every day");
  for (const gap of [`${day(1)} ${day(9)}`, `${day(23)} ${LAST_DAY}`]) {
    await check.getByText('1 in the way').waitFor();
    await row(finance, `bank:main ${gap}`).getByRole('button', { name: 'Nothing is missing' }).click();
    await finance.confirm();
    await row(finance, `bank:main ${gap}`).getByText('Confirmed by finance').waitFor();
  }
  await check.getByText('Passes').waitFor();
  const last = row(finance, `bank:main ${day(23)} ${LAST_DAY}`);
  for (const [button, then] of [
    ['Withdraw', '1 in the way'],
    ['Nothing is missing', 'Passes'],
  ]) {
    await last.getByRole('button', { name: button }).click();
    await finance.confirm();
    await check.getByText(then!).waitFor();
  }
  expect(await finance.violations()).toEqual([]);
  await finance.follow("Each provider's own balance");
  await finance.page.waitForURL(`/reports?from=${day(1)}&to=${LAST_DAY}`);
});

it("shows the close's approver its imports, and keeps its In transit report after an unmatch", async () => {
  await finance.go('/close');
  await finance.button(`Close through ${LAST_DAY}`).click();
  await finance.tickAll();
  await finance.confirm('Propose');
  await approveAs(admin, finance, async () => {
    await row(admin, /typed.csv.*finance.*50 ?000.00/).waitFor();
    await admin.sees(`finance gave their word for bank:main from ${day(1)} to ${day(9)}`);
    await finance.go('/close');
  });
  await finance.sees(`The books are closed through ${LAST_DAY}.`);

  const [deposit] = await app.list('/v1/bank/lines', { status: 'matched' });
  await finance.go(`/bank/${deposit.id}`);
  await finance.button('Unmatch').click();
  await finance.confirm('Propose');
  await approveAs(admin, finance);
  await eventually(async () => (await app.get('/v1/ledger/in-transit')).rows.length === 1);
  await finance.go(`/reports?from=${day(1)}&to=${LAST_DAY}`);
  await finance.sees('Every payout had reached the bank.');
});

it("goes from a balance to that account's entries", async () => {
  await finance.go(`/balances?asOf=${LAST_DAY}`);
  await finance.follow('bank:main');
  await finance.heading('Journal');
  await row(finance, /Bank line .*bank:main/).waitFor();
  expect(await finance.page.locator('tbody tr').count()).toBe(1);
});

it('words a refused entry as the screen does', async () => {
  await finance.go('/manual-entries');
  await finance.button('Post an entry').click();
  await finance.dialog.getByLabel('Reference').fill('too-long');
  for (const [line, account, amount] of [
    [1, 'x'.repeat(300), '1,50'],
    [2, 'fees', '-1,50'],
  ] as const) {
    for (const [name, value] of Object.entries({ account, currency: 'EUR', amount })) {
      await finance.dialog.getByLabel(`Line ${line} ${name}`).fill(value);
    }
  }
  await finance.sees('The entry must be 2 to 100 lines, each with an account');
});

it('signs in behind the TLS proxy, with a secure cookie that works', async () => {
  const { consoleUrl } = await startNginx(app.url);
  const create = ['users', 'create', '--name', 'remote', '--role', 'admin', '--password-stdin'];
  expect(await app.spawn(create, { input: PASSWORD }).exited).toBe(0);
  const remote = await Visitor.open(browser, consoleUrl);
  await remote.go('/keys');
  await remote.page.getByLabel('Name').fill('remote');
  await remote.page.getByLabel('Password').fill(PASSWORD);
  await remote.button('Sign in').click();
  await remote.heading('Keys');
  const cookies = () => remote.page.context().cookies();
  expect(await cookies()).toMatchObject([{ name: 'paidonce_login', secure: true, httpOnly: true, sameSite: 'Strict' }]);

  await remote.button('Create a key').click();
  await remote.dialog.getByLabel('What it is for').fill('checkout');
  await remote.button('Confirm').click();
  await app
    .client(await remote.dialog.locator('code').innerText())
    .get('/v1/me')
    .expect(200);
  await remote.go('/');
  await remote.button('remote').click();
  await remote.page.getByRole('menuitem', { name: 'Sign out' }).click();
  await remote.heading('Sign in');
  expect(await cookies()).toEqual([]);
});
