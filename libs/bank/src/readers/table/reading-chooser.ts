import { isDeepStrictEqual } from 'node:util';
import type { BankFileFormat } from '#config';
import type { Refusal } from '#kernel';
import { ambiguous, RowError } from '#tabular';
import { BalanceChain, type Stretch } from './balance-chain.js';
import type { Ends } from './heading.js';
import { Reading, type Choices } from './reading.js';
import type { Entry } from './rows.js';
import type { TableContext } from './table-context.js';
import { signRules, type SignRules } from './sign-rules.js';
import type { Survey } from './survey.js';

/** How a statement is to be read. */
export interface ChosenReading {
  readonly choices: Choices;
  readonly ends: Ends;
  /** Its balances lead from one to the next without a break. */
  readonly isProven: boolean;
  /** They would also do so without some rows that have a hint, and so do not prove those. */
  readonly holdsWithoutHinted: boolean;
  /** What the file leaves open. */
  readonly doubts: Refusal[];
  readonly notes: string[];
}

/** One reading, and how the balances fare under it. */
class Trial {
  hasFailed = false;
  /** Equal for readings that give the same lines. */
  fingerprint = 0n;
  readonly ends: Ends;
  private readonly chain = new BalanceChain();
  private readonly reading: Reading;
  private outcome?: Stretch;

  constructor(
    readonly choices: Choices,
    private readonly survey: Survey,
    stated: Ends,
  ) {
    this.reading = new Reading(choices, survey);
    this.ends = { ...stated };
  }

  get result(): Stretch {
    return (this.outcome ??= this.chain.best(this.ends));
  }

  get isProven(): boolean {
    return !this.hasFailed && this.result.breaks === 0 && this.result.fits > 0;
  }

  take(entry: Entry): void {
    const { row, date, label, balance } = entry;
    try {
      const outcome = this.reading.read(entry);
      if (outcome.use === 'movement') {
        this.fingerprint += outcome.minor * BigInt(row);
        this.chain.movement(row, date, outcome.minor, balance);
      } else if (outcome.use === 'balance') {
        const end = this.survey.endOf(entry);
        if (end) this.ends[end] ??= outcome.minor;
        else
          this.chain.balance(
            row,
            date,
            label === 'opening' || (!label && row < this.survey.firstRow) ? 'opening' : 'closing',
            outcome.minor,
          );
      } else if (entry.flaw && balance !== undefined) {
        this.chain.movement(row, date, 0n, balance);
      }
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      this.hasFailed = true;
    }
  }
}

export function wordedLike(row: number, what: string): Refusal {
  const cause = `Row ${row} is worded like ${what}, and no other balance tells whether it is one`;
  return ambiguous(cause, 'leaveOut', 'its wording, or keep if it is a movement');
}

function feeChoices({ signs }: Survey, { fees }: BankFileFormat): Choices['fee'][] {
  if (fees === 'included' || signs.fee.minus + signs.fee.plus === 0) return ['included'];
  const separate = signs.fee.minus > signs.fee.plus ? 'added' : 'subtracted';
  return fees ? [separate] : ['included', separate];
}

/** Tries every way to read a statement at once, and lets its balances choose. */
export class ReadingChooser {
  /** False if the file has no balance to judge by. */
  readonly needsRows: boolean;
  private readonly signs: SignRules;
  /** The usual reading is first. */
  private readonly trials: Trial[];
  /** Rows at either end that are worded like an opening or closing balance. */
  private readonly labelledEnds = new Map<string, Entry>();
  private outerBalanceRow?: number;

  constructor(
    private readonly context: TableContext,
    private readonly survey: Survey,
    stated: Ends,
  ) {
    const { doubtful } = survey;
    this.signs = signRules(context, survey);
    const hasBalanceRows = [...doubtful].some((label) => label !== 'total');
    const balanceChoices: Choices['balanceRows'][] = hasBalanceRows ? ['none', 'all', 'ends'] : ['none'];
    const totalChoices: Choices['totalRows'][] = doubtful.has('total') ? ['worded', 'none'] : ['none'];
    if (hasBalanceRows || stated.closing !== undefined) totalChoices.push('unworded');
    const hintChoices: Choices['hintedRows'][] = survey.hasHints ? ['movements', 'left_out'] : ['movements'];
    this.needsRows = survey.hasBalances || hasBalanceRows || stated.closing !== undefined;
    this.trials = this.signs.rules
      .slice(0, this.needsRows ? undefined : 1)
      .flatMap((sign) =>
        feeChoices(survey, context.format).flatMap((fee) =>
          balanceChoices.flatMap((balanceRows) =>
            totalChoices.flatMap((totalRows) =>
              hintChoices.map(
                (hintedRows) => new Trial({ sign, fee, balanceRows, totalRows, hintedRows }, survey, stated),
              ),
            ),
          ),
        ),
      );
  }

  take(entry: Entry): void {
    const end = this.survey.endOf(entry);
    if (end && !entry.isBalance) this.labelledEnds.set(end, entry);
    if (!entry.isBalance && this.survey.isOuterBalance(entry)) this.outerBalanceRow = entry.row;
    for (const trial of this.trials) if (!trial.hasFailed) trial.take(entry);
  }

