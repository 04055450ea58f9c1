import type { Tx } from '#database';
import { formatMinor, inBatches, timeIn } from '#kernel';
import { dayColumn, numberColumn, RowSpool, textColumn, type SheetColumn, type SheetRow, type Sheet } from '#tabular';
import type { DateRange } from '../reports/date-range.js';
import { feeReport } from '../reports/fees.js';
import { transitReport } from '../reports/in-transit.js';
import { providerReport } from '../reports/provider-report.js';
import { readSuspense, type SuspenseItem, type SuspenseSummary } from '../reports/suspense.js';
import { trialBalance } from '../reports/trial-balance.js';

// Each sheet is made from the report that the API gives, so their figures cannot differ.

const TOTAL = 'Total';
const ROWS_PER_BATCH = 500;

type Dated = { readonly timeZone: string } & ({ asOf: string } | { from: string | null; to: string });

/** Every row carries the report's days, so that the file stays one plain table. */
function sheet(
  name: string,
  report: Dated,
  columns: readonly SheetColumn[],
  rows: readonly SheetRow[] | RowSpool,
): Sheet {
  const days = 'asOf' in report ? { 'As of': report.asOf } : { From: report.from, To: report.to };
  const dayColumns = Object.keys(days).map((title) => dayColumn(`${title} (${report.timeZone})`));
  const dayCells = Object.values(days);
  async function* batches(): AsyncGenerator<SheetRow[]> {
    for await (const batch of rows instanceof RowSpool ? rows.batches() : inBatches(rows, ROWS_PER_BATCH)) {
      yield batch.map((row) => [...row, ...dayCells]);
    }
  }
  return { name, columns: [...columns, ...dayColumns], batches: batches() };
}

export async function trialBalanceSheet(tx: Tx, range: DateRange): Promise<Sheet> {
  const report = await trialBalance(tx, range);
  const rows = [...report.rows, ...report.totals.map((total) => ({ ...total, account: TOTAL }))];
  return sheet(
    'Trial balance',
    report,
    [textColumn('Ledger account'), textColumn('Currency'), numberColumn('Debit'), numberColumn('Credit')],
    rows.map(({ account, currency, debit, credit }) => [account, currency, debit, credit]),
  );
}

export async function providerSheet(tx: Tx, range: DateRange): Promise<Sheet> {
  const report = await providerReport(tx, range);
  const against = [...new Set(report.rows.flatMap(({ movements }) => movements.map(({ account }) => account)))].sort();
  return sheet(
    'Provider balances',
    report,
    [
      ...['Account', 'Currency'].map(textColumn),
      ...['Opening', ...against, 'Movement', 'Closing', 'Stated', 'Books then', 'Difference'].map(numberColumn),
      ...[`Stated at (${report.timeZone})`, 'Source', 'Status'].map(textColumn),
    ],
    report.rows.map(({ account, currency, opening, movements, movement, closing, stated, status }) => [
      account,
      currency,
      opening,
      ...against.map((name) => movements.find((part) => part.account === name)?.amount ?? formatMinor(0n, currency)),
      movement,
      closing,
      stated && stated.balance,
      stated && stated.books,
      stated && stated.difference,
      stated && timeIn(report.timeZone, stated.asOf),
      stated && stated.source,
      status,
    ]),
  );
}

export async function transitSheet(tx: Tx, range: DateRange): Promise<Sheet> {
  const report = await transitReport(tx, range);
  return sheet(
    'In transit',
    report,
    [
      textColumn('Account'),
      textColumn('Payout'),
      dayColumn('Sent'),
      dayColumn('Due'),
      textColumn('Currency'),
      numberColumn('Amount'),
    ],
    [
      ...report.rows.map((row) => [row.account, row.reference, row.sentOn, row.dueOn, row.currency, row.amount]),
      ...report.totals.flatMap(({ currency, other, amount }) => [
        ['Other', null, null, null, currency, other],
        [TOTAL, null, null, null, currency, amount],
      ]),
    ],
  );
}

export async function suspenseSheet(tx: Tx, range: DateRange): Promise<Sheet> {
  const columns = [
    ...['Account', 'Order', 'Payment'].map(textColumn),
    dayColumn('Since'),
    numberColumn('Age in days'),
    textColumn('Currency'),
    numberColumn('Amount'),
  ];
  const spool = await RowSpool.open();
  try {
    const summary = await readSuspense(tx, range, (items) => spool.add(items.map(suspenseRow)));
    await spool.add(suspenseTotals(summary));
    return { ...sheet('Suspense', summary, columns, spool), close: () => spool.close() };
  } catch (error) {
    await spool.close();
    throw error;
  }
}

function suspenseRow({ account, order, paymentId, since, ageDays, currency, amount }: SuspenseItem): SheetRow {
  return [account, order, paymentId, since, String(ageDays), currency, amount];
}

function suspenseTotals({ bands, totals }: SuspenseSummary): SheetRow[] {
  const banded = bands.map(({ fromDays, toDays, ...sum }) => ({
    ...sum,
    title: `${TOTAL} ${fromDays} ${toDays === null ? 'or more' : `to ${toDays}`} days`,
  }));
  const titled = [...banded, ...totals.map((sum) => ({ ...sum, title: TOTAL }))];
  return titled.map(({ title, currency, amount }) => [title, null, null, null, null, currency, amount]);
}

export async function feeSheet(tx: Tx, range: DateRange): Promise<Sheet> {
  const report = await feeReport(tx, range);
  return sheet(
    'Fees',
    report,
    [textColumn('Charged by'), textColumn('Provider'), textColumn('Currency'), numberColumn('Amount')],
    [
      ...report.rows.map(({ chargedBy, provider, currency, amount }) => [chargedBy, provider, currency, amount]),
      ...report.totals.map(({ currency, amount }) => [TOTAL, null, currency, amount]),
    ],
  );
}
