import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { archiveOf } from '../accounting/archive.js';
import { cents } from '../accounting/helpers.js';
import { eventually, Installation, ROOT, Subscriber, temporaryDirectory } from '../support/index.js';
import { postgresTool } from '../database/postgres-tools.js';
import { SlackImitation } from '../notifications/slack-imitation.js';
import { restoreConfig, saveConfig, type SavedConfig } from './saved-config.js';
import { imitate, startStoryFixture, signingAs } from './fixture.js';
import { playStory, type Sequel } from './story.js';

const RELEASES = join(__dirname, 'releases');
const released = readdirSync(RELEASES, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const TIMEOUT_MS = 300_000;

const LISTS = [
  'orders',
  'events',
  'cases',
  'receipts',
  'deliveries',
  'approvals',
  'audit',
  'periods',
  'imports',
  'sweeps',
  'disputes',
  'notifications',
  'keys',
  'users',
  'transfers',
  'settlements',
  'settlements/lines',
  'settlements/balances',
  'ledger/balances',
  'ledger/entries',
  'ledger/manual-entries',
  'ledger/rates',
  'bank/accounts',
  'bank/statements',
  'bank/lines',
].map((name) => `/v1/${name}`);
/** The test makes a key of its own, which adds an item to each of these. */
const GROWING = new Set(['/v1/keys', '/v1/audit']);
/** Fields that follow the clock. */
const AGEING = new Set(['ageSeconds', 'logins']);
/** What newer versions of pg_dump write, and older servers or versions of psql refuse. */
const VERSION_BOUND = /^(\\(un)?restrict \w+|SET transaction_timeout = .*)\n/gm;

interface Saved {
  readonly config: SavedConfig;
  /** What the API showed, by path. A later version may add fields, and must change none. */
  readonly shown: { readonly lists: Record<string, any[]>; readonly items: Record<string, object> };
  readonly sequel: Sequel;
}

async function save(directory: string) {
  const fixture = await startStoryFixture();
  const { app } = fixture;
  const sequel = await playStory(fixture);
  const lists = await readEach(LISTS, (path) => app.list(path));
  const details = ['/v1/cases', '/v1/approvals', '/v1/settlements', '/v1/bank/lines'].flatMap((path) =>
    lists[path]!.map(({ id }) => `${path}/${id}`),
  );
  const items = await readEach(details, (path) => app.get(path));
  await app.server.stop();
  // Matching empties this queue at once, so only a crash would leave it so.
  await app.sql('INSERT INTO bank_amounts_due VALUES (100)');
  expect(await emptyTables(app)).toEqual([]);

  const saved: Saved = { config: saveConfig(fixture.config), shown: { lists, items }, sequel };
  const dump = postgresTool('pg_dump', ['--no-owner', '--no-privileges', '--no-toast-compression', app.database.url]);
  const files = {
    'dump.sql.gz': dump.toString().replace(VERSION_BOUND, ''),
    'expected.json.gz': JSON.stringify(saved),
  };
  const local = [ROOT, `${tmpdir()}/`, '127.0.0.1'];
  expect(local.filter((text) => Object.values(files).some((file) => file.includes(text)))).toEqual([]);
  mkdirSync(directory, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), gzipSync(text, { level: 9 }));
}

async function readEach<T>(paths: string[], read: (path: string) => Promise<T>): Promise<Record<string, T>> {
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await read(path)])));
}

async function emptyTables(app: Installation): Promise<string[]> {
  const tables = await app.sql(
    `SELECT relid::regclass AS name FROM pg_stat_user_tables JOIN pg_class ON oid = relid WHERE relpersistence = 'p'`,
  );
  const probes = tables.map(({ name }) => `SELECT '${name}' AS name WHERE NOT EXISTS (TABLE ${name})`);
  return (await app.sql(probes.join(' UNION ALL '))).map(({ name }) => name);
}

