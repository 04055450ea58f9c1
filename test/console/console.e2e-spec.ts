import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import type { Browser } from 'playwright-core';
import { imitationOf, playMonth, SandboxAccount, type Month } from '#sandbox';
import { closeLater, eventually, Installation, StripeAccount, Subscriber } from '../support/index.js';
import { launchBrowser, PASSWORD, Visitor } from './visitor.js';

// One shop's month, worked through in order: later tests use what earlier ones imported.

jest.setTimeout(600_000);

const IBAN = 'NL02ABNA0123456789';
const FIRST_DAY = DateTime.utc().startOf('month').minus({ months: 1 });
const LAST_DAY = FIRST_DAY.endOf('month').toISODate();
const MARKUP = '<img src=x onerror=alert(1)>/50% #1?';

const stripe = new StripeAccount('till');
let app: Installation;
let browser: Browser;
let shop: Subscriber;
let month: Month;
let finance: Visitor;
let admin: Visitor;

beforeAll(async () => {
  const accounts = await Promise.all(['stripe', 'adyen'].map((name) => SandboxAccount.open(imitationOf(name))));
  closeLater(() => Promise.all(accounts.map((account) => account.close())));
  shop = await Subscriber.start();
  app = await Installation.start((secret) => ({
    subscribers: [{ ...shop.settings(secret), retrySeconds: [0.05] }],
    secondApprover: true,
    accounts: [
      stripe.settings(secret),
      ...accounts.map((account) => ({ ...account.settings(secret), booksFrom: FIRST_DAY.toISO(), reconcile: false })),
    ],
    bankAccounts: [{ id: 'main', currency: 'EUR', number: IBAN }],
  }));
  for (const account of accounts) account.connect(app.url);
  month = await playMonth({
    stripe: accounts[0]!,
    adyen: accounts[1]!,
    firstDay: FIRST_DAY.toJSDate(),
    iban: IBAN,
    register: (orders) => app.post('/v1/orders/batch', { orders }),
  });
  await Promise.all(accounts.map(({ courier }) => courier.settled()));
  await app.drained();
  browser = await launchBrowser();
  finance = await Visitor.as(browser, app, 'finance', 'finance');
  admin = await Visitor.as(browser, app, 'admin', 'admin');
});

async function paidOrder(payments: number, terms: Record<string, unknown> = {}, fields: Record<string, unknown> = {}) {
  const { reference } = await app.post('/v1/orders', stripe.order(terms));
  const events = Array.from({ length: payments }, () => stripe.paid(reference, fields));
  for (const event of events) await stripe.send(app, event).expect(200);
  await app.drained();
  return { reference: reference as string, eventId: events[0]!.id };
}

async function approveWhatWasProposed() {
  await finance.sees('It waits for a second person.');
  await admin.go('/approvals');
  await admin.page.getByRole('table').getByRole('link').click();
  await admin.button('Approve').click();
  await admin.button('Confirm').click();
  await admin.sees(/^Approved: /);
}

