import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { csvOf } from './csv.js';
import { dayColumn, numberColumn, textColumn, type SheetRow, type Sheet } from './sheet.js';
import { xlsxOf } from './xlsx.js';
import { zipOf } from './zip.js';

const sheetOf = (batches: Sheet['batches']): Sheet => ({
  name: 'Test',
  columns: [textColumn('Text'), numberColumn('Amount'), dayColumn('Day')],
  batches,
});

/** Each part of the workbook, which must be well-formed. */
async function partsOf(sheet: Sheet, maxRows?: number) {
  const zip = await yauzl.fromBufferPromise(await buffer(xlsxOf(sheet, maxRows)));
  const parts: Record<string, string> = {};
  for await (const entry of zip.eachEntry()) {
    parts[entry.fileName] = (await buffer(await zip.openReadStreamPromise(entry))).toString();
    new SaxesParser().write(parts[entry.fileName]!).close();
  }
  return parts;
}

it.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1', "'  =1"],
  ['＝1', "'＝1"],
  ['\t=1', "'\t'=1"],
  ['a;=1', "a;'=1"],
  ['a;"=1', 'a;\'"=1'],
  ['a\n=1', "a\n'=1"],
  ['A-1, "é"\nx=1', 'A-1, "é"\nx=1'],
])('writes %j to CSV as %j, and leaves amounts alone', async (cell, written) => {
  const csv = await text(csvOf(sheetOf([[[cell, '-90071992547409.93', null]]])));
  expect(Papa.parse(csv, { skipEmptyLines: true }).data).toEqual([
    ['Text', 'Amount', 'Day'],
    [written, '-90071992547409.93', ''],
  ]);
});

it('writes text as text, and amounts digit for digit', async () => {
  const rows = [
    ['=1<2&\u0001_x0041_', '-12.50', '2027-01-01'],
    [null, '90071992547409.93', null],
  ];
  const xml = (await partsOf(sheetOf([rows])))['xl/worksheets/sheet1.xml'];
  expect(xml).toContain(
    '>=1&#60;2&#38;_x0001__x005F_x0041_</t></is></c><c s="3"><v>-12.50</v></c><c s="6"><v>46388</v>',
  );
  expect(xml).toContain('>90071992547409.93</t>');
  expect(xml).not.toContain('<f>');
});

it.each([
  [[], [[]]],
  [[3], [[0, 1, 2]]],
  [
    [2, 0, 5],
    [[0, 1, 2], [3, 4, 5], [6]],
  ],
])('spreads batches of %j over worksheets', async (sizes, expected) => {
  let next = 0;
  const batches = sizes.map((size) => Array.from({ length: size }, (): SheetRow => [null, String(next++), null]));
  const parts = await partsOf(sheetOf(batches), 4);
  const sheets = Object.keys(parts).filter((path) => path.includes('worksheets/'));
  expect(sheets.map((path) => [...parts[path]!.matchAll(/<v>(\d+)/g)].map(([, n]) => Number(n)))).toEqual(expected);
  expect(parts['xl/workbook.xml']!.match(/<sheet /g)).toHaveLength(expected.length);
  for (const path of sheets) expect(parts[path]).toContain('>Amount<');
});

describe.each([csvOf, xlsxOf])('%p', (write) => {
  it('ends in an error, not in a short file, if its rows fail', async () => {
    function* failing(): Generator<SheetRow[]> {
      yield [['a', '1', null]];
      throw new Error('database lost');
    }
    await expect(buffer(write(sheetOf(failing())))).rejects.toThrow('database lost');
  });

  it('stops asking for rows while nobody reads', async () => {
    let asked = 0;
    function* many(): Generator<SheetRow[]> {
      while (++asked < 500) yield Array.from({ length: 1000 }, (): SheetRow => [crypto.randomUUID(), '1', null]);
    }
    const stream = write(sheetOf(many()));
    stream.read();
    for (let before = -1; before < asked; await setTimeout(200)) before = asked;
    expect(asked).toBeLessThan(100);
    stream.destroy();
  });
});

describe('zip', () => {
  it('adds no listener for each entry, which Node would log as a leak', async () => {
    const zip = await zipOf(Array.from({ length: 20 }, (_, index) => [`${index}.csv`, () => Readable.from(['a'])]));
    let most = 0;
    zip.on('data', () => (most = Math.max(most, zip.listenerCount('close'))));
    await once(zip, 'end');
    expect(most).toBeLessThan(zip.getMaxListeners());
  });

  it('closes the entry in hand when its reader leaves', async () => {
    const endless = new Readable({ read: () => undefined });
    const zip = await zipOf([['a.csv', () => endless]]);
    await once(endless, 'resume');
    zip.destroy();
    await once(endless, 'close');
  });
});
