// Replaces the template's rows with copies of them, spread over the past year, each with fresh ids.
import { availableParallelism } from 'node:os';
import { COPY_MARK, driveTemplate, ORDER_MARK, TEMPLATE_ORDERS } from './template.js';

/** Large enough to be worth loading without their indexes. Largest first. */
const LARGE = [
  'facts',
  'entries',
  'events',
  'orders',
  'settlement_lines',
  'receipts',
  'payments',
  'settlement_matches',
  'aliases',
  'order_names',
  'personal_bodies',
  'customers',
];
/** In the order of their foreign keys. */
const SMALL = [
  'sightings',
  'redeliveries',
  'receipt_outcomes',
  'queries',
  'disputes',
  'cases',
  'audit_log',
  'imports',
  'import_chunks',
  'payouts',
  'bank_statements',
  'bank_lines',
  'bank_line_sources',
  'bank_matches',
  'bank_payout_checks',
  'bank_orders',
  'bank_transfers',
];
/** Queues, and what the roll-up builds again. */
const EMPTIED = [
  'follow_ups',
  'checks',
  'payout_checks',
  'ledger_days',
  'import_days',
  'provider_moves',
  'suspense_items',
];
const NUMBERED = [
  'position',
  'id',
  'seq',
  'arrival',
  'receipt_id',
  'line_id',
  'import_id',
  'act_id',
  'payout_id',
  'statement_id',
];
const DAYS = 365;
/** The newest copies keep their payloads. The rest have been purged. */
const WITH_PAYLOADS = 4;
/** An index that grew by scattered inserts is about this full. A packed one would split at every write. */
const FILLFACTOR = 'WITH (fillfactor = 70)';

/** Leaves at least this many orders, with no server running and the ledger not yet rolled up. */
export async function seedHistory(trial, orders) {
  const copies = Math.ceil(orders / TEMPLATE_ORDERS);
  await driveTemplate(trial);
  // A year's trade arrives one sale at a time, so it has no bundles.
  await trial.sql(`
    UPDATE receipts r SET payload = p.payload, bundle_id = NULL
    FROM payloads_of(ARRAY(SELECT id FROM receipts)) p WHERE p.id = r.id;
    ALTER TABLE events DISABLE TRIGGER USER;
    ALTER TABLE event_bundles DISABLE TRIGGER USER;
    UPDATE events e SET own_body = b.body FROM (SELECT unnest(seqs) AS seq, unnest(bodies) AS body FROM event_bundles) b
    WHERE b.seq = e.seq;
    TRUNCATE payload_bundles, event_bundles;
    ALTER TABLE event_bundles ENABLE TRIGGER USER`);
  const tables = [...LARGE, ...SMALL];
  const [{ stride }] = await trial.sql(`
    SELECT greatest(nextval('arrivals'), (SELECT max(id) FROM entries), (SELECT max(id) FROM settlement_lines),
                    (SELECT max(position) - min(position) FROM (SELECT position FROM entries UNION SELECT position FROM events) p))::int + 1 AS stride`);
  await trial.sql('CREATE SCHEMA template');
  for (const table of tables) {
    await trial.sql(`
      CREATE TABLE template.${table} AS SELECT *, coalesce(substring(t::text FROM '${ORDER_MARK}'), '') AS mark FROM ${table} t;
      ALTER TABLE ${table} DISABLE TRIGGER USER`);
  }
  await trial.sql(`TRUNCATE ${[...tables, ...EMPTIED].join()} CASCADE`);

  const fill = async (table) => {
    const rebuild = LARGE.includes(table) ? await dropIndexes(trial, table) : [];
    await trial.sql(await copyStatement(trial, table, copies, stride));
    await trial.sql(
      [`SET maintenance_work_mem = '256MB'`, ...rebuild, `ALTER TABLE ${table} ENABLE TRIGGER USER`].join(';'),
    );
    await trial.sql(`VACUUM ANALYZE ${table}`);
  };
  for (const table of SMALL) await fill(table);
  await inParallel(LARGE, fill);

  await trial.sql(`
    SELECT setval(oid, ${(copies + 1) * stride}) FROM pg_class WHERE relkind = 'S';
    UPDATE ledger_rollup SET through = 0;
    SELECT align_positions();
    UPDATE provider_accounts SET books_from = now() - interval '2 years', added_at = now() - interval '2 years';
    UPDATE retention_cursor SET through = (SELECT min(id) - 1 FROM receipts WHERE payload IS NOT NULL);
    UPDATE settlement_coverage SET first_line_at = now() - interval '${DAYS} days',
      (checked_position, checked_id) = (SELECT position, id FROM entries ORDER BY position DESC, id DESC LIMIT 1);
    DROP SCHEMA template CASCADE`);
}

