import { SqlMigration } from './sql-migration.js';

export class Notifications1798761600270 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE channels (
      id text COLLATE "C" PRIMARY KEY,
      started_at timestamptz NOT NULL DEFAULT now(),
      -- The last day on which its digest was written.
      digest_day date,
      -- One process sends to it at a time, and none before this.
      due_at timestamptz NOT NULL DEFAULT now(),
      leased_until timestamptz,
      claim int NOT NULL DEFAULT 0,
      last_sent_at timestamptz,
      failing_since timestamptz,
      failure_reason text,
      -- Tries in a row that failed through no fault of their message.
      failed_tries int NOT NULL DEFAULT 0
    );

    CREATE TABLE notifications (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      -- The same in every copy, and unlike any other installation's.
      uid uuid NOT NULL DEFAULT gen_random_uuid(),
      channel text COLLATE "C" NOT NULL REFERENCES channels,
      kind text COLLATE "C" NOT NULL,
      count int NOT NULL,
      title text NOT NULL,
      lines jsonb NOT NULL,
      advice text NOT NULL,
      path text NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      -- Null once it is sent, or given up.
      due_at timestamptz DEFAULT now(),
      sent_at timestamptz,
      refusals int NOT NULL DEFAULT 0,
      failure_reason text,
      -- The recipients who have a mail that others have yet to get.
      reached text[] NOT NULL DEFAULT '{}'
    );
    CREATE INDEX ON notifications (channel, id) WHERE due_at IS NOT NULL;
    CREATE INDEX ON notifications (created_at);

    -- Each thing that waits for a person now, and whether a channel has been told of it.
    CREATE TABLE notices (
      channel text COLLATE "C" NOT NULL,
      kind text COLLATE "C" NOT NULL,
      key text COLLATE "C" NOT NULL,
      item bigint NOT NULL,
      since timestamptz NOT NULL,
      told boolean NOT NULL DEFAULT false,
      PRIMARY KEY (channel, kind, key)
    );
    CREATE INDEX ON notices (channel, kind, since) WHERE NOT told;

    CREATE TABLE incidents (
      channel text COLLATE "C" NOT NULL,
      part text COLLATE "C" NOT NULL,
      path text NOT NULL,
      told jsonb NOT NULL,
      since timestamptz,
      clear_since timestamptz,
      recovered_at timestamptz,
      PRIMARY KEY (channel, part)
    );

    CREATE VIEW published_open_cases AS
      SELECT scope, kind, account, order_reference, payment_id, id, opened_at, summary, amount, currency
      FROM cases WHERE status = 'open';
    CREATE VIEW published_pending_approvals AS
      SELECT kind, id, summary, reason, proposer ->> 'person' AS proposed_by, proposed_at
      FROM approvals WHERE status = 'pending';
  `;
}