async function chooseFile(what: string, name: string, content: string) {
  await finance.go('/imports');
  await finance.button('Import a file').click();
  await finance.dialog.getByLabel('What it is').selectOption({ label: what });
  await finance.dialog
    .getByLabel('File', { exact: true })
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

async function importChosenFile(name: string) {
  await finance.sees('Nothing is stored yet.');
  expect((await app.list('/v1/imports')).map(({ fileName }) => fileName)).not.toContain(name);
  await finance.button('Import').click();
  await finance.page.getByRole('row', { name }).getByText('Completed').waitFor();
}

it('invites a user, who sets a password, signs in by keyboard at a deep link, and is then disabled', async () => {
  await admin.go('/users');
  await admin.button('Add a user').click();
  await admin.dialog.getByLabel('Name').fill('auditor');
  await admin.button('Confirm').click();
  const link = await admin.dialog.locator('code').innerText();

  const auditor = await Visitor.open(browser, app.url);
  const { page } = auditor;
  await page.goto(link);
  await auditor.follow('Choose a password');
  for (const label of ['New password', 'Repeat it']) await page.getByLabel(label).fill(PASSWORD);
  await auditor.button('Set password').click();
  await auditor.sees('Your password is set');
  await auditor.button('auditor').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await auditor.heading('Sign in');
  await page.goto(link);
  await auditor.sees('This link was used or has expired.');
  expect(await auditor.violations()).toEqual([]);

  await auditor.go('/cases?status=resolved');
  await page.keyboard.type('auditor');
  await page.keyboard.press('Tab');
  await page.keyboard.type(`${PASSWORD}!\n`);
  await auditor.sees('The name or the password is wrong.');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await auditor.heading('Cases');
  expect(await page.getByLabel('Status').inputValue()).toBe('resolved');
  expect(await page.getByRole('link', { name: 'Users' }).count()).toBe(0);

  await admin.go('/users');
  await admin.page.getByRole('row', { name: 'auditor' }).getByRole('button', { name: 'Disable' }).click();
  await admin.button('Confirm').click();
  await admin.sees('auditor is disabled.');
  await page.evaluate(() => document.querySelector<HTMLElement>('a[href="/orders"]')?.click());
  await auditor.heading('Sign in');
});

it('resolves a double payment, previewed first and approved by a second person', async () => {
  const { reference } = await paidOrder(2);
  await finance.go(`/cases?order=${reference}`);
  await finance.follow('Second payment');
  await finance.button('Mark as returned').click();
  await finance.dialog.getByLabel("The transfer's reference").fill('SEPA-77');
  await finance.dialog.getByRole('row', { name: /suspense .* 50.00 EUR 50.00 EUR$/ }).waitFor();
  expect(await finance.violations()).toEqual([]);
  await finance.confirm('Propose');
  expect(await app.inspect(reference)).toMatchObject({ openCases: ['second_payment'], entries: [{}, {}] });
  await finance.sees('Proposed by finance');
  expect(await app.list('/v1/approvals', { caseId: '999999' })).toEqual([]);
  await finance.follow('It waits for a second person.');
  await finance.sees('another person must approve it');
  expect(await finance.button('Approve').count()).toBe(0);
  await finance.page.goBack();

  await approveWhatWasProposed();
  const { cases, balances, eventTypes } = await app.inspect(reference);
  expect(cases).toMatchObject([{ resolution: 'returned', resolutionDetail: 'SEPA-77', resolvedBy: 'finance' }]);
  expect(balances).not.toHaveProperty(['suspense EUR']);
  expect(eventTypes.filter((type) => type === 'order.paid')).toHaveLength(1);
  await finance.go(`/orders/${reference}`);
  await finance.sees(`finance resolved case ${cases[0].id}, approved by admin`);
});

it("shows that an account's settlement lines cannot be fetched", async () => {
  const account = await SandboxAccount.open(imitationOf('stripe'));
  closeLater(() => account.close());
  account.api.route(({ url }) => (url.pathname.startsWith('/v1/balance') ? { status: 403, body: '{}' } : undefined));
  const restricted = await Installation.start((secret) => ({ accounts: [account.settings(secret)] }));
  const operator = await Visitor.as(browser, restricted, 'operator', 'operator');
  await operator.go('/accounts');
  await operator.sees('Forbidden None fetched yet');
});

it('accepts several short payments at once', async () => {
  const orders = [await paidOrder(1, {}, { amount: 4900 }), await paidOrder(1, {}, { amount: 4800 })];
  await finance.go('/cases?kind=amount_mismatch');
  await finance.page.getByLabel('Tick all').check();
  await finance.button('Accept').click();
  await finance.sees(/It books 2 entries, dated .*. It sends 2 × order.paid/);
  await finance.confirm('Propose');
  await approveWhatWasProposed();
  for (const { reference } of orders) expect((await app.inspect(reference)).order.status).toBe('paid');
});

it('inspects and replays a receipt, and books nothing twice', async () => {
  const { reference, eventId } = await paidOrder(1);
  await admin.go('/receipts');
  await admin.page.getByLabel('Event id').fill(eventId);
  await admin.page.waitForURL(`/receipts?eventId=${eventId}`);
  await admin.follow(eventId);
  await admin.button('Show the payload').click();
  await admin.sees(`"order_reference": "${reference}"`);
  await admin.button('Replay').click();
  await admin.sees('The books do not change.');
  await admin.confirm();
  expect(await app.list('/v1/audit', { action: 'receipt.replay' })).toMatchObject([{ actor: 'admin' }]);
  expect(await app.inspect(reference)).toMatchObject({ entries: [{}], eventTypes: ['order.paid'] });
});

it('resends a dead delivery', async () => {
  shop.refusing.add('refused-by-the-shop');
  const { reference } = await paidOrder(1, { reference: 'refused-by-the-shop' });
  await eventually(async () => (await app.get('/v1/status')).outbox.dead === 1);
  shop.refusing.clear();
  await admin.go('/');
  await admin.follow('Dead deliveries');
  await admin.page.getByLabel('Tick all').check();
  await admin.button('Resend').click();
  await admin.confirm();
  await admin.sees('Resend: 1 done.');
  await eventually(() => shop.fulfilmentsOf(reference) === 1);
});

it("finds an order by an event's id, and shows its text and its amount exactly", async () => {
  const terms = { reference: MARKUP, amount: '999999999999999', currency: 'JPY', metadata: { note: MARKUP } };
  const { eventId } = await paidOrder(1, terms, { amount: 999_999_999_999_999, currency: 'jpy' });
  await finance.go('/');
  await finance.page.keyboard.press('/');
  await finance.page.keyboard.type(`${eventId}\n`);
  await finance.follow(MARKUP);
  await finance.heading(`Order ${MARKUP}`);
  await finance.page.reload();
  await finance.sees('JPY 999999999999999 was paid.');
  expect(await finance.page.locator('main img').count()).toBe(0);
  expect(await finance.page.locator('dt:text-is("Paid") + dd').innerText()).toBe('999999999999999 JPY');
  expect(await finance.page.locator('time').first().innerText()).toMatch(/^\d{4}-\d\d-\d\d \d\d:\d\d UTC$/);
});

it('opens an order whose reference looks percent-encoded, and shows every digit of its metadata', async () => {
  const order = JSON.stringify(stripe.order({ reference: 'a%2Fb', metadata: { cart: 0 } }));
  await app.api
    .post('/v1/orders')
    .type('json')
    .send(order.replace('"cart":0', '"cart":1234567890123456789'))
    .expect(201);
  await finance.go('/orders?account=till');
  await finance.follow('a%2Fb');
  await finance.heading('Order a%2Fb');
  await finance.page.reload();
  await finance.sees('1234567890123456789');
});

it('pages on the server, and says when a list is empty or has failed', async () => {
  const { page } = finance;
  const firstReference = () => page.getByRole('table').getByRole('link').first().innerText();
  const orders = await app.list('/v1/orders', { account: 'stripe' });
  await finance.go('/orders?account=stripe');
  await finance.button('Next page').click();
  await eventually(async () => expect(await firstReference()).toBe(orders[50].reference));
  await finance.button('Previous page').click();
  await eventually(async () => expect(await firstReference()).toBe(orders[0].reference));

  await finance.go('/orders?search=no-such-order');
  await finance.sees('Nothing matches these filters.');
  await page.route('**/v1/orders?*', (route) => route.abort());
  await finance.go('/orders');
  await finance.sees('The server cannot be reached.');
  await page.unrouteAll();
  await finance.button('Try again').click();
  await page.getByRole('table').waitFor();
});

it('imports a report and a statement, confirms a suggested match, and goes from the deposit to an order', async () => {
  await chooseFile('Report from stripe', 'balance.csv', month.stripeReport);
  await importChosenFile('balance.csv');
  await chooseFile(
    'Bank statement of main',
    'statement.xml',
    month.bankStatement.replace(/STRIPE PAYOUT \w+/, 'STRIPE'),
  );
  await finance.sees('Nothing is stored yet.');
  expect(await finance.violations()).toEqual([]);
  await importChosenFile('statement.xml');

  await finance.go('/bank?status=suggested');
  await finance.follow('STRIPE');
  await finance.button('Confirm the match').click();
  await finance.dialog.getByRole('row', { name: /bank:main/ }).waitFor();
  await finance.confirm('Propose');
  await approveWhatWasProposed();
  const payouts = await app.list('/v1/settlements', { account: 'stripe' });
  expect(payouts.map(({ status }) => status)).toEqual(['banked', 'banked', 'failed', 'banked']);

  await finance.page.reload();
  await finance.follow('See its orders');
  await finance.heading(/^Payout /);
  const { net } = await app.get(`/v1/settlements/${finance.page.url().split('/').at(-1)}`);
  expect(
    await finance.page
      .getByRole('row', { name: /^Total/ })
      .getByRole('cell')
      .last()
      .innerText(),
  ).toBe(`${net} EUR`);
  await finance.follow(/^stripe-\d{4}/);
  await finance.heading(/^Order stripe-/);
});

it('posts a manual entry, closes the month despite named checks, and exports its journal', async () => {
  await finance.go('/manual-entries');
  await finance.button('Post an entry').click();
  const fields = { Reference: 'bank-fee', Day: LAST_DAY };
  const lines = [
    { account: 'fees', currency: 'eur', amount: '3.10' },
    { account: 'bank:main', currency: 'eur', amount: '-3.10' },
  ].flatMap((line, index) =>
    Object.entries(line).map(([name, value]) => [`Line ${index + 1} ${name}`, value] as const),
  );
  for (const [label, value] of [...Object.entries(fields), ...lines])
    await finance.dialog.getByLabel(label).fill(value);
  await finance.confirm('Propose');
  await approveWhatWasProposed();

  await finance.go('/close');
  await finance.button(`Close through ${LAST_DAY}`).click();
  expect(await finance.button('Confirm').isDisabled()).toBe(true);
  await finance.tickAll();
  await finance.confirm('Propose');
  await approveWhatWasProposed();
  await finance.go('/close');
  await finance.sees(`The books are closed through ${LAST_DAY}.`);
  expect(await app.list('/v1/periods')).toMatchObject([{ through: LAST_DAY, closedBy: 'finance' }]);

  await finance.go(`/reports?to=${LAST_DAY}`);
  const [download] = await Promise.all([finance.page.waitForEvent('download'), finance.follow('Journal as CSV')]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/bank:main,EUR,,3\.10,.*bank-fee/);
});

it('has no serious accessibility violation or failure on any page', async () => {
  const { reference } = await paidOrder(2);
  await admin.go('/');
  const sections = await admin.page
    .locator('nav a[href^="/"]')
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')!));
  expect(sections.length).toBeGreaterThan(15);
  const first = async (path: string, query = {}) => (await app.get(path, query)).data[0].id;
  const items = [
    `/orders/${reference}`,
    `/cases/${await first('/v1/cases')}`,
    `/approvals/${await first('/v1/approvals')}`,
    `/receipts/${await first('/v1/receipts')}`,
    `/payouts/${await first('/v1/settlements', { account: 'stripe' })}`,
    `/bank/${await first('/v1/bank/lines', { status: 'matched' })}`,
  ];
  const found: string[] = [];
  for (const path of [...sections, ...items, '/password', '/nowhere']) {
    await admin.go(path);
    found.push(...(await admin.page.getByRole('alert').allInnerTexts()), ...(await admin.violations()));
  }
  expect(found).toEqual([]);
});

it("runs no inline script, and still shows the API's own page", async () => {
  const visitor = await Visitor.open(browser, app.url);
  await visitor.page.goto('/docs');
  await visitor.sees('The process is alive');

  const page = await browser.newPage();
  closeLater(() => page.close());
  await page.goto(app.url);
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
});
