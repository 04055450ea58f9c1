import { SqlMigration } from './sql-migration.js';

export class Growth1798761600170 extends SqlMigration {
  protected readonly sql = `
    -- One scope may hold thousands of cases.
    DROP INDEX cases_scope_idx;
    CREATE INDEX ON cases (scope, cause);

    -- Due checks are taken by their references.
    CREATE INDEX ON payout_checks (reference);

    -- For retention. A query is marked as kept once it is old, if a fact came from it.
    ALTER TABLE queries ADD kept boolean NOT NULL DEFAULT false;
    CREATE INDEX ON queries (answered_at) WHERE NOT kept;
    CREATE INDEX ON facts (source_id) WHERE source = 'query';
    CREATE INDEX ON balance_facts (source_id) WHERE source = 'query';
    CREATE INDEX ON sightings (seen_at) WHERE source = 'query';
    CREATE INDEX ON redeliveries (received_at) WHERE NOT conflicting;
    CREATE INDEX ON outbox_deliveries (delivered_at);

    ALTER TABLE receipts ADD purged_redeliveries integer;
    CREATE OR REPLACE VIEW receipt_states AS
      SELECT r.id, r.account, r.event_id, r.type, r.schema_version, r.received_at, r.key_version, r.sha256,
        coalesce(w.status, CASE o.outcome WHEN 'needs_review' THEN 'needs_review' ELSE 'completed' END) AS status,
        CASE WHEN w.receipt_id IS NULL THEN coalesce(o.outcome, 'applied') END AS outcome,
        coalesce(w.failures, o.attempts, 1) AS attempts,
        w.due_at AS next_attempt_at,
        coalesce(w.failure_reason, o.failure_reason) AS failure_reason,
        1 + coalesce(r.purged_redeliveries, 0)
          + (SELECT count(*)::int FROM redeliveries d WHERE d.receipt_id = r.id) AS deliveries
      FROM receipts r
      LEFT JOIN inbox_work w ON w.receipt_id = r.id
      LEFT JOIN receipt_outcomes o ON o.receipt_id = r.id;
  `;
}