/** Returns the statements that build them again. */
async function dropIndexes(trial, table) {
  const indexes = await trial.sql(
    `SELECT indexrelid::regclass AS name, pg_get_indexdef(indexrelid) AS index, pg_get_constraintdef(c.oid) AS "constraint"
     FROM pg_index LEFT JOIN pg_constraint c ON conindid = indexrelid AND conrelid = indrelid WHERE indrelid = $1::regclass`,
    [table],
  );
  const drops = indexes.map(({ name, constraint }) =>
    constraint ? `ALTER TABLE ${table} DROP CONSTRAINT ${name}` : `DROP INDEX ${name}`,
  );
  await trial.sql(drops.join(';'));
  return indexes.flatMap(({ name, index, constraint }) => {
    const definition = constraint ? `ALTER TABLE ${table} ADD CONSTRAINT ${name} ${constraint}` : index;
    if (/ WITH \(| USING (?!btree)/.test(index)) return definition;
    return [definition.replace(/ WHERE |$/, ` ${FILLFACTOR}$&`), `ALTER INDEX ${name} RESET (fillfactor)`];
  });
}

async function copyStatement(trial, table, copies, stride) {
  const columns = await trial.sql(
    `SELECT attname AS name, atttypid::regtype::text AS type,
            coalesce(bool_or(value ~ '${ORDER_MARK}'), false) AS "hasOrderMark", coalesce(bool_or(value ~ '${COPY_MARK}'), false) AS "hasCopyMark"
     FROM pg_attribute LEFT JOIN (SELECT f.* FROM template.${table} t, json_each_text(to_json(t)) f) fields ON key = attname
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped GROUP BY 1, 2, attnum ORDER BY attnum`,
    [table],
  );
  // The tag scatters the copies of one id across the indexes, as a provider's random ids are.
  return `
    INSERT INTO ${table} OVERRIDING SYSTEM VALUE
    SELECT ${columns.map((column) => copyOf(table, column, copies, stride)).join()}
    FROM (SELECT nth, (${copies - 1} - nth) * ${DAYS} / ${copies} AS days FROM generate_series(0, ${copies - 1}) nth OFFSET 0) c,
    LATERAL (SELECT *, translate(left(encode(decode(md5(mark || nth), 'hex'), 'base64'), 8), '+/', 'xy') AS tag
             FROM template.${table} OFFSET 0) t`;
}

function copyOf(table, { name, type, hasOrderMark, hasCopyMark }, copies, stride) {
  const value = `t.${name}`;
  if (type === 'bigint' && NUMBERED.includes(name)) return `${value} + nth * ${stride}`;
  const renumbered = `(${value}::bigint + nth * ${stride})::text`;
  if (name === 'source_id') return renumbered;
  if (type === 'timestamp with time zone') return `${value} - days * interval '24 hours'`;
  if (type === 'date') return `${value} - days`;
  if (name === 'payload') {
    return `CASE WHEN nth >= ${copies - WITH_PAYLOADS} THEN convert_to(replace(convert_from(payload, 'UTF8'), mark, tag), 'UTF8') END`;
  }
  if (!hasOrderMark && !hasCopyMark) return value;
  const text = hasOrderMark ? `replace(${value}::text, mark, tag)` : `${value}::text`;
  const fresh = `(${hasCopyMark ? `replace(${text}, '${COPY_MARK}', nth::text)` : text})::${type}`;
  const namesBankLine = table === 'entries' && name === 'reference';
  return namesBankLine ? `CASE operation WHEN 'bank_line' THEN ${renumbered} ELSE ${fresh} END` : fresh;
}

async function inParallel(items, work) {
  const waiting = items.values();
  const worker = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}
