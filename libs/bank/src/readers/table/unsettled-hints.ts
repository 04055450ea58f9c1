import { absMinor, type Refusal } from '#kernel';
import { ambiguous } from '#tabular';
import type { Hint } from './hints.js';
import type { ChosenReading } from './reading-chooser.js';
import type { Entry } from './rows.js';
import type { Survey } from './survey.js';

const MAX_WORDINGS = 5;
const MAX_ROWS = 5;
const MAY_BE: Record<Hint['of'], string> = {
  pending: 'may not be booked',
  carry: 'may be a sum carried forward',
  summary: 'may be a balance or a total',
};

interface Group {
  readonly hint: Hint;
  readonly rows: number[];
  count: number;
}

/** Movements that have a hint, and that no balance bears out. */
export class UnsettledHints {
  private readonly strong = new Map<string, Group>();
  private readonly weak = new Map<string, Group>();
  /** The balances include them, but some banks count what is pending. */
  private readonly counted = new Map<string, Group>();

  constructor(private readonly survey: Survey) {}

  /** For each entry that was read as a movement of `minor`. */
  take(entry: Entry, minor: bigint, chosen: ChosenReading): void {
    const { row, hint } = entry;
    if (!hint) return;
    const isBorneOut = this.isBorneOut(entry, minor, chosen);
    if (isBorneOut && !(hint.of === 'pending' && hint.isStrong)) return;
    const groups = isBorneOut ? this.counted : hint.isStrong ? this.strong : this.weak;
    const key = groups.has(hint.says) || groups.size < MAX_WORDINGS ? hint.says : hint.of;
    const shown = key === hint.says ? hint : { ...hint, says: 'much the same' };
    const group = groups.get(key) ?? groups.set(key, { hint: shown, rows: [], count: 0 }).get(key)!;
    if (group.count++ < MAX_ROWS) group.rows.push(row);
  }

  doubts(): Refusal[] {
    if (this.strong.size === 0) return [];
    const cause = `${[...this.strong.values()].map(describe).join('. ')}. No balance settles it`;
    return [ambiguous(cause, 'leaveOut', 'that wording, or keep if such rows are booked movements')];
  }

  notes(): string[] {
    const note =
      (why: string) =>
      (group: Group): string =>
        `${describe(group)}. ${why} it was read as booked money. If that is wrong, list the wording under leaveOut.`;
    return [
      ...[...this.weak.values()].map(note('No balance settles it, and')),
      ...[...this.counted.values()].map(note('The balances include it, so')),
    ];
  }

  private isBorneOut(entry: Entry, minor: bigint, { isProven, holdsWithoutHinted }: ChosenReading): boolean {
    const { survey } = this;
    const { balance, hint } = entry;
    if (hint!.of === 'carry' && balance !== undefined) {
      // A sum that is carried forward is the balance beside it. So is a transfer into an empty account.
      if (absMinor(balance) === absMinor(minor)) return survey.balanceBefore(entry) === balance - minor;
      if (survey.movesBalance(entry)) return true;
    }
    return isProven && survey.isEnclosed(entry) && (!holdsWithoutHinted || survey.movesBalance(entry));
  }
}

function describe({ hint, rows, count }: Group): string {
  const more = count > rows.length ? ` and ${count - rows.length} more` : '';
  const subject = count === 1 ? `Row ${rows[0]}` : `Each of rows ${rows.join(', ')}${more}`;
  return `${subject} says ${hint.says}, and ${MAY_BE[hint.of]}`;
}
