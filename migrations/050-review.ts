import { SqlMigration } from './sql-migration.js';

export class Review1798761600050 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE cases (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      scope text COLLATE "C" NOT NULL,
      kind text COLLATE "C" NOT NULL,
      cause text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'resolved')),
      account text COLLATE "C",
      order_reference text COLLATE "C",
      payment_id text COLLATE "C",
      amount bigint,
      currency text,
      in_suspense boolean NOT NULL,
      summary text NOT NULL,
      evidence jsonb NOT NULL,
      owner text,
      opened_at timestamptz NOT NULL DEFAULT now(),
      resolved_at timestamptz,
      resolution text,
      resolution_detail text,
      resolution_reason text,
      resolved_by text,
      act_id bigint,
      CONSTRAINT suspense_stays_visible CHECK (NOT (in_suspense AND resolution = 'dismiss'))
    );
    CREATE UNIQUE INDEX one_open_case ON cases (scope, kind, cause) WHERE status = 'open';
    CREATE INDEX ON cases (scope);
    CREATE INDEX ON cases (id) WHERE status = 'open';
    CREATE INDEX ON cases (kind, id);
    CREATE INDEX ON cases (order_reference) WHERE order_reference IS NOT NULL;
    CREATE INDEX ON cases (owner, id) WHERE owner IS NOT NULL;
    CREATE INDEX ON cases (coalesce(currency, ''), coalesce(abs(amount), 0), id);
    CREATE INDEX ON cases ((owner IS NULL), coalesce(owner, ''), id);

    CREATE TABLE case_notes (
      id bigint GENERATED ALWAYS AS IDENTITY,
      case_id bigint NOT NULL REFERENCES cases,
      at timestamptz NOT NULL DEFAULT now(),
      author text NOT NULL,
      text text NOT NULL,
      PRIMARY KEY (case_id, id)
    );
  `;
}
