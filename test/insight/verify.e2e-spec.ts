import { Client } from 'pg';
import { BOOK_CHECKS } from '../../libs/insight/src/verify/book-checks.js';
import { RECORD_CHECKS } from '../../libs/insight/src/verify/record-checks.js';
import { closeLater, eventually } from '../support/index.js';
import { ReviewFixture } from '../review/fixture.js';

const CHECKS = [...RECORD_CHECKS, ...BOOK_CHECKS];
let fixture: ReviewFixture;
let client: Client;

const verify = async (...args: string[]) => {
  const program = fixture.app.spawn(['verify', ...args], { env: { PAIDONCE_CONFIG: 'no-such-file.yaml' } });
  return { code: await program.exited, stdout: program.stdout };
};

beforeAll(async () => {
  fixture = await ReviewFixture.start();
  const { stripe } = fixture;
  const pay = async (reference: string, fields = {}, terms = {}) =>
    stripe.paid(await fixture.order({ reference, ...terms }), { id: `pi_${reference}`, ...fields });
  const created = Math.floor(Date.now() / 1000);
  const withdrawal = { id: 'txn_1', object: 'balance_transaction', amount: -5000, fee: 1500, currency: 'eur', created };
  const dispute = {
    object: 'dispute',
    id: 'du_1',
    payment_intent: 'pi_disputed',
    amount: 5000,
    currency: 'eur',
    status: 'needs_response',
    created,
  };
  const payout = {
    object: 'payout',
    id: 'po_1',
    amount: 100,
    currency: 'eur',
    status: 'paid',
    automatic: false,
    created,
    arrival_date: created,
  };
  await fixture.deliver(
    await pay('plain'),
    stripe.charge('pi_plain', 'plain'),
    await pay('refunded'),
    fixture.refund('pi_refunded', 2000, 'succeeded', 're_1'),
    fixture.refund('pi_refunded', 500, 'succeeded', 're_2'),
    fixture.refund('pi_refunded', 500, 'failed', 're_2'),
    await pay('taxed', {}, { tax: '8.00' }),
    fixture.refund('pi_taxed', 2500, 'succeeded', 're_taxed'),
    await pay('disputed'),
    stripe.event('charge.dispute.funds_withdrawn', { ...dispute, balance_transactions: [withdrawal] }),
    await pay('twice'),
    stripe.paid('twice'),
    fixture.refund('pi_twice', 5000),
    await pay('short', { amount: 4000 }),
    await pay('accepted', { amount: 4000 }),
    await pay('instalment', { amount: 1000 }, { underpayment: 'accumulate' }),
    await pay('shipped', {}, { fulfilled: true }),
    stripe.intent('payment_failed', await fixture.order({ reference: 'declined' })),
    stripe.paid('stray'),
    fixture.refund('pi_never_seen', 300),
    { ...stripe.paid('old', { created: 1_600_000_000 }), created: 1_600_000_000 },
    stripe.paid('plain', { amount_received: 'much' }),
    stripe.event('customer.created', { object: 'customer', id: 'cus_1' }),
    stripe.event('payout.paid', payout),
    stripe.event('payout.updated', payout),
  );
  await fixture.resolve((await fixture.openCase({ order: 'accepted' })).id, 'accept').expect(200);
  await eventually(
    async () => (await fixture.app.sql(`SELECT FROM suspense_items WHERE payment_id = 'pi_short'`)).length > 0,
  );
  await fixture.app.server.stop();
  client = new Client(fixture.app.database.url);
  await client.connect();
  closeLater(() => client.end());
});

it('passes after payments, refunds, disputes and decisions, with no config file', async () => {
  expect(await verify()).toEqual({ code: 0, stdout: expect.stringContaining(`All ${CHECKS.length} checks pass`) });
});

