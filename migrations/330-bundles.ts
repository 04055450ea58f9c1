import { SqlMigration } from './sql-migration.js';

export class Bundles1798761600330 extends SqlMigration {
  protected readonly sql = `
    -- The payloads of one commit. They are much alike, so together they compress to a quarter of what they do apart.
    CREATE TABLE payload_bundles (id bigint PRIMARY KEY, payloads bytea[] NOT NULL);
    CREATE SEQUENCE payload_bundle_ids OWNED BY payload_bundles.id;
    ALTER TABLE payload_bundles ALTER payloads SET STORAGE MAIN;

    -- Likewise the bodies of events that are published together, which then have none of their own.
    CREATE TABLE event_bundles (
      position bigint NOT NULL,
      last_seq bigint NOT NULL,
      seqs bigint[] NOT NULL,
      bodies text[] NOT NULL,
      PRIMARY KEY (position, last_seq)
    );
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON event_bundles EXECUTE FUNCTION refuse_change();
    ALTER TABLE event_bundles ALTER bodies SET STORAGE MAIN, ALTER seqs SET STORAGE PLAIN;
    ALTER TABLE events ALTER body DROP NOT NULL;
    -- The column no longer holds all that is sent. Under its old name, a process of 0.1.0 that still ran would send it.
    ALTER TABLE events RENAME body TO own_body;

    DO $$ BEGIN
      ALTER TABLE payload_bundles ALTER payloads SET COMPRESSION lz4;
      ALTER TABLE event_bundles ALTER bodies SET COMPRESSION lz4;
    EXCEPTION WHEN feature_not_supported THEN NULL;
    END $$;

    -- A receipt holds its payload itself if that is older than bundles, or has been replaced.
    ALTER TABLE receipts ADD bundle_id bigint, ADD bundle_slot integer, ADD bundled_bytes integer;

    -- A row for each of these receipts that has a payload. Each bundle is opened once.
    CREATE FUNCTION payloads_of(bigint[]) RETURNS TABLE (id bigint, payload bytea) LANGUAGE sql STABLE AS $$
      SELECT id, payload FROM receipts WHERE id = ANY ($1) AND payload IS NOT NULL
      UNION ALL
      SELECT ids[array_position(slots, slot::int)], payload
      FROM (SELECT bundle_id, array_agg(id) AS ids, array_agg(bundle_slot) AS slots FROM receipts
            WHERE id = ANY ($1) AND bundle_id IS NOT NULL GROUP BY 1) wanted,
        unnest((SELECT payloads FROM payload_bundles WHERE id = bundle_id)) WITH ORDINALITY p (payload, slot)
      WHERE slot = ANY (slots)
    $$;
  `;
}
