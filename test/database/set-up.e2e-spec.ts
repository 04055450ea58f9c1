import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  closeLater,
  eventually,
  Installation,
  queryOnce,
  serverUrl,
  StripeAccount,
  temporaryDirectory,
} from '../support/index.js';

const stripe = new StripeAccount();
const STATEMENT = 'Date,Description,Amount\n2026-11-20,Rent,-1.00';

const install = () =>
  Installation.createEmpty((secret) => ({
    accounts: [stripe.settings(secret)],
    bankAccounts: [{ id: 'bank', currency: 'EUR' }],
  }));

const upload = (app: Installation, file = STATEMENT) =>
  app.api.post('/v1/bank/imports').query({ bankAccount: 'bank' }).type('text/csv').send(file);

/** Both `doctor` and a command that migrates say it, with no stack trace. */
async function expectRefusal(app: Installation, message: RegExp) {
  const [doctor, verify] = await Promise.all([app.cli('doctor'), app.cli('verify')]);
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
  expect(verify).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect(verify.stderr).not.toContain('    at ');
}

it('works the same whatever the database is set to', async () => {
  const app = await install();
  const settings = [
    `DateStyle = 'SQL, DMY'`,
    'IntervalStyle = sql_standard',
    `TimeZone = 'Pacific/Kiritimati'`,
    'client_encoding = LATIN1',
    'bytea_output = escape',
    'extra_float_digits = -14',
    'standard_conforming_strings = off',
    'array_nulls = off',
    'transform_null_equals = on',
    'default_transaction_isolation = serializable',
    'lock_timeout = 1',
    'idle_session_timeout = 3000',
  ];
  await app.sql(settings.map((setting) => `ALTER DATABASE ${app.database.name} SET ${setting}`).join('; '));
  await app.serve();
  const terms = { expiresAt: '2099-02-01T10:00:00.000Z', metadata: { name: 'Zoë \\ 東京' } };
  const { reference } = await app.post('/v1/orders', stripe.order(terms));
  await stripe.send(app, stripe.paid(reference)).expect(200);
  await app.drained(15_000);
  const { order, entries } = await app.inspect(reference);
  expect(order).toMatchObject({ status: 'paid', ...terms });
  expect(entries).toMatchObject([{ date: entries[0].occurredAt.slice(0, 10) }]);
  const stored = await app.sql(`SELECT FROM orders WHERE metadata::text LIKE '%Zo' || chr(235) || '%'`);
  expect(stored).toHaveLength(1);
});

it("names the shop's own tables as the cause, and works in a schema beside them", async () => {
  const app = await install();
  await app.sql('CREATE TABLE users (id int)');
  await expectRefusal(app, /another program's tables.*: users\. .*CREATE SCHEMA/);
  await app.sql(`CREATE TABLE migrations AS SELECT 'create_users' AS name`);
  await expectRefusal(app, /another program's tables.*: migrations\. .*CREATE SCHEMA/);

  await app.sql('CREATE SCHEMA paidonce');
  const url = new URL(app.database.url);
  url.searchParams.set('options', '-csearch_path=paidonce');
  app.env.DATABASE_URL = url.href;
  expect(await app.cli('verify')).toMatchObject({ code: 0 });

  // A changed search path must not start empty books.
  await app.sql('DROP TABLE users, migrations');
  app.env.DATABASE_URL = app.database.url;
  await expectRefusal(app, /The books are in the schema paidonce/);
});

it('names a right that the role lacks, and how to grant it', async () => {
  const role = `shop_${stripe.newId('role')}`;
  // Registered first, so that it runs after the database is dropped.
  closeLater(() => queryOnce(serverUrl(), `DROP ROLE IF EXISTS ${role}`));
  const app = await install();
  const { name, url } = app.database;
  await app.sql(`CREATE ROLE ${role} LOGIN PASSWORD '${role}'; REVOKE TEMPORARY ON DATABASE ${name} FROM PUBLIC`);
  app.env.DATABASE_URL = Object.assign(new URL(url), { username: role, password: role }).href;
  await expectRefusal(app, new RegExp(`GRANT CREATE ON SCHEMA public TO ${role}`));

  await app.sql(`GRANT CREATE ON SCHEMA public TO ${role}`);
  const remedy = `GRANT TEMPORARY ON DATABASE ${name} TO ${role}`;
  const [doctor] = await Promise.all([app.cli('doctor'), app.serve()]);
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringContaining(remedy) });
  expect((await upload(app).expect(503)).body.detail).toContain(remedy);
  await app.sql(remedy);
  expect((await upload(app)).ok).toBe(true);
});