const copyOfEntry = (reference: string, changes: string) => `
  CREATE TEMP TABLE copy ON COMMIT DROP AS SELECT * FROM entries WHERE reference = '${reference}';
  UPDATE copy SET id = id + 1000, position = current_position(), ${changes};
  INSERT INTO entries OVERRIDING SYSTEM VALUE SELECT * FROM copy`;

const ONE_MOVE = 'WHERE ctid = (SELECT min(ctid) FROM provider_moves)';

const PLANTS: [check: string, named: string, plant: string][] = [
  ['receipt_missing', 'receipt 1 ', 'DELETE FROM receipts WHERE id = 1'],
  [
    'receipt_unworked',
    'evt_lost',
    `INSERT INTO receipts (account, event_id, type, key_version, sha256) VALUES ('stripe', 'evt_lost', 't', '1', '')`,
  ],
  ['guard_missing', 'facts', 'ALTER TABLE facts DISABLE TRIGGER append_only'],
  ['guard_missing', 'booked_once', 'ALTER TABLE entries DROP CONSTRAINT booked_once'],
  [
    'fulfilment_count',
    'plain has 2',
    `DROP INDEX paid_once; INSERT INTO events (id, type, order_reference, own_body) VALUES ('e', 'order.paid', 'plain', '')`,
  ],
  ['fulfilment_count', 'plain has 0', `DELETE FROM events WHERE order_reference = 'plain'`],
  [
    'fulfilment_count',
    'declined has 1',
    `INSERT INTO events (id, type, order_reference, own_body) VALUES ('e', 'order.paid', 'declined', '')`,
  ],
  ['event_missing', 'shop:999', `INSERT INTO outbox_work (position, seq, subscriber) VALUES (1, 999, 'shop')`],
  ['suspense_hidden', 'pi_short', `UPDATE cases SET status = 'resolved' WHERE order_reference = 'short'`],
  ['failure_hidden', 'needs review', `DELETE FROM cases WHERE kind = 'processing_failed'`],
  [
    'failure_hidden',
    'is dead',
    `INSERT INTO outbox_work (position, seq, subscriber, due_at) SELECT position, seq, 'shop', NULL FROM events LIMIT 1`,
  ],
  ['failure_unreported', 'pi_short', `UPDATE payments SET state = 'failed' WHERE id = 'pi_short'`],
  ['evidence_missing', 'entry', `DELETE FROM audit_log WHERE action = 'case.resolve'`],
  [
    'entry_unbalanced',
    'off by 1 EUR',
    `ALTER TABLE entries DROP CONSTRAINT balanced; UPDATE entries SET amounts[1] = amounts[1] + 1 WHERE reference = 'pi_plain'`,
  ],
  [
    'entry_steps',
    'pi_plain',
    `ALTER TABLE entries DROP CONSTRAINT booked_once; ${copyOfEntry('pi_plain', 'step = 1')}`,
  ],
  ['capture_misbooked', 'reported 5000 EUR, and 10000', copyOfEntry('pi_plain', 'step = 2')],
  ['capture_misbooked', 'pi_invented', copyOfEntry('pi_plain', `reference = 'pi_invented'`)],
  ['capture_misbooked', 'reported 5000 EUR, and 0', `DELETE FROM entries WHERE reference = 'pi_plain'`],
  [
    'bank_misbooked',
    'bank:main come to 700 EUR, and 0',
    `INSERT INTO bank_lines (bank_account, day, amount_minor, charge_minor, currency, reversal, text, reference, counterparty, status)
     VALUES ('main', '2026-11-03', 700, 0, 'EUR', false, '', '', '', 'matched')`,
  ],
  ['refund_misbooked', 're_1', copyOfEntry('re_1', 'step = 2')],
  ['refund_misbooked', 're_2', `DELETE FROM entries WHERE operation = 'refund_reversal'`],
  ['dispute_misbooked', 'txn_1', `DELETE FROM entries WHERE operation = 'dispute_withdrawn'`],
  ['order_misstated', 'declined', `UPDATE orders SET status = 'paid', paid = amount WHERE reference = 'declined'`],
  ['order_misstated', 'plain', `UPDATE orders SET status = 'pending' WHERE reference = 'plain'`],
  ['order_misstated', 'refunded 0', `UPDATE orders SET refunded = 0 WHERE reference = 'refunded'`],
  ['adjustments_misbooked', 'order taxed', `UPDATE orders SET registered_tax = 900 WHERE reference = 'taxed'`],
  ...['discounts', 'shipping', 'tax', 'customer_credit'].map((account): (typeof PLANTS)[number] => [
    'adjustments_misbooked',
    'order plain',
    `UPDATE entries SET accounts = array_replace(accounts, 'sales', '${account}') WHERE reference = 'pi_plain'`,
  ]),
  [
    'adjustments_misbooked',
    'with 0 of tax returned',
    `UPDATE entries SET accounts = array_replace(accounts, 'tax', 'refunds') WHERE reference = 're_taxed'`,
  ],
  ['sales_unexplained', 'sales holds', copyOfEntry('pi_plain', `operation = 'gift', payment_id = NULL`)],
  ['suspense_misstated', 'order short', `UPDATE payments SET suspense = 0 WHERE id = 'pi_short'`],
  ['balance_misstated', 'off by 1', 'UPDATE ledger_days SET amount = amount + 1'],
  ['provider_moves_misstated', 'off by 1 EUR', `UPDATE provider_moves SET amounts[1] = amounts[1] + 1 ${ONE_MOVE}`],
  [
    'provider_moves_misstated',
    'provider:stripe',
    `UPDATE provider_moves SET times[1] = times[1] + interval '1 h' ${ONE_MOVE}`,
  ],
  ['provider_moves_misstated', 'provider:stripe', 'UPDATE provider_moves SET day = day - 1'],
  ['provider_moves_misstated', 'provider:stripe', 'DELETE FROM provider_moves'],
  ['provider_moves_misstated', 'provider:stripe', 'INSERT INTO provider_moves SELECT * FROM provider_moves'],
  ['provider_moves_misstated', 'do not begin', `UPDATE provider_moves SET first_at = first_at + interval '1 h'`],
  ['suspense_item_misstated', 'pi_short at stripe is -3999', 'UPDATE suspense_items SET amount = amount + 1'],
  ['suspense_item_misstated', 'pi_short at stripe is 0', 'DELETE FROM suspense_items'],
  ['suspense_item_misstated', 'pi_short', `UPDATE suspense_items SET since = since - interval '9 days'`],
  ['suspense_item_misstated', 'pi_short', 'UPDATE suspense_items SET first_day = first_day - 1'],
  ['suspense_item_misstated', 'pi_short', 'UPDATE suspense_items SET last_day = last_day + 1'],
  [
    'suspense_item_misstated',
    'pi_invented',
    `UPDATE suspense_items SET payment_id = 'pi_invented' WHERE payment_id = 'pi_short'`,
  ],
];

// Each is planted in a transaction that is rolled back, so the checks are run on this connection.
it.each(PLANTS)('%s names "%s"', async (name, named, plant) => {
  await client.query('BEGIN; SET LOCAL session_replication_role = replica');
  try {
    await client.query(plant);
    const { rows } = await client.query({
      text: CHECKS.find((check) => check.name === name)!.breaches,
      rowMode: 'array',
    });
    expect(rows.join('\n')).toContain(named);
  } finally {
    await client.query('ROLLBACK');
  }
});

it('has a planted breach for every check', () => {
  expect(new Set(PLANTS.map(([name]) => name))).toEqual(new Set(CHECKS.map(({ name }) => name)));
});

it('exits with 1, and names the breach', async () => {
  await client.query(copyOfEntry('pi_plain', 'step = 2'));
  expect(await verify()).toEqual({
    code: 1,
    stdout: expect.stringMatching(/BROKEN.*\n +capture_misbooked: payment pi_plain/),
  });
});
