import { OrdersFixture } from '../orders/fixture.js';

const fixture = new OrdersFixture();

beforeAll(async () => {
  await fixture.start();
  await fixture.deliver(fixture.stripe.paid(await fixture.order()));
});

const COPIED = 'occurred_at, day, account, operation, source';

/** Another entry like the stored one, with its own step or postings. */
const entry = (step: string, currencies: string, amounts: string) =>
  `INSERT INTO entries (${COPIED}, reference, step, accounts, currencies, amounts)
   SELECT ${COPIED}, reference, ${step}, array_fill('sales'::text, ARRAY[${amounts.split(',').length}]), '{${currencies}}', '{${amounts}}'
   FROM entries`;

it.each([
  ['a changed entry', `UPDATE entries SET amounts = '{1,-1}'`, /append-only/],
  ['a deleted entry', 'DELETE FROM entries', /append-only/],
  ['an emptied ledger', 'TRUNCATE entries CASCADE', /append-only/],
  ['an entry that is a cent out', entry('step + 1', 'EUR,EUR', '100,-99'), /balanced/],
  ['an entry of one posting', entry('step + 1', 'EUR', '100'), /balanced/],
  ['an entry that balances only across currencies', entry('step + 1', 'EUR,USD', '100,-100'), /balanced/],
  ['the same, with three postings', entry('step + 1', 'EUR,EUR,USD', '100,-50,-50'), /balanced/],
  ['a movement booked twice', entry('step', 'EUR,EUR', '100,-100'), /booked_once/],
  [
    'a second order.paid',
    `INSERT INTO events (id, type, order_reference, own_body) SELECT 'another', type, order_reference, own_body FROM events`,
    /paid_once/,
  ],
  [
    'a second receipt for an event',
    `INSERT INTO receipts (account, event_id, type, key_version, sha256)
     SELECT account, event_id, type, key_version, sha256 FROM receipts`,
    /received_once/,
  ],
  ['a changed fact', 'UPDATE facts SET total = 1', /append-only/],
])('the database itself refuses %s', async (_breach, statement, reason) => {
  await expect(fixture.app.sql(statement)).rejects.toThrow(reason);
});
