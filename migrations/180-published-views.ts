import { SqlMigration } from './sql-migration.js';

/** What each library lets the others' SQL read. PostgreSQL inlines these, so the tables' indexes still serve. */
export class PublishedViews1798761600180 extends SqlMigration {
  protected readonly sql = `
    CREATE VIEW published_installation AS SELECT environment, position_offset FROM installation;
    CREATE VIEW published_accounts AS SELECT id, provider, books_from FROM provider_accounts;
    CREATE VIEW published_paused_accounts AS
      SELECT account FROM request_budgets WHERE endpoint = '' AND paused_until > now();

    CREATE VIEW published_entries AS
      SELECT position, id, occurred_at, booked_at, day, step, account, reference, operation, payment_id, order_reference,
             source, source_id, memo, accounts, currencies, amounts FROM entries;
    CREATE VIEW published_periods AS SELECT last_day, closed_at, closed_by FROM closed_periods;
    -- The next three sum the postings at positions below this one.
    CREATE VIEW published_rollup AS SELECT through FROM ledger_rollup;
    CREATE VIEW published_day_sums AS SELECT day, account, currency, amount FROM ledger_days;
    CREATE VIEW published_provider_moves AS SELECT day, first_at, account, currency, times, amounts FROM provider_moves;
    CREATE VIEW published_suspense AS
      SELECT first_day, last_day, since, account, payment_id, currency, amount FROM suspense_items;

    CREATE VIEW published_orders AS SELECT reference, account, status, books_from FROM orders;
    CREATE VIEW published_payments AS
      SELECT account, id, order_reference, state, captured, captured_at, currency, settles FROM payments;
    CREATE VIEW published_aliases AS SELECT account, alias, payment_id, refund_id FROM aliases;
    CREATE VIEW published_facts AS
      SELECT account, subject, kind, reference, state, total, currency, order_reference, checkout_id, occurred_at, source,
             source_id, detail ? 'approximate' AS approximate FROM facts;
    CREATE VIEW published_repeats AS SELECT account, subject, source, source_id FROM sightings;

    CREATE VIEW published_unfinished_receipts AS
      SELECT id, account, received_at, true AS queued FROM inbox_work, LATERAL (
        SELECT * FROM receipts WHERE id = receipt_id OFFSET 0) r
      UNION ALL
      SELECT id, account, received_at, false FROM receipt_outcomes, LATERAL (
        SELECT * FROM receipts WHERE id = receipt_id OFFSET 0) r WHERE outcome = 'needs_review';
    CREATE VIEW published_unsent_deliveries AS SELECT subscriber, seq, due_at FROM outbox_work;
    CREATE VIEW published_imports AS SELECT id, kind, status, file_name FROM imports;

    CREATE VIEW published_payouts AS
      SELECT id, account, reference, bank_reference, status, failed, currency, net_minor, banked_minor, sent_at,
             arrives_at, changed_at FROM payouts;
    CREATE VIEW published_balance_facts AS SELECT account, occurred_at, source, source_id FROM balance_facts;
    CREATE VIEW published_settlement_lines AS
      SELECT account, occurred_at, payout_at FROM settlement_lines WHERE NOT withdrawn;
    CREATE VIEW published_unexplained_lines AS
      SELECT account, (SELECT occurred_at FROM settlement_lines WHERE id = line_id) FROM settlement_matches
      WHERE outcome IN ('waiting', 'unidentified', 'unknown_movement', 'amount_differs', 'unknown_type');
    CREATE VIEW published_settlement_work AS
      SELECT account, CASE WHEN import_id IS NULL THEN 'fetched_lines' ELSE 'imported_lines' END AS kind
      FROM settlement_batches
      UNION ALL SELECT account, 'payout_check' FROM payout_checks WHERE due_at <= now()
      UNION ALL SELECT account, 'fetch' FROM settlement_fetches WHERE leased_until > now();

    CREATE VIEW published_bank_lines AS SELECT id, bank_account, day, amount_minor, currency, status FROM bank_lines;
    CREATE VIEW published_bank_matches AS SELECT line_id, payout_id, share_minor FROM bank_matches;
  `;
}