  choose(): ChosenReading {
    const doubts: Refusal[] = [];
    const notes: string[] = [];
    const left = this.judgeFees(this.judgeBalanceRows(this.likeliest(), doubts), doubts);
    const trial = this.judgeSigns(left, doubts, notes);
    const { opening, closing, fits, breaks, brokenRow, contraryRow } = trial.result;
    if (contraryRow && !trial.hasFailed && doubts.length === 0) doubts.push(this.unknownDirection(contraryRow));
    if (brokenRow && !trial.hasFailed) {
      notes.push(`The balance in row ${brokenRow} does not follow from the one before it. A row may be missing.`);
    }
    if (this.survey.ordersByBalance && !trial.isProven) {
      doubts.push(ambiguous('No date is above the 12th, and the balances do not tell', 'dateOrder', 'dmy or mdy'));
    }
    // A lone stated balance is no check, and must not pass for one.
    const isChecked = fits + breaks > 0 || this.survey.hasBalances;
    const ends = isChecked ? { opening, closing } : trial.ends;
    const holdsWithoutHinted = this.trials.some(
      ({ choices, isProven, fingerprint }) =>
        isProven &&
        fingerprint !== trial.fingerprint &&
        isDeepStrictEqual(choices, { ...trial.choices, hintedRows: 'left_out' }),
    );
    return { choices: trial.choices, ends, isProven: trial.isProven, holdsWithoutHinted, doubts, notes };
  }

  /** Those that the balances bear out, or else those that fare best, or else all with the usual signs. */
  private likeliest(): Trial[] {
    const proven = this.trials.filter(({ isProven }) => isProven);
    const keepsHinted = ({ choices }: Trial): boolean => choices.hintedRows === 'movements';
    if (proven.length > 0) return proven.some(keepsHinted) ? proven.filter(keepsHinted) : proven;
    const worded = this.trials.filter(keepsHinted).filter(({ choices }) => choices.totalRows !== 'unworded');
    const plausible = worded.filter(({ hasFailed, result }) => !hasFailed && result.fits > result.breaks);
    const fewest = Math.min(...plausible.map(({ result }) => result.breaks));
    if (plausible.length > 0) return plausible.filter(({ result }) => result.breaks === fewest);
    return worded.filter(({ choices }) => choices.sign === this.signs.rules[0]);
  }

  private judgeBalanceRows(trials: Trial[], doubts: Refusal[]): Trial[] {
    const [asMovements, all, ends] = (['none', 'all', 'ends'] as const).map((which) =>
      trials.filter(({ choices }) => choices.balanceRows === which),
    ) as [Trial[], Trial[], Trial[]];
    // A reading that takes rows for balances must have gained a check by it.
    const checks = ([first]: Trial[]): number => first?.result.fits ?? -1;
    const gaining = [all, ends].find((some) => checks(some) > Math.max(checks(asMovements), 0));
    if (gaining) return gaining;
    if (asMovements.length === 0) return trials;
    if (this.labelledEnds.size === 2 && ends.length > 0 && !asMovements[0]!.isProven) return ends;
    for (const [label, { row, isLabelShared }] of ends.length > 0 ? this.labelledEnds : []) {
      if (!isLabelShared) doubts.push(wordedLike(row, `the ${label} balance`));
    }
    if (this.outerBalanceRow && !asMovements[0]!.isProven) doubts.push(wordedLike(this.outerBalanceRow, 'a balance'));
    return asMovements;
  }

  private judgeFees(trials: Trial[], doubts: Refusal[]): Trial[] {
    const differ = (some: Trial[]): boolean => some.some(({ choices }) => choices.fee !== some[0]!.choices.fee);
    if (!differ(trials)) return trials;
    // No balance precedes the first row, but an account that began empty shows how to read that one.
    const fromEmpty = trials.filter(({ result }) => result.opening === 0n);
    if (fromEmpty.length > 0 && !differ(fromEmpty)) return fromEmpty;
    const cause = 'No balance tells whether the fees are part of the amounts, or were taken besides them';
    doubts.push(ambiguous(cause, 'fees', 'included or separate'));
    return trials;
  }

  private judgeSigns(trials: Trial[], doubts: Refusal[], notes: string[]): Trial {
    const first = trials[0]!;
    const { sign } = first.choices;
    const hasRival = trials.some(
      ({ choices, fingerprint }) => choices.sign !== sign && fingerprint !== first.fingerprint,
    );
    if (sign === this.signs.rules[0]) {
      const { doubt, caution } = this.signs;
      const isOpen = hasRival || !first.isProven;
      if (isOpen && doubt) doubts.push(doubt);
      const { fits, breaks, brokenRow } = first.result;
      if (this.signs.isBare && breaks > fits) doubts.push(this.unknownDirection(brokenRow || this.survey.firstRow));
      if (isOpen && caution) notes.push(caution);
    } else if (hasRival || sign.isRivalOnly) {
      const usual = this.trials[0]!;
      if (usual.hasFailed) return usual;
      doubts.push(this.unknownDirection(usual.result.contraryRow ?? this.survey.firstRow));
    } else if (sign.finding) {
      notes.push(sign.finding);
    }
    return first;
  }

  private unknownDirection(row: number): Refusal {
    const cause = `Row ${row}: the balance does not move with the amount, and the file does not show the direction of every row`;
    return this.context.columns.amount === undefined
      ? ambiguous(cause, 'columns', 'have moneyIn and moneyOut the other way round, or balance as null')
      : ambiguous(cause, 'debitMarks', 'the marks that mean money out, or export the file with its opening balance');
  }
}
