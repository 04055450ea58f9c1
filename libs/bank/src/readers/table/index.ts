import type { BankColumns, BankFileFormat } from '#config';
import { absMinor, decimalsOf, groupBy, Refusal, type Money } from '#kernel';
import {
  ambiguous,
  AmbiguousValue,
  cellText,
  looksLikeDate,
  openTable,
  RowError,
  RowErrors,
  type GridRow,
  type SourceFile,
  type Table,
} from '#tabular';
import type { Statement, StatementItem, StatementLine } from '../statement.js';
import type { Role } from './column-names.js';
import { ColumnFinder } from './columns.js';
import { accountNumberIn, Heading, type Period } from './heading.js';
import { leadingLabel } from './labels.js';
import { LineText } from './line-text.js';
import { Reading } from './reading.js';
import { ReadingChooser, wordedLike, type ChosenReading } from './reading-chooser.js';
import { RowSorter, type Entry, type SortedRow } from './rows.js';
import type { TableContext } from './table-context.js';
import { UnknownStatuses } from './statuses.js';
import { Survey } from './survey.js';
import { UnsettledHints } from './unsettled-hints.js';
import { UnwordedBalances } from './unworded-balances.js';
import { oneOf } from './words.js';

/** Each takes its own passes over the file. */
const MAX_ACCOUNTS = 20;
/** ISO 4217 gives them decimals that their banks often leave out. */
const CENTS_UNUSED = ['IDR', 'HUF', 'COP', 'TWD', 'IRR', 'LAK', 'UZS'];
const LARGE_MINOR = 1_000_000n;
const NAMES_CENTS = /(?:\b|_)(?:cents?|centimes|pence|paise|minor)(?:\b|_)|amount(?:in)?(?:cents|minor)/i;

/** The rows of one account. `marks` are how its column writes it, if the file holds several. */
interface Account {
  readonly number: string;
  readonly column?: number;
  readonly marks?: readonly string[];
  /** It also answers for the rows that name no account. */
  readonly isFirst: boolean;
}

/** Reads a table in three passes: to survey it, to let its balances choose a reading, and to give its lines. */
class BankTable {
  private readonly errors = new RowErrors('Row');
  private readonly hints: UnsettledHints;
  private readonly statuses: UnknownStatuses;

  constructor(
    private readonly table: Table<ColumnFinder>,
    private readonly context: TableContext,
    private readonly survey: Survey,
    private readonly onLastPass: () => void,
  ) {
    this.hints = new UnsettledHints(survey);
    this.statuses = new UnknownStatuses(context, survey);
  }

  async *items(): AsyncGenerator<StatementItem[]> {
    const { report } = this.table;
    this.checkRowsAbove();
    const accounts = this.accounts();
    for (const account of accounts) {
      const chosen = await this.judge(account, accounts.length);
      const text = new LineText(this.context, this.learnedRoles(account, chosen));
      this.onLastPass();
      try {
        yield* this.lines(account, chosen, text);
      } finally {
        report.columns(text.columns());
      }
      report.note(...chosen.notes, ...text.notes());
    }
    for (const doubt of [...this.statuses.doubts(), ...this.hints.doubts()]) this.errors.doubt(doubt);
    this.checkUnits();
    this.errors.throwIfAny();
    report.note(...report.leftOut.notes, ...this.statuses.notes(), ...this.hints.notes());
  }

  private accounts(): Account[] {
    const { heading, format } = this.context;
    const { column, numbers = [] } = this.survey.accounts() ?? {};
    if (numbers.length > MAX_ACCOUNTS) {
      throw new Refusal(
        'invalid',
        'unreadable_file',
        `The file holds more than ${MAX_ACCOUNTS} accounts. Export one at a time.`,
      );
    }
    const groups = [...groupBy(numbers, (mark) => accountNumberIn(mark)!)];
    if (groups.length > 1) return groups.map(([number, marks], at) => ({ number, column, marks, isFirst: at === 0 }));
    const stated = format.columns?.account === null ? '' : heading.account;
    // Below a heading that names the account, a column of numbers is more likely the counterparties'.
    if (stated !== undefined && this.context.columns.account === undefined) return [{ number: stated, isFirst: true }];
    return [{ number: accountNumberIn(numbers[0] ?? '') ?? stated ?? '', column, isFirst: true }];
  }

