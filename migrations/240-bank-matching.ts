import { SqlMigration } from './sql-migration.js';

export class BankMatching1798761600240 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE bank_lines
      ADD first_seen_at timestamptz NOT NULL DEFAULT now(),
      -- The provider accounts whose payer sent it, for as long as only that, its amount and its date can place it.
      ADD payers text[] COLLATE "C" NOT NULL DEFAULT '{}',
      -- It is matched on those grounds, and a rival would take the match back.
      ADD inferred boolean NOT NULL DEFAULT false,
      ADD names_payout boolean NOT NULL DEFAULT false,
      -- The orders that it is suggested for, and whether for its amount alone.
      ADD order_references text[] COLLATE "C" NOT NULL DEFAULT '{}',
      ADD by_amount boolean NOT NULL DEFAULT false,
      ADD orders_due boolean NOT NULL DEFAULT false,
      -- It would be booked, but this import's transfers wait for a second person.
      ADD held_by bigint,
      ADD approval_id bigint,
      -- It is booked for an order, but these payouts would have had it if they had been known.
      ADD late_payout_ids bigint[] NOT NULL DEFAULT '{}';
    UPDATE bank_lines l SET first_seen_at = seen.at FROM (
      SELECT line_id, min(imported_at) AS at FROM bank_line_sources
      JOIN bank_statements s ON s.id = statement_id JOIN imports i ON i.id = s.import_id GROUP BY line_id) seen
    WHERE l.id = seen.line_id;
    CREATE INDEX ON bank_lines (amount_minor) WHERE payers <> '{}';
    CREATE INDEX ON payouts (abs(net_minor));
    CREATE INDEX ON bank_lines (day, id) WHERE orders_due;
    CREATE INDEX ON bank_lines (held_by, day, id) WHERE held_by IS NOT NULL;
    CREATE INDEX ON bank_lines (id) WHERE late_payout_ids <> '{}';
    DROP INDEX bank_lines_abs_idx;
    CREATE INDEX ON bank_lines (abs(amount_minor), day) WHERE status IN ('unmatched', 'suggested');
    CREATE INDEX ON bank_lines (amount_minor) WHERE by_amount;
    CREATE INDEX ON bank_lines USING gin (payout_ids) WITH (fastupdate = off) WHERE status IN ('suggested', 'differs');
    CREATE INDEX ON bank_lines USING gin (order_references) WITH (fastupdate = off) WHERE status = 'suggested';

    -- Finds the lines that may name a new order. It lets too many through, and the rules decide.
    CREATE FUNCTION bank_words(text, text[]) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
      SELECT ARRAY(
        SELECT left(word, 40) FROM regexp_split_to_table(lower($1 COLLATE "C"), '[^a-z0-9]+') word WHERE word <> ''
        UNION ALL
        SELECT left(word, 40) FROM unnest($2) structured,
          regexp_replace(lower(structured COLLATE "C"), '[^a-z0-9]+', '', 'g') whole, unnest(ARRAY[whole, substr(whole, 5)]) word)
    $$;
    CREATE INDEX bank_lines_by_word ON bank_lines
      USING gin (bank_words(reference || ' ' || text || ' ' || other_wording, structured_references)) WITH (fastupdate = off)
      WHERE status IN ('unmatched', 'suggested') AND NOT due AND NOT orders_due;
    CREATE INDEX bank_debits_by_word ON bank_lines
      USING gin (bank_words(reference || ' ' || text || ' ' || other_wording, structured_references)) WITH (fastupdate = off)
      WHERE status IN ('unmatched', 'suggested') AND NOT due AND amount_minor < 0;

    -- Amounts whose deposits from known payers must be compared with the payouts again.
    CREATE TABLE bank_amounts_due (amount_minor bigint PRIMARY KEY);

    -- How a payout's deposit was worded, on a line that a person matched.
    CREATE TABLE bank_payers (
      line_id bigint PRIMARY KEY REFERENCES bank_lines,
      bank_account text COLLATE "C" NOT NULL,
      account text COLLATE "C" NOT NULL,
      wording text COLLATE "C" NOT NULL
    );
    CREATE INDEX ON bank_payers (bank_account, wording, account);

    -- The configured payers that each bank account's lines were last compared with. Learning one empties it.
    CREATE TABLE bank_payer_checks (bank_account text COLLATE "C" PRIMARY KEY, payers text NOT NULL);

    -- The orders that a transfer may pay. The key is the reference's letters and digits, and parts counts their runs.
    CREATE TABLE bank_orders (
      reference text COLLATE "C" NOT NULL,
      bank_account text COLLATE "C" NOT NULL,
      key text COLLATE "C" NOT NULL,
      parts integer NOT NULL,
      owed_minor bigint NOT NULL,
      open_until timestamptz NOT NULL,
      PRIMARY KEY (reference, bank_account)
    );
    CREATE INDEX ON bank_orders (key);
    CREATE INDEX ON bank_orders (parts);
    CREATE INDEX ON bank_orders (bank_account, owed_minor, open_until) WHERE owed_minor > 0;

    -- What each line did for an order. A row that has ended stays, so that its number names no other payment.
    CREATE TABLE bank_transfers (
      line_id bigint NOT NULL REFERENCES bank_lines,
      part integer NOT NULL,
      kind text NOT NULL CHECK (kind IN ('payment', 'return', 'refund', 'disbursement')),
      -- For money going back, the payment that it came in as.
      payment_id text COLLATE "C" NOT NULL,
      order_reference text COLLATE "C" NOT NULL,
      amount_minor bigint NOT NULL CHECK (amount_minor > 0),
      ended boolean NOT NULL DEFAULT false,
      PRIMARY KEY (line_id, part)
    );
    CREATE INDEX ON bank_transfers (payment_id);

    CREATE VIEW published_order_dues AS
      SELECT reference, status, currency, amount, open_until, created_at, fulfilled, version,
             CASE WHEN status IN ('paid', 'cancelled') THEN 0 ELSE amount - paid END AS owed FROM orders;
    CREATE VIEW published_bank_follow_ups AS SELECT account, reference FROM follow_ups WHERE kind = 'bank';
    CREATE VIEW published_bank_orders AS SELECT reference, bank_account FROM bank_orders;
    CREATE VIEW published_bank_suggestions AS
      SELECT payout_ids, order_references, by_amount FROM bank_lines WHERE status = 'suggested';
    CREATE VIEW published_bank_work AS
      SELECT id FROM bank_lines WHERE due UNION ALL SELECT id FROM bank_lines WHERE orders_due;
    CREATE VIEW published_proposals AS
      SELECT id, kind, status, params, decided_by, decision_reason FROM approvals;

    -- A transfer's entries have the bank account as their account already.
    CREATE OR REPLACE VIEW postings AS
      SELECT e.position, e.id AS entry_id, e.day, e.occurred_at, p.account, p.currency, p.amount,
             CASE WHEN e.operation = 'manual' OR starts_with(e.account, 'bank:') THEN ''
                  WHEN e.operation = 'bank_line' THEN 'bank:' ELSE 'provider:' END || e.account AS origin
      FROM entries e, unnest(e.accounts, e.currencies, e.amounts) p (account, currency, amount);
  `;
}
