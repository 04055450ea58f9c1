import { eventually } from '../support/index.js';
import { BankFixture, csv, mt940, type BankAccount } from './fixture.js';

let fixture: BankFixture;
beforeAll(async () => (fixture = await BankFixture.start()));

const TWIN = '2026-11-02,Transfer Ann Lee,25.00';
const [BEFORE, AFTER] = ['2026-11-01,Rent,-5', '2026-11-03,Fee,-1'];
const other = (...rows: string[]) => ['Date,Memo,Amount', ...rows].join('\n');

const texts = async (bank: BankAccount) => (await bank.lines()).map(({ text }) => text);
async function questions(bank: BankAccount) {
  const cases = await fixture.app.list('/v1/cases', { kind: 'bank_difference', status: 'open' });
  return cases.filter(({ evidence }) => evidence.bankAccount === bank.id && evidence.reason === 'possible_repeat');
}
const answer = (id: string, action: string) => fixture.app.post(`/v1/cases/${id}/resolve`, { action, reason: 'seen' });
const reopen = (id: string) => fixture.app.post(`/v1/cases/${id}/reopen`, { reason: 'wrong' });

describe('two files', () => {
  const [x, y] = ['2026-11-02,Early,1', '2026-11-02,Late,2'];
  const bob = '2026-11-02,Transfer Bob Ray,25.00';
  const running = (...rows: string[]) => ['Date,Description,Amount,Balance', ...rows].join('\n');
  const ofDay = (opening: number, entries: string[], closing: number) =>
    mt940(`C261102EUR${opening},`, entries, `C261102EUR${closing},`);
  const ann = '261102C25, Ann Lee';
  const [sweep, early, late] = ['261102D25, Sweep', '261102C1, Early', '261102C2, Late'];
  const report = (number: string, id: string, ...entries: string[]) =>
    [':20:REPORT', ':25:987654321', `:28C:${number}`, ':34F:EUR0,', `:13D:261102${1000 + reports++}+0100`]
      .concat(
        entries.map((entry) => `:61:${entry.replace(' ', `NTRFNONREF${id}\n:86:`)}`),
        '-\n',
      )
      .join('\n');
  let reports = 0;
  const sweptDay = [`${TWIN},25`, '2026-11-02,Sweep,-25,0'];
  const [untilSwept, fromSwept] = [running(`${BEFORE},0`, ...sweptDay), running(...sweptDay, `${y},2`, `${AFTER},1`)];

  it.each<[string, string, string, number, number]>([
    ['that overlap by days', csv(BEFORE, TWIN), csv(BEFORE, TWIN, AFTER), 3, 0],
    ['of which one has the whole day', csv(BEFORE, TWIN, AFTER), csv(TWIN), 3, 0],
    ['of which one has all that the other has of a day', csv(BEFORE, x, TWIN), csv(x, TWIN, y, AFTER), 5, 0],
    ['that split a day', csv(x, TWIN), csv(TWIN, y), 3, 1],
    ['that meet in one line', csv(BEFORE, TWIN), csv(TWIN, AFTER), 3, 1],
    ['that meet in two twins', csv(BEFORE, TWIN, TWIN), csv(TWIN, TWIN, AFTER), 4, 2],
    ['of which the later lacks a row of the day', csv(BEFORE, x, y, TWIN), csv(x, TWIN, AFTER), 5, 2],
    [
      'whose balances show a missing row',
      running(`${BEFORE},95`, `${TWIN},120`),
      running(`${TWIN},155`, `${AFTER},154`),
      3,
      1,
    ],
    [
      'whose balances show one line',
      running(`${BEFORE},95`, `${TWIN},120`),
      running(`${TWIN},120`, `${AFTER},119`),
      3,
      0,
    ],
    [
      'whose balances show a part of a day',
      running(`${x},96`, `${TWIN},121`),
      running(`${TWIN},121`, `${y},123`),
      3,
      0,
    ],
    ['that are statements of a day, with one missing between', ofDay(0, [ann], 25), ofDay(35, [ann], 60), 1, 1],
    [
      'of which one has both statements of a day',
      ofDay(25, [ann], 50),
      ofDay(0, [ann], 25) + ofDay(25, [ann], 50),
      2,
      0,
    ],
    ['whose balances fit both ways', ofDay(0, [ann, sweep], 0), ofDay(0, [ann], 25), 2, 1],
    ['that share a day which ends at its opening balance', untilSwept, fromSwept, 5, 0],
    ['that share such a day, the later one first', fromSwept, untilSwept, 5, 0],
    ['that meet in one line of such a day', untilSwept, running(`${TWIN},25`, `${AFTER},24`), 4, 1],
    [
      'that share a part of a day which cancels out',
      ofDay(0, [early, ann, sweep], 1),
      ofDay(1, [ann, sweep, late], 3),
      4,
      2,
    ],
    ['the same, the later one first', ofDay(1, [ann, sweep, late], 3), ofDay(0, [early, ann, sweep], 1), 4, 2],
    ['that split a day, the later with a twin that is swept', ofDay(0, [ann], 25), ofDay(25, [ann, sweep], 25), 2, 1],
    ['that give the line its own id', report('2', '//TX0001', ann), report('3', '//TX0001', ann), 1, 0],
    ['that give many lines one id', report('2', '//TX0001', '261102C1, a', ann), report('3', '//TX0001', ann), 2, 1],
    ['that are copies of a numbered report', report('2', '', ann), report('2', '', ann), 1, 0],
    ['that are reports with no number', report('0', '', ann), report('0', '', ann), 1, 1],
    ['in two layouts that meet in one payer', csv(BEFORE, TWIN), other('2026-11-02,SEPA ANN LEE 4711,25', AFTER), 3, 1],
    [
      'in two layouts, of which one has the whole day',
      csv(BEFORE, TWIN, AFTER),
      other('2026-11-02,SEPA ANN LEE 4711,25'),
      3,
      0,
    ],
    ['in two layouts, naming two payers', csv(TWIN), other(bob), 1, 1],
    ['in two layouts that overlap by days', csv(BEFORE, TWIN), other('2026-11-01,DD,-5', '2026-11-02,GIRO,25'), 2, 0],
  ])('%s', async (_name, first, second, lines, asked) => {
    const bank = fixture.account();
    await bank.import(first);
    await bank.import(second);
    expect([(await bank.lines()).length, (await questions(bank)).length]).toEqual([lines, asked]);
  });

  it('add the line that is new, among several of one amount', async () => {
    const bank = fixture.account();
    await bank.import(csv(TWIN, bob));
    await bank.import(other('2026-11-02,BOB RAY,25', '2026-11-02,CY POE,25', '2026-11-02,ANN LEE,25'));
    expect(await texts(bank)).toEqual(['Transfer Ann Lee', 'Transfer Bob Ray', 'CY POE']);
    expect(await questions(bank)).toEqual([]);
  });

  it('need no person when the line that they meet in is a payout', async () => {
    const bank = fixture.account();
    const line = `2026-11-02,${await fixture.payout(3100)},31`;
    await bank.import(csv(BEFORE, line));
    await bank.import(csv(line, AFTER));
    expect([await bank.balance(), await questions(bank)]).toEqual(['31.00', []]);
  });

  it('need one when that line does not name its payout', async () => {
    const bank = fixture.account();
    const payouts = [{ account: 'stripe', reference: await fixture.payout(3200) }];
    const line = '2026-11-02,STRIPE,32';
    await bank.import(csv(BEFORE, line));
    await fixture.app.post(`/v1/bank/lines/${(await bank.lines())[1].id}/match`, { payouts, reason: 'seen' });
    await bank.import(csv(line, AFTER));
    expect(await questions(bank)).toHaveLength(1);
  });

  it('stay a question when a part of the day comes again', async () => {
    const bank = fixture.account();
    const morning = ofDay(0, [ann], 25);
    for (const file of [morning, ofDay(35, [ann], 60), morning.replace('STATEMENT', 'COPY')]) await bank.import(file);
    expect(await questions(bank)).toHaveLength(1);
    await bank.import(ofDay(0, [ann, '261102C10, Bob', ann], 60));
    expect([(await bank.lines()).length, await questions(bank)]).toEqual([3, []]);
  });

  it('show the gap between them, although they have a line alike', async () => {
    const bank = fixture.account();
    await bank.import(running(`${BEFORE},95`, `${TWIN},120`));
    await bank.import(running(`${TWIN},155`, `${AFTER},154`));
    expect(new Set(await fixture.cases(bank.id))).toEqual(new Set(['possible_repeat', 'statement_gap']));
  });
});