  /** With no names to find it by, a header that is taken too low would hide the movements above it. */
  private checkRowsAbove(): void {
    const { above, header, sought } = this.table;
    if (!sought.byPosition) return;
    const { columns } = this.context;
    for (const row of [...above, header].filter(({ cells }) => cells.length === header.cells.length)) {
      const texts = Array.from(row.cells, cellText);
      const amounts = [columns.amount, columns.moneyIn, columns.moneyOut].map((index) => texts[index ?? -1]);
      if (!looksLikeDate(texts[columns.date]!) || !/\d/.test(amounts.join()) || texts.some(leadingLabel)) continue;
      this.errors.keep(row.number, new RowError('it is a movement, but is not below the header. Set headerRow again'));
    }
  }

  private isOf({ column, marks, isFirst }: Account, { cells }: GridRow): boolean {
    if (!marks) return true;
    const written = cellText(cells[column!]);
    return marks.includes(written) || (isFirst && !this.survey.values.get(column!)!.has(written));
  }

  /** A value that nothing explains is asked about once, and the rest of the file is still checked. */
  private sort(sorter: RowSorter, row: GridRow): SortedRow | undefined {
    try {
      return sorter.sort(row);
    } catch (error) {
      if (!(error instanceof AmbiguousValue)) throw error;
      this.errors.doubt(error.refusal(row.number));
      error.convention.searching = true;
      return this.sort(sorter, row);
    }
  }

  private async judge(account: Account, accountCount: number): Promise<ChosenReading> {
    const { context, survey } = this;
    const chooser = new ReadingChooser(context, survey, accountCount > 1 ? {} : survey.stated);
    const sorter = new RowSorter(context, survey);
    let hasWrongRows = false;
    for await (const rows of chooser.needsRows ? this.table.rows() : []) {
      for (const row of rows) {
        try {
          const sorted = this.isOf(account, row) ? this.sort(sorter, row) : undefined;
          if (sorted?.use === 'entry' && sorted.currency === context.currency) chooser.take(sorted);
        } catch (error) {
          if (!(error instanceof RowError)) throw error;
          hasWrongRows = true;
        }
      }
    }
    const chosen = chooser.choose();
    // Balances that lack some rows, or were read in a guessed style, raise false doubts.
    if (!hasWrongRows && !this.errors.any) for (const doubt of chosen.doubts) this.errors.doubt(doubt);
    return chosen;
  }

  private learnedRoles({ column }: Account, { choices }: ChosenReading): Map<number, Role> {
    const roles = new Map<number, Role>(this.survey.statusColumns.map((index) => [index, 'status']));
    if (column !== undefined) roles.set(column, 'account');
    if (choices.sign.column !== undefined) roles.set(choices.sign.column, 'direction');
    return roles;
  }

  private async *lines(account: Account, chosen: ChosenReading, text: LineText): AsyncGenerator<StatementItem[]> {
    const { table, context, survey, errors } = this;
    const { cursor, report } = table;
    const sorter = new RowSorter(context, survey);
    const [reading, foreign] = [new Reading(chosen.choices, survey), new Reading(chosen.choices, survey)];
    const counts = { own: 0, foreign: 0 };
    const unworded = new UnwordedBalances();
    const isKept = oneOf(context.format.keep ?? []);
    const wordingColumns = context.columns.text.length > 0 ? context.columns.text.slice(0, 1) : context.columns.others;
    let lastMinor: bigint | undefined;
    let isInPeriod = true;
    let batch: StatementItem[] = [];
    /** Held until the next row shows that its text does not go on. */
    let held: Omit<StatementLine, keyof ReturnType<LineText['wording']>> | undefined;
    const release = (): void => {
      if (held) batch.push(Object.assign(held, text.wording()));
      held = undefined;
    };
    const takeEntry = (row: GridRow, entry: Entry): void => {
      if (entry.flaw && !(chosen.isProven && survey.isChecked(entry))) cursor.fail(entry.flaw);
      const isOwn = entry.currency === context.currency;
      const outcome = (isOwn ? reading : foreign).read(entry);
      if (outcome.use === 'left_out') return report.row(row, 'left_out', outcome.reason);
      if (outcome.use === 'balance') return report.row(row, 'balance');
      isInPeriod &&= !survey.period || (entry.date >= survey.period.from && entry.date <= survey.period.to);
      counts[isOwn ? 'own' : 'foreign']++;
      if (isOwn) report.row(row, 'movement', account.marks && `of account ${account.number}`);
      else report.row(row, 'left_out', `they are in ${entry.currency}`);
      if (isOwn) {
        const wording = wordingColumns
          .map((index) => cursor.text(index))
          .join(' ')
          .trim();
        unworded.add({ row: entry.row, minor: outcome.minor, text: isKept(wording) ? '' : wording });
        if (!chosen.isProven || entry.balance === undefined) this.statuses.addUnchecked();
        this.hints.take(entry, outcome.minor, chosen);
        // The total of an only movement is that movement again.
        const repeatsOnly = counts.own === 2 && outcome.minor === lastMinor && entry.row > survey.lastRow;
        if (entry.label === 'total' && repeatsOnly && !chosen.isProven) errors.doubt(wordedLike(entry.row, 'a total'));
        lastMinor = outcome.minor;
      }
      text.begin();
      held = {
        kind: 'line',
        row: entry.row,
        account: account.number,
        date: entry.date,
        amount: { minor: outcome.minor, currency: entry.currency },
        reversal: false,
        chargeMinor: absMinor(entry.fee),
      };
    };

    for await (const rows of table.rows()) {
      for (const row of rows) {
        try {
          const sorted = this.isOf(account, row) ? this.sort(sorter, row) : undefined;
          if (sorted?.use !== 'continuation') release();
          else if (held) text.add();
          if (sorted?.use === 'entry') takeEntry(row, sorted);
          else if (sorted) report.row(row, sorted.use, 'reason' in sorted ? sorted.reason : undefined);
        } catch (error) {
          errors.keepAndShow(row, error, report);
        }
      }
      if (batch.length > 0 && !errors.any) yield batch;
      batch = [];
    }
    release();
    const { doubt, note } = chosen.ends.closing === undefined ? unworded.finding() : {};
    if (doubt) errors.doubt(doubt);
    if (note) report.note(note);
    // A period that lines lie outside of goes by some other date than theirs.
    const period = isInPeriod ? survey.period : undefined;
    if (!isInPeriod)
      report.note(`Some lines lie outside the stated period, ${survey.period!.from} to ${survey.period!.to}.`);
    if (counts.own > 0 || counts.foreign === 0) batch.push(this.statement(account, chosen, text.layout, period));
    if (!errors.any) yield batch;
  }

