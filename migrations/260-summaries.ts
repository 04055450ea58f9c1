import { SqlMigration } from './sql-migration.js';

export class Summaries1798761600260 extends SqlMigration {
  protected readonly sql = `
    -- One unit of base is worth rate units of quote.
    CREATE TABLE exchange_rates (
      day date NOT NULL,
      base text COLLATE "C" NOT NULL,
      quote text COLLATE "C" NOT NULL,
      rate numeric NOT NULL CHECK (rate > 0),
      PRIMARY KEY (day, base, quote)
    );

    -- What the summary journals of a closed day are made from. The currency is the reporting one, or '' for none.
    CREATE TABLE closed_day_sums (
      by_payout boolean NOT NULL,
      currency text COLLATE "C" NOT NULL,
      day date NOT NULL,
      sums jsonb NOT NULL,
      PRIMARY KEY (by_payout, currency, day)
    );
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON closed_day_sums EXECUTE FUNCTION refuse_change();

    -- Where in the journal a day's entries lie. The row with no day is the part that is not summed yet.
    CREATE VIEW published_day_positions AS
      SELECT day, currency, int8range(first_position, last_position, '[]') AS positions FROM ledger_days
      UNION ALL
      SELECT NULL, NULL, int8range(through, (SELECT greatest(max(position) + 1, through) FROM entries)) FROM ledger_rollup;

    CREATE VIEW published_line_terms AS
      SELECT id, account, key, type, movement_id, gross_minor, tax_minor,
             CASE type WHEN 'fee' THEN fee_minor - gross_minor ELSE fee_minor END AS fee_minor,
             CASE type WHEN 'payout' THEN coalesce(movement_id, payout_reference) ELSE payout_reference END AS payout_reference
      FROM settlement_lines;
    CREATE INDEX settlement_lines_with_tax ON settlement_lines (account) WHERE tax_minor <> 0;
    CREATE VIEW published_line_subjects AS SELECT line_id, account, subject FROM settlement_matches;
  `;
}