describe('a line that may be a repeat', () => {
  async function asked(second = csv(TWIN, AFTER)) {
    const bank = fixture.account();
    const imports = [await bank.import(csv(BEFORE, TWIN)), await bank.import(second, { fileName: 'late.csv' })];
    return { bank, imports, question: (await questions(bank))[0] };
  }

  it('is added and matched when a person accepts it, and withdrawn when that is taken back', async () => {
    const { bank, imports, question } = await asked(other(`2026-11-02,${await fixture.payout(2500)},25`));
    expect(imports[1].notes).toEqual([expect.stringContaining('Held back')]);
    expect(question).toMatchObject({ amount: '25.00', actions: ['accept', 'recheck', 'dismiss'] });
    expect(question.summary).toContain('Row 2 of late.csv');
    await answer(question.id, 'accept');
    expect([(await bank.lines()).length, await bank.balance()]).toEqual([3, '25.00']);
    await reopen(question.id);
    expect([(await bank.lines()).length, await bank.balance()]).toEqual([2, '0.00']);
    expect(await questions(bank)).toHaveLength(1);
  });

  it('is asked about once when its file is read again, and of the added line when another file has it', async () => {
    const bob = '2026-11-02,Bob Ray,25';
    const { bank } = await asked(other(bob));
    await bank.import(other(bob), { decimalMark: 'point' });
    const [question, ...more] = await questions(bank);
    expect(more).toEqual([]);
    await bank.import(other(bob, AFTER));
    await answer(question.id, 'accept');
    expect(await questions(bank)).toMatchObject([{ evidence: { text: 'Bob Ray', knownText: 'Bob Ray' } }]);
  });

  it('holds the known line once a person dismisses it', async () => {
    const { bank, imports, question } = await asked();
    await answer(question.id, 'dismiss');
    await bank.undo(imports[0].id);
    expect([await texts(bank), await questions(bank)]).toEqual([['Transfer Ann Lee', 'Fee'], []]);
  });

  it('is settled by the statement of the day, for as long as that stands', async () => {
    const { bank } = await asked();
    const twins = ['261102C25, Ann Lee', '261102C25, Ann Lee'];
    const statement = await bank.import(mt940('C261101EUR0,', twins, 'C261102EUR50,'));
    expect([statement.added, await questions(bank)]).toEqual([1, []]);
    await bank.undo(statement.id);
    expect(await questions(bank)).toHaveLength(1);
  });

  it.each([
    [0, ['Transfer Ann Lee', 'Fee']],
    [1, ['Rent', 'Transfer Ann Lee']],
  ])('is no question once file %d is undone', async (file, left) => {
    const { bank, imports } = await asked();
    await bank.undo(imports[file].id);
    expect([await texts(bank), await questions(bank)]).toEqual([left, []]);
  });
});

