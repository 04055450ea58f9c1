import { SqlMigration } from './sql-migration.js';

export class Settlement1798761600100 extends SqlMigration {
  protected readonly sql = `
    -- Each call reserves a block of ids, so that COPY can be given them.
    CREATE SEQUENCE settlement_line_ids INCREMENT BY 10000;

    -- What one file, or the API if import_id is null, says of a line. Kept only for lines that several have shown.
    CREATE TABLE settlement_sightings (
      id bigint NOT NULL,
      import_id bigint,
      occurred_at timestamptz NOT NULL,
      payout_at timestamptz,
      gross_minor bigint NOT NULL,
      fee_minor bigint NOT NULL,
      tax_minor bigint,
      original_minor bigint,
      file_row integer,
      account text COLLATE "C" NOT NULL,
      key text COLLATE "C" NOT NULL,
      type text COLLATE "C" NOT NULL,
      provider_type text NOT NULL,
      currency text COLLATE "C" NOT NULL,
      original_currency text,
      payment_id text COLLATE "C",
      movement_id text COLLATE "C",
      dispute_id text,
      alias text COLLATE "C",
      order_reference text COLLATE "C",
      payout_reference text COLLATE "C",
      bank_reference text,
      description text
    );
    CREATE UNIQUE INDEX ON settlement_sightings (id, import_id) NULLS NOT DISTINCT;

    -- What its sightings add up to. A line whose imports were all undone is withdrawn, and its entry reversed.
    CREATE TABLE settlement_lines (
      LIKE settlement_sightings,
      withdrawn boolean NOT NULL DEFAULT false,
      contradicted boolean NOT NULL DEFAULT false,
      PRIMARY KEY (id),
      CONSTRAINT stored_once UNIQUE (key, account)
    );
    CREATE INDEX ON settlement_lines (payout_reference, account, id) WHERE payout_reference IS NOT NULL;
    CREATE INDEX ON settlement_lines (movement_id, account) WHERE type IN ('payout', 'payout_reversal');

    -- Lines that are new or have changed, waiting to be matched.
    CREATE TABLE settlement_batches (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      import_id bigint,
      account text COLLATE "C" NOT NULL,
      line_ids bigint[] NOT NULL
    );
    ALTER TABLE settlement_batches ALTER line_ids SET STORAGE EXTERNAL;
    CREATE INDEX ON settlement_batches (account, import_id, id);

    -- The subject is the payment or transfer that the line settles.
    CREATE TABLE settlement_matches (
      line_id bigint PRIMARY KEY,
      first_matched_at timestamptz NOT NULL DEFAULT now(),
      recheck_at timestamptz,
      ask_at timestamptz,
      accepted_minor bigint,
      account text COLLATE "C" NOT NULL,
      subject text COLLATE "C",
      outcome text COLLATE "C" NOT NULL,
      answer text CHECK (answer IN ('in_progress', 'final'))
    );
    CREATE INDEX ON settlement_matches (subject, account) WHERE subject IS NOT NULL;
    CREATE INDEX ON settlement_matches (account, recheck_at) WHERE recheck_at IS NOT NULL;
    CREATE INDEX ON settlement_matches (account, ask_at) WHERE ask_at IS NOT NULL;
    CREATE INDEX ON settlement_matches (account, outcome, line_id) WHERE outcome <> 'settled';

    -- What providers have said of payouts and transfers. The label is a bank reference, or the sender's own.
    CREATE TABLE balance_facts (
      occurred_at timestamptz NOT NULL,
      recorded_at timestamptz NOT NULL DEFAULT now(),
      arrives_at timestamptz,
      amount bigint NOT NULL,
      fee bigint,
      handler_version integer NOT NULL,
      itemized boolean,
      account text COLLATE "C" NOT NULL,
      kind text COLLATE "C" NOT NULL,
      reference text COLLATE "C" NOT NULL,
      state text COLLATE "C" NOT NULL,
      currency text COLLATE "C" NOT NULL,
      fee_currency text,
      label text COLLATE "C",
      source text NOT NULL,
      source_id text,
      UNIQUE NULLS NOT DISTINCT (reference, account, kind, state, amount, currency, fee, label)
    );
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON balance_facts EXECUTE FUNCTION refuse_change();

    -- The defaults stand only until the transaction that adds a row has decided it.
    CREATE TABLE payouts (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      account text COLLATE "C" NOT NULL,
      reference text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL DEFAULT 'withdrawn'
        CHECK (status IN ('unbalanced', 'in_transit', 'banked', 'failed', 'withdrawn')),
      currency text NOT NULL DEFAULT '',
      net_minor bigint NOT NULL DEFAULT 0,
      banked_minor bigint NOT NULL DEFAULT 0,
      difference_minor bigint NOT NULL DEFAULT 0,
      bank_reference text COLLATE "C",
      sent_at timestamptz NOT NULL DEFAULT now(),
      arrives_at timestamptz,
      itemized boolean NOT NULL DEFAULT false,
      failed boolean NOT NULL DEFAULT false,
      -- Its lines' totals, so that a webhook need not add them up.
      tally jsonb,
      -- Whether the provider's API has given its lines.
      listed boolean NOT NULL DEFAULT false,
      changed_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (reference, account)
    );
    CREATE INDEX ON payouts (sent_at, id);

    -- Not unique: a check that is being worked must not swallow one that an open transaction has asked for.
    CREATE TABLE payout_checks (
      due_at timestamptz NOT NULL DEFAULT now(),
      account text COLLATE "C" NOT NULL,
      reference text COLLATE "C" NOT NULL
    );
    CREATE INDEX ON payout_checks (account, due_at);

    CREATE TABLE transfers (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      account text COLLATE "C" NOT NULL,
      reference text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL DEFAULT 'pending',
      currency text NOT NULL DEFAULT '',
      amount bigint NOT NULL DEFAULT 0,
      label text,
      occurred_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (reference, account)
    );

    -- The time that an account's lines cover, and how far the ledger has been searched for captures that lack one.
    CREATE TABLE settlement_coverage (
      account text COLLATE "C" PRIMARY KEY,
      first_line_at timestamptz,
      last_line_at timestamptz,
      checked_position bigint NOT NULL DEFAULT 0,
      checked_id bigint NOT NULL DEFAULT 0
    );

    -- A run in progress has a window, and carries on from its cursor after a failure or a restart.
    -- wanted_from is set while a person's request waits: to how far back it reaches, or else to its own time.
    CREATE TABLE settlement_fetches (
      account text COLLATE "C" PRIMARY KEY,
      due_at timestamptz NOT NULL DEFAULT now(),
      lease uuid,
      leased_until timestamptz,
      wanted_from timestamptz,
      window_from timestamptz,
      window_to timestamptz,
      cursor text,
      fetched_through timestamptz,
      failure text
    );

    -- The provider's own figure for what it holds: from its API, or the running balance in a report.
    CREATE TABLE provider_balances (
      as_of timestamptz NOT NULL,
      recorded_at timestamptz NOT NULL DEFAULT now(),
      amount bigint NOT NULL,
      import_id bigint,
      account text COLLATE "C" NOT NULL,
      currency text COLLATE "C" NOT NULL,
      UNIQUE NULLS NOT DISTINCT (account, currency, as_of, import_id)
    );
  `;
}
