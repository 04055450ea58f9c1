import { SqlMigration } from './sql-migration.js';

export class LimitedKeys1798761600310 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE api_keys ADD accounts text[] CHECK (cardinality(accounts) > 0), ADD expires_at timestamptz;
    CREATE VIEW published_staff AS
      SELECT name FROM users WHERE NOT disabled
      UNION SELECT lower(trim(owner)) FROM api_keys
      WHERE revoked_at IS NULL AND role NOT IN ('shop', 'metrics') AND (expires_at IS NULL OR expires_at > now());

    -- Null in an event that is only about its order, where it takes no room: the header has bits for eight columns.
    ALTER TABLE events ADD account text COLLATE "C";
    -- A case comes first in its event, and a payment last. A cast to json would fail on a NUL in a shop's metadata.
    ALTER TABLE events DISABLE TRIGGER USER;
    UPDATE events
    SET account = substring(body FROM CASE type WHEN 'payment.failed' THEN '.*' ELSE '' END || '"account":"([^"]+)"')
    WHERE type IN ('case.opened', 'case.resolved', 'provider.event', 'payment.failed');
    ALTER TABLE events ENABLE TRIGGER USER;

    CREATE VIEW published_order_accounts AS
      SELECT reference, account FROM orders
      UNION ALL SELECT reference, p.account COLLATE "C" FROM orders, payments_of_order(reference) p;
    CREATE VIEW published_case_accounts AS SELECT id, account, order_reference FROM cases;
  `;
}