async function open(directory: string) {
  const read = (name: string) => gunzipSync(readFileSync(join(directory, name)));
  const timeless = (key: string, value: unknown) => (AGEING.has(key) ? undefined : value);
  const saved: Saved = JSON.parse(read('expected.json.gz').toString(), timeless);
  // The providers no longer remember those days. Their APIs are down, which changes no payment.
  const [{ api }, shop, slack] = await Promise.all([imitate('stripe'), Subscriber.start(), SlackImitation.start()]);
  api.health = 'failing';
  const app = await Installation.createEmpty(
    restoreConfig(saved.config, { api: api.url, shop: shop.url, slack: slack.url }),
  );
  postgresTool('psql', ['--no-psqlrc', '--set=ON_ERROR_STOP=1', app.database.url], read('dump.sql.gz'));
  const { stdout } = await app.cli('doctor');
  expect(stdout).toMatch(/ok +database: PostgreSQL/);
  expect(stdout).not.toMatch(/FAIL +database/);

  await app.serve({ role: 'web' });
  await expectSameView(app, saved);
  await expectDisputesListed(app, saved);
  await expectAccess(app, saved);
  await expectEventsPlaced(app);
  // A process of 0.1.0 that still ran would send this column, which lacks a new event's metadata.
  await expect(app.sql('SELECT body FROM events')).rejects.toThrow('column "body" does not exist');
  const { through } = saved.shown.lists['/v1/periods']![0];
  const archive = await expectArchive(app, through, directory.endsWith('0.1.0'));
  await app.serve({ role: 'worker' });
  await expectWaitingWorkDone(app, shop, saved);
  if (saved.config.settings.notifications) await eventually(() => slack.titled(/This is a test/).length === 1);
  await expectEventIdsKept(app, saved, directory.endsWith('0.1.0'));
  await expectDuplicateKnown(app, saved);
  await expectRefundsBookedAlone(app, saved);
  expect((await archiveOf(app, through)).manifest).toBe(archive);
  await expectApprovalPossible(app, saved);
  expect(await app.cli('verify')).toMatchObject({ code: 0 });
}

async function expectSameView(app: Installation, { shown }: Saved) {
  for (const [path, before] of Object.entries(shown.lists)) {
    const isOld = (item: any) => !GROWING.has(path) || before.some(({ id }) => id === item.id);
    expect({ [path]: (await app.list(path)).filter(isOld) }).toMatchObject({ [path]: before });
  }
  for (const [path, before] of Object.entries(shown.items)) {
    expect({ [path]: await app.get(path) }).toMatchObject({ [path]: withoutRehearsal(before) });
  }
}

/** A release's waiting proposal is rehearsed again soon after the start, which gives its preview new ids and times. */
function withoutRehearsal(item: any): object {
  if (item.status !== 'pending' || !item.preview) return item;
  const lasting = (key: string, value: unknown) =>
    /^(id|bookedAt|occurredAt|timestamp)$/.test(key) ? undefined : value;
  return { ...item, preview: JSON.parse(JSON.stringify(item.preview, lasting)) };
}

async function expectDisputesListed(app: Installation, { shown }: Saved) {
  const disputes = shown.lists['/v1/orders']!.flatMap(({ reference: order, payments }) =>
    payments.flatMap((payment) => payment.disputes.map((dispute) => expect.objectContaining({ ...dispute, order }))),
  );
  const listed = await app.list('/v1/disputes');
  expect(listed).toHaveLength(disputes.length);
  expect(listed).toEqual(expect.arrayContaining(disputes));
}

async function expectAccess(app: Installation, { sequel: { keys, user } }: Saved) {
  for (const [role, key] of Object.entries(keys)) {
    expect((await app.client(key).get('/v1/me')).body).toMatchObject({ role });
  }
  await app.client().post('/v1/login').set('X-Requested-With', 'console').send(user).expect(204);
}

/** Limited keys go by an event's account, which older events hold only in their bodies. */
async function expectEventsPlaced(app: Installation) {
  const events = await app.sql(
    `SELECT account, own_body AS body FROM events WHERE type IN ('case.opened', 'payment.failed')`,
  );
  expect(events).not.toEqual([]);
  for (const { account, body } of events) {
    const { data } = JSON.parse(body);
    expect(account).toBe((data.case ?? data.payment).account);
  }
}

async function expectWaitingWorkDone(app: Installation, shop: Subscriber, { shown, sequel }: Saved) {
  const { pays, announces, importId, entries } = sequel.waiting;
  await app.drained();
  await eventually(async () => {
    expect(await app.get(`/v1/imports/${importId}`)).toMatchObject({ status: 'completed' });
    for (const queue of ['inbox_hints', 'follow_ups', 'settlement_batches', 'subscriber_outages']) {
      expect({ [queue]: await app.sql(`TABLE ${queue}`) }).toEqual({ [queue]: [] });
    }
  });
  expect([pays, announces].map((order) => shop.fulfilmentsOf(order))).toEqual([1, 1]);
  expect(await entriesSince(app, shown.lists['/v1/ledger/entries']!)).toHaveLength(entries);
  const others = (orders: any[]) => orders.filter(({ reference }) => reference !== pays);
  expect(others(await app.list('/v1/orders'))).toMatchObject(others(shown.lists['/v1/orders']!));
}