  private statement(account: Account, { ends }: ChosenReading, layout: string, period?: Period): Statement {
    const { currency } = this.context;
    const money = (minor?: bigint): Money | undefined => (minor === undefined ? undefined : { minor, currency });
    const { from: statedFrom, to: statedTo } = period ?? {};
    const [opening, closing] = [money(ends.opening), money(ends.closing)];
    return {
      kind: 'statement',
      layout,
      account: account.number,
      reference: '',
      currency,
      opening,
      closing,
      statedFrom,
      statedTo,
    };
  }

  /** Round amounts are common, but seldom large ones only. */
  private checkUnits(): void {
    const { currency, format } = this.context;
    const { hasOnlyLongIntegers, largestMinor, firstRow, lastRow } = this.survey;
    const hasCents = decimalsOf(currency) === 2 && !CENTS_UNUSED.includes(currency);
    if (!hasCents || format.amountsIn || !hasOnlyLongIntegers || lastRow <= firstRow) return;
    if (largestMinor >= LARGE_MINOR) {
      return this.errors.doubt(
        ambiguous('No amount has decimals, so they may be cents', 'amountsIn', 'major or minor'),
      );
    }
    this.table.report.note(
      `No amount has decimals, and all were read as whole ${currency}. If they are cents, set amountsIn to minor.`,
    );
  }
}

/** The rows in the account's currency are one statement. Rows in others are yielded with none. */
export async function* readBankTable(
  file: SourceFile,
  mapping: BankColumns,
  accountCurrency: string,
): AsyncGenerator<StatementItem[]> {
  const finders = [false, true].map((isLoose) => new ColumnFinder(mapping, accountCurrency, isLoose));
  let isLastPass = false;
  const table = await openTable({ ...file, onProgress: (share) => isLastPass && file.onProgress?.(share) }, finders);
  try {
    const { cursor, above, sample, sought: finder, report } = table;
    const columns = finder.find(cursor.names, sample);
    if (finder.isLoose) {
      const [date, amount] = [columns.date, columns.amount ?? columns.moneyIn!].map((index) => cursor.titleOf(index));
      report.note(`${date} was taken for the date, and ${amount} for the amount. If that is wrong, set columns.`);
    }
    const heading = new Heading(above);
    const statedCurrency = columns.currency === undefined && mapping.currency !== null;
    const currency = (statedCurrency && (columns.namedCurrency ?? heading.currency)) || accountCurrency;
    const format: BankFileFormat = { ...file.format, columns: mapping };
    if (NAMES_CENTS.test(cursor.names[columns.amount ?? columns.moneyIn!]!)) format.amountsIn ??= 'minor';
    const context = { cursor, finder, columns, heading, format, currency };
    const survey = await Survey.of(table, context);
    yield* new BankTable(table, context, survey, () => void (isLastPass = true)).items();
  } finally {
    table.close();
  }
}
