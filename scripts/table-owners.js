// Fails when a library's SQL names a table of another library. Any library may read a view.
// It reads each file by itself, so it cannot see a bare name that is passed to another file's statement.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const TABLES = {
  access: 'api_keys audit_log users logins password_attempts approvers handovers',
  accounting: `exchange_rates closed_day_sums manual_entries entered_balances confirmed_days frozen_periods frozen_transit frozen_balances
    frozen_payments close_records`,
  acts: 'approvals act_changes',
  bank: `bank_formats bank_doubts bank_statements bank_lines bank_line_sources bank_matches bank_payout_checks
    bank_amounts_due bank_payers bank_payer_checks bank_orders bank_transfers`,
  database: 'installation provider_accounts',
  imports: 'imports import_chunks',
  inbox:
    'receipts payload_bundles inbox_work receipt_outcomes redeliveries inbox_hints retention_cursor retained_payloads',
  ingress: 'webhook_counts recent_webhooks',
  ledger: 'entries closed_periods ledger_days import_days provider_moves suspense_items ledger_rollup',
  notifications: 'channels notifications notices incidents',
  'orders-domain': 'orders order_names facts sightings payments aliases follow_ups customers disputes',
  outbox: 'events event_bundles outbox_work outbox_deliveries subscriber_outages personal_bodies',
  providers: 'request_budgets',
  reconciliation: 'checks queries sweeps',
  review: 'cases case_notes',
  settings: 'adopted_settings',
  settlement: `settlement_sightings settlement_lines settlement_batches settlement_matches balance_facts payouts
    payout_checks transfers settlement_coverage settlement_fetches provider_balances report_formats`,
};
/** It may read any table, and write none. */
const READER = 'libs/insight';

const OWNERS = new Map(
  Object.entries(TABLES).flatMap(([library, tables]) => tables.split(/\s+/).map((table) => [table, `libs/${library}`])),
);
const TABLE = String.raw`(?:ONLY\s+)?(?:public\.)?"?(\w+)"?`;
const ALIAS = String.raw`(?:\s+(?:AS\s+)?\w+)?`;
const WRITES = [String.raw`\b(?:INTO|UPDATE|DELETE FROM|TRUNCATE|COPY|TABLE)\s+${TABLE}`];
const READS = [
  String.raw`\b(?:FROM|JOIN|USING|LIKE|ANALYZE)\s+${TABLE}`,
  // Later in a FROM list: after plain tables, or with an alias after anything or at the start of a fragment.
  String.raw`(?<=\bFROM\s+(?:[\w."]+${ALIAS},\s*)+)${TABLE}`,
  String.raw`(?:^|,)\s*${TABLE} (?:AS )?[a-z]\w?\b(?![.(])`,
];
const KEYWORD = /\b(SELECT|FROM|JOIN|INTO|UPDATE|TRUNCATE|COPY|TABLE|ANALYZE)\b/;
const PUT_IN = /\b(?:FROM|JOIN|INTO|UPDATE|TRUNCATE|COPY|TABLE) \$\{\w+\}/g;
/** In lower case a keyword alone may be English. */
const LOWER_CASE_STATEMENT = /^\s*(select\b.*\bfrom|insert into|update \S+ set|delete from|with \w+ as)\b/s;

function tablesIn(text, patterns) {
  const isLowerCase = LOWER_CASE_STATEMENT.test(text);
  if (!isLowerCase && !KEYWORD.test(text)) return [];
  const matches = patterns.flatMap((pattern) => [...text.matchAll(new RegExp(pattern, isLowerCase ? 'gi' : 'g'))]);
  return matches.map(([, table]) => table);
}

function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /(?<!spec|fixtures|\.d)\.ts$/.test(path))
    .map((path) => join(folder, path));
}

function* stringsIn(node) {
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) yield node;
  for (const child of node.getChildren()) yield* stringsIn(child);
}

/** A table's name with its columns or alias, or alone in something that is called a table or is put into a statement. */
function tablesNamedBy({ text, parent }, source) {
  const [, name, rest] = /^(\w+)( \(.*| [a-z]\w?)?$/s.exec(text) ?? [];
  const holder = (ts.isCallExpression(parent) ? parent.expression : parent.name)?.getText() ?? '';
  const isPutIn = () => source.text.match(PUT_IN)?.some((found) => found.endsWith(`{${holder}}`));
  return OWNERS.has(name) && (rest || /^Entity$|table$/i.test(holder) || isPutIn()) ? [name] : [];
}

function* trespassesIn(path) {
  const library = path.split('/').slice(0, 2).join('/');
  const source = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  for (const string of stringsIn(source)) {
    const named = tablesIn(string.text, library === READER ? WRITES : [...WRITES, ...READS]);
    for (const table of new Set([...named, ...tablesNamedBy(string, source)])) {
      if ((OWNERS.get(table) ?? library) === library) continue;
      const { line } = source.getLineAndCharacterOfPosition(string.getStart());
      yield `${path}:${line + 1} names ${table}, which belongs to ${OWNERS.get(table)}`;
    }
  }
}

const created = sourcesIn('migrations').flatMap((path) =>
  [...readFileSync(path, 'utf8').matchAll(/CREATE (?:UNLOGGED )?TABLE (\w+)/g)].map(([, table]) => table),
);
const problems = [
  ...created.filter((table) => !OWNERS.has(table)).map((table) => `${table} has no owner in scripts/table-owners.js`),
  ...['libs', 'apps/server'].flatMap(sourcesIn).flatMap((path) => [...trespassesIn(path)]),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
