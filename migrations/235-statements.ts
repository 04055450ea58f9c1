import { SqlMigration } from './sql-migration.js';

export class Statements1798761600235 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE bank_statements
      -- The days that the file says it covers. first_day and last_day are those of its lines and closing balance.
      ADD stated_from date,
      ADD stated_to date,
      -- An intraday report or a notification: it shows some of a day's lines, and so covers no day.
      ADD interim boolean NOT NULL DEFAULT false,
      -- As the file gives it. A bank account with no number set takes that of its first statement.
      ADD account_number text NOT NULL DEFAULT '',
      -- Within a zip.
      ADD file_name text;
    CREATE INDEX ON bank_statements (bank_account, id) WHERE account_number <> '';
    CREATE INDEX ON bank_statements (bank_account) WHERE interim;

    ALTER TABLE bank_line_sources
      ADD bank_id text NOT NULL DEFAULT '',
      -- Set where the file may date the line otherwise than the one that it first came in.
      ADD day date;

    -- A line held back because it may repeat a known one. A person answers, or a later import settles it.
    CREATE TABLE bank_doubts (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      bank_account text COLLATE "C" NOT NULL,
      statement_id bigint NOT NULL REFERENCES bank_statements,
      known_line_id bigint NOT NULL,
      file_row integer NOT NULL,
      wording uuid NOT NULL,
      bank_id text NOT NULL,
      day date NOT NULL,
      amount_minor bigint NOT NULL,
      charge_minor bigint NOT NULL,
      currency text NOT NULL,
      reversal boolean NOT NULL,
      text text NOT NULL,
      reference text NOT NULL,
      counterparty text NOT NULL,
      counterparty_account text NOT NULL,
      structured_references text[] NOT NULL,
      answer text CHECK (answer IN ('separate', 'repeat')),
      line_id bigint,
      -- For the line that it may become. Taken now, so that an act's preview and its result name the same payment.
      own_line_id bigint NOT NULL DEFAULT nextval('bank_lines_id_seq'),
      settled_by bigint,
      CONSTRAINT answered_with_a_line CHECK ((answer IS NULL) = (line_id IS NULL))
    );
    CREATE INDEX ON bank_doubts (statement_id);
    CREATE INDEX ON bank_doubts (bank_account) WHERE answer IS NULL AND settled_by IS NULL;

    ALTER TABLE imports
      -- The settings that the file was read with. Null for older imports.
      ADD reading jsonb,
      ADD file_kept boolean NOT NULL DEFAULT false;
    CREATE INDEX ON imports (sha256);
    CREATE INDEX ON imports (imported_at) WHERE file_kept;
    CREATE VIEW published_uploads AS SELECT id, kind, target, file_name, file_kept, imported_by, imported_at FROM imports;

    -- The uploaded file. Each chunk is deflated by itself, so PostgreSQL need not try.
    CREATE TABLE import_chunks (
      import_id bigint NOT NULL REFERENCES imports,
      chunk integer NOT NULL,
      bytes bytea NOT NULL,
      PRIMARY KEY (import_id, chunk)
    );
    ALTER TABLE import_chunks ALTER bytes SET STORAGE EXTERNAL;

    ALTER TABLE bank_lines
      ADD structured_references text[] NOT NULL DEFAULT '{}',
      -- The sum of a batch, whose place this payment and the others took.
      ADD batch_line_id bigint,
      ADD counterparty_account text NOT NULL DEFAULT '';

    CREATE VIEW published_bank_statements AS
      SELECT id, bank_account, import_id, first_day, last_day, stated_from, stated_to, opening_minor, closing_minor,
             least(first_day, stated_from) AS covers_from, greatest(last_day, stated_to) AS covers_to
      FROM bank_statements WHERE NOT interim;
  `;
}