/** A database begun under 0.1.0 goes on deriving ids as it did, or a restore would make the shop fulfil again. */
async function expectEventIdsKept(app: Installation, { config, sequel }: Saved, predatesSalt: boolean) {
  const { pays } = sequel.waiting;
  const [{ id }] = await app.sql(`SELECT id FROM events WHERE type = 'order.paid' AND order_reference = $1`, [pays]);
  const unsalted = `evt_${hash('sha256', `${config.settings.environment ?? 'test'} ${pays}`).slice(0, 32)}`;
  expect(id === unsalted).toBe(predatesSalt);
}

async function expectDuplicateKnown(app: Installation, saved: Saved) {
  const { account, event } = saved.sequel.duplicate;
  const receipts = () => app.list('/v1/receipts', { eventId: event.id });
  const [[{ id, deliveries }], entries] = [await receipts(), await app.list('/v1/ledger/entries')];
  await signer(saved, account).send(app, event).expect(200);
  await app.drained();
  expect(await receipts()).toMatchObject([{ id, deliveries: deliveries + 1 }]);
  expect(await entriesSince(app, entries)).toEqual([]);
}

/** A new fact has its payment decided again, so this is where changed rules would rewrite the past. */
async function expectRefundsBookedAlone(app: Installation, saved: Saved) {
  for (const { account, payment, order, refundDebits } of saved.sequel.judged) {
    const verdict = async () => {
      if (order === null) return (await app.list('/v1/cases', { account, inSuspense: true })).map(({ id }) => id);
      const found = await app.inspect(order);
      return [found.order.status, found.openCases, found.eventTypes.filter((type) => type === 'order.paid')];
    };
    const [before, entries] = [await verdict(), await app.list('/v1/ledger/entries')];
    const stripe = signer(saved, account);
    const refund = { id: stripe.newId('re'), object: 'refund', payment_intent: payment, amount: 100, currency: 'eur' };
    const created = Math.floor(Date.now() / 1000);
    await stripe.send(app, stripe.event('refund.created', { ...refund, status: 'succeeded', created })).expect(200);
    await app.drained();

    const moved = netByAccount(await entriesSince(app, entries));
    expect({ payment, moved }).toEqual({ payment, moved: { [refundDebits]: 100, [`provider:${account}`]: -100 } });
    expect(await verdict()).toEqual(before);
  }
}

/** Returns its manifest. */
async function expectArchive(app: Installation, through: string, keptNoChecklist: boolean) {
  const { manifest, rows } = await archiveOf(app, through);
  expect(manifest.includes('did not keep its checklist')).toBe(keptNoChecklist);
  expect(rows('checklist.csv').filter((row) => row.Result !== 'passed')).not.toEqual([]);
  const charge = { Kind: 'ledger.post', Amount: '12.50', 'Proposed by': 'finance', 'Decided by': 'admin' };
  expect(rows('approvals.csv')).toContainEqual(expect.objectContaining(charge));
  expect(rows('approvals.csv').at(-1)).toMatchObject({ Kind: 'period.close', 'Status at the close': 'approved' });
  return manifest;
}

async function expectApprovalPossible(app: Installation, { sequel: { approval, keys } }: Saved) {
  await app.client(keys.admin).post(`/v1/approvals/${approval.id}/approve`).send({}).expect(200);
  expect(await app.get(`/v1/orders/${approval.pays}`)).toMatchObject({ status: 'paid' });
}

async function entriesSince(app: Installation, earlier: any[]) {
  const known = new Set(earlier.map(({ id }) => id));
  return (await app.list('/v1/ledger/entries')).filter(({ id }) => !known.has(id));
}

/** In cents. The refund of written-off money passes through suspense, and leaves nothing there. */
function netByAccount(entries: any[]) {
  const sums = new Map<string, number>();
  for (const { account, amount } of entries.flatMap(({ postings }) => postings)) {
    sums.set(account, (sums.get(account) ?? 0) + Number(cents(amount)));
  }
  return Object.fromEntries([...sums].filter(([, sum]) => sum !== 0));
}

function signer({ config }: Saved, account: string) {
  return signingAs(account, config.secrets[`${account}-webhook`]!);
}

it(
  "opens a dump of today's schema",
  async () => {
    const directory = process.env.PAIDONCE_SAVE_DUMP ?? temporaryDirectory();
    await save(directory);
    await open(directory);
  },
  TIMEOUT_MS,
);

for (const { name } of released) it(`opens a dump of release ${name}`, () => open(join(RELEASES, name)));