describe('an account with no number', () => {
  it('keeps the first that it sees, until that import is undone', async () => {
    const bank = fixture.account();
    const [first, second] = ['111222333', '444555666'].map((number) =>
      mt940('C261101EUR0,', ['261102C1, a'], 'C261102EUR1,', number),
    );
    const { id } = await bank.import(first!);
    expect(await fixture.app.list('/v1/bank/accounts')).toContainEqual(
      expect.objectContaining({ id: bank.id, number: '111222333' }),
    );
    expect((await bank.upload(second!).expect(400)).body).toMatchObject({
      code: 'wrong_bank_account',
      detail: expect.stringContaining('from its first statement'),
    });
    await bank.undo(id);
    expect(await bank.import(second!)).toMatchObject({ added: 1 });
  });
});

describe('a file', () => {
  it('makes no second import, unless it is read with other settings', async () => {
    const bank = fixture.account();
    const file = 'Date,Why,Amount\n2026-11-02,Interest,1.50';
    const save = (text: string | null) =>
      fixture.app.api
        .put(`/v1/bank/accounts/${bank.id}/format`)
        .send({ columns: text ? { text } : { reference: 'Why' } });
    await save(null).expect(200);
    const { id } = await bank.import(file, { fileName: 'a.csv' });
    expect(await bank.import(file)).toMatchObject({ id, repeated: true, added: 0, skipped: 1 });
    expect(await fixture.app.list('/v1/imports', { account: bank.id })).toMatchObject([{ id, added: 1 }]);

    await save('Why').expect(200);
    const again = await bank.import(file);
    expect(again).toMatchObject({ added: 0, notes: [`Lines that were known already: 1 in import ${id} (a.csv).`] });
    expect([await texts(bank), await questions(bank)]).toEqual([['Interest'], []]);
    await bank.undo(id);
    expect((await fixture.app.get(`/v1/imports/${id}`)).notes[0]).toContain(`1 in import ${again.id}`);
  });

  it('is kept for finance to download, until payloads are purged', async () => {
    const bank = fixture.account();
    const file = Buffer.from(csv(...Array.from({ length: 3000 }, (_, n) => `2026-11-02,${'é'.repeat(200)}${n},1`)));
    const { id } = await bank.import(file, { fileName: 'mär"z/.csv' });
    const path = `/v1/imports/${id}/file`;
    const { body, headers } = await (await fixture.app.as('finance')).get(path).expect(200);
    expect(file.equals(body)).toBe(true);
    expect(headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="m_r_z_.csv"; filename*=UTF-8''m%C3%A4r%22z_.csv`,
      'x-content-type-options': 'nosniff',
    });
    await (await fixture.app.as('viewer')).get(path).expect(403);

    await fixture.app.sql(`UPDATE imports SET imported_at = now() - interval '201 days' WHERE id = ${id}`);
    await fixture.app.serve();
    await eventually(async () => !(await fixture.app.get(`/v1/imports/${id}`)).fileKept);
    expect((await fixture.app.api.get(path).expect(404)).body.code).toBe('file_not_kept');
    expect(await fixture.app.sql(`SELECT FROM import_chunks WHERE import_id = ${id}`)).toEqual([]);
  });
});