it('serves under a role that cannot change the schema', async () => {
  const role = `server_${stripe.newId('role')}`;
  closeLater(() => queryOnce(serverUrl(), `DROP ROLE IF EXISTS "${role}"`));
  const app = await install();
  const { name, url } = app.database;
  await app.sql(`CREATE ROLE "${role}" CREATEROLE LOGIN PASSWORD '${role}'`);
  const tooStrong = { code: 1, stderr: expect.stringContaining("has an owner's rights") };
  expect(await app.cli('migrate', '--grant', role)).toMatchObject(tooStrong);
  await app.sql(`ALTER ROLE "${role}" NOCREATEROLE; REVOKE ALL ON DATABASE ${name} FROM PUBLIC`);
  expect(await app.cli('migrate', '--grant', role)).toMatchObject({ code: 0 });
  const [owner, version] = await Promise.all([
    app.cli('migrate', '--grant', new URL(url).username),
    app.cli('--version'),
  ]);
  expect(owner).toMatchObject(tooStrong);
  expect(version.stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  const unreadable = `SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
    AND relkind IN ('r', 'v') AND NOT has_table_privilege('${role}', oid, 'SELECT')`;
  expect(await app.sql(unreadable)).toEqual([]);

  const limited = Object.assign(new URL(url), { username: role, password: role }).href;
  app.env.DATABASE_URL = limited;
  await app.serve();
  const { reference } = await app.post('/v1/orders', stripe.order({ metadata: { street: 'Zqlane 4' } }));
  await stripe.send(app, stripe.paid(reference)).expect(200);
  await upload(app);
  await eventually(async () => expect(await app.list('/v1/bank/lines')).toHaveLength(1));
  await app.drained();
  expect(await app.inspect(reference)).toMatchObject({ order: { status: 'paid' }, eventTypes: ['order.paid'] });
  await stripe.send(app, stripe.paid(reference)).expect(200);
  await app.drained();
  const [second] = await app.list('/v1/cases', { order: reference });
  await app.post(`/v1/cases/${second.id}/resolve`, { action: 'write_off', reason: 'Unclaimed.' });
  expect(await app.get(`/v1/cases/${second.id}`)).toMatchObject({ status: 'resolved' });
  await app.post('/v1/erasures', { order: reference, reason: 'They asked' });
  expect(await app.database.dump()).not.toContain('Zqlane');
  // Neither the eraser's flag nor a table in its way lends the role the owner's rights.
  await expect(queryOnce(limited, `SET paidonce.erasing = 'on'; UPDATE events SET own_body = ''`)).rejects.toThrow(
    /append-only/,
  );
  await queryOnce(
    limited,
    `CREATE TEMPORARY TABLE audit_log (id bigint, reason text CHECK (reason <> '[erased]'));
     INSERT INTO audit_log VALUES (0, 'kept'); SELECT erase_details('{}', '{}', '{0}')`,
  );
  expect(await app.cli('verify')).toMatchObject({ code: 0 });
  for (const statement of [
    'ALTER TABLE entries DISABLE TRIGGER append_only',
    'DROP TRIGGER append_only ON audit_log',
    'DROP FUNCTION refuse_change CASCADE',
    'SET session_replication_role = replica',
    'TRUNCATE orders',
    'DELETE FROM migrations',
    'CREATE TABLE more ()',
  ]) {
    await expect(queryOnce(limited, statement)).rejects.toMatchObject({ code: '42501' });
  }
});

it('says so when the temporary folder is full or missing', async () => {
  const app = await install();
  const folder = join(app.directory, 'tmp');
  const fullDisk = `
    const fs = require('node:fs');
    const { createWriteStream } = fs;
    const write = (...args) => args.at(-1)(Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' }));
    fs.createWriteStream = (path) => createWriteStream(path, { fs: { ...fs, write, writev: write } });`;
  await app.serve({ env: { TMPDIR: folder, NODE_OPTIONS: `--require ${app.write('full.cjs', fullDisk)}` } });
  expect((await upload(app).expect(503)).body.detail).toContain(`${folder} cannot be written to (ENOENT)`);
  mkdirSync(folder);
  expect((await upload(app).expect(503)).body).toMatchObject({
    code: 'temporary_folder_unusable',
    detail: expect.stringContaining(`${folder} is full`),
  });
  expect(readdirSync(folder)).toEqual([]);
});

describe('ended while it makes its private cluster', () => {
  const filesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
  let app: Installation;
  let folder: string;

  beforeAll(async () => void (app = await install()));
  beforeEach(() => chmodSync((folder = temporaryDirectory()), 0o755));

  it.each([
    ['SIGKILL', []],
    ['SIGTERM', ['data', 'server.log']],
  ] as const)('leaves no draft and no server after %s', async (signal, left) => {
    const program = app.spawn(['serve'], { env: { DATABASE_URL: '', PAIDONCE_DATA_DIR: folder } });
    await eventually(() => filesIn(join(folder, 'postgres')).length > 0);
    program.signal(signal);
    await program.exited;
    await eventually(() => expect(filesIn(join(folder, 'postgres'))).toEqual(left), 20_000);
    expect(existsSync(join(folder, 'postgres/data/postmaster.pid'))).toBe(false);
  });

  it('leaves nothing of a demo that is killed', async () => {
    const program = app.spawn(['demo'], { env: { DATABASE_URL: '', TMPDIR: folder } });
    await eventually(() =>
      filesIn(folder).some((name) => existsSync(join(folder, name, 'postgres/data/postmaster.pid'))),
    );
    await program.kill();
    await eventually(() => expect(filesIn(folder)).toEqual([]), 20_000);
  });
});
