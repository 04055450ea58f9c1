import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, temporaryDirectory } from '../support/index.js';

it("finds another library's table however the statement names it, and nothing else", () => {
  const strings: [text: string, table?: string][] = [
    ['SELECT * FROM receipts', 'receipts'],
    ['select * from receipts', 'receipts'],
    ['update orders set paid = 0', 'orders'],
    ['SELECT * FROM public.facts', 'facts'],
    ['SELECT * FROM "cases"', 'cases'],
    ['SELECT * FROM bank_lines, payouts WHERE true', 'payouts'],
    ['SELECT * FROM bank_lines l, events AS e', 'events'],
    ['SELECT * FROM unnest($1) u (id), entries e', 'entries'],
    ['SELECT orders, payments FROM bank_lines JOIN published_payouts USING (id)'],
    ['The money came from orders, payouts and transfers.'],
  ];
  const lines: typeof strings = [
    ...strings.map(([text, table]): (typeof strings)[number] => [`use(${JSON.stringify(text)});`, table]),
    ["new LeaseQueue(database, { table: 'imports' });", 'imports'],
    ["copyRows(tx, 'receipts (id, payload)');", 'receipts'],
    ["const source = 'orders'; use(`SELECT * FROM ${source}`);", 'orders'],
    ["@Entity('cases') class Row {}", 'cases'],
    ["const topic = 'orders'; use(`SELECT * FROM bank_lines WHERE text = ${topic}`);"],
  ];
  const cwd = temporaryDirectory();
  for (const folder of ['libs/bank', 'apps/server', 'migrations']) mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, 'libs/bank/a.ts'), lines.map(([code]) => code).join('\n'));

  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/table-owners.js')], { cwd });
  expect(status).toBe(1);
  expect(String(stderr).match(/\d+ names \w+/g)).toEqual(
    lines.flatMap(([, table], index) => (table ? `${index + 1} names ${table}` : [])),
  );
});
