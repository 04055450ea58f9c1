import { DAY_MS } from '#kernel';

/** Banks book standing orders a few days ahead, and a report's time zone may be ahead of ours. */
const MAX_DAYS_AHEAD = 7;
const MAX_DAYS_BEHIND = 3653;
/** Between one line's day and the next. */
const MAX_GAP_DAYS = 300;

interface Day {
  readonly day: number;
  readonly row: number;
  count: number;
}

function describe(days: readonly Day[], what: string): string[] {
  const [first] = days;
  if (!first) return [];
  const date = new Date(first.day * DAY_MS).toISOString().slice(0, 10);
  const others = days.reduce((sum, { count }) => sum + count, 0) - 1;
  const more = others > 0 ? `, as ${others === 1 ? 'is 1 other' : `are ${others} others`}` : '';
  return [`The line in row ${first.row}, dated ${date}, is ${what}${more}. Check its date, and the date order.`];
}

/** Finds the lines whose dates look mistyped or misread. */
export class OddDates {
  private readonly days = new Map<number, Day>();

  add(epochMs: number, row: number): void {
    const day = Math.floor(epochMs / DAY_MS);
    const known = this.days.get(day);
    if (known) known.count++;
    else this.days.set(day, { day, row, count: 1 });
  }

  notes(nowMs: number): string[] {
    const today = nowMs / DAY_MS;
    const days = [...this.days.values()].sort((a, b) => a.day - b.day);
    const ahead = days.filter(({ day }) => day > today + MAX_DAYS_AHEAD);
    const ancient = days.filter(({ day }) => day < today - MAX_DAYS_BEHIND);
    const rest = days.slice(ancient.length, days.length - ahead.length);
    const gap = rest.findLastIndex(({ day }, at) => at > 0 && day - rest[at - 1]!.day > MAX_GAP_DAYS);
    return [
      ...describe(ahead.reverse(), 'in the future'),
      ...describe(ancient, 'more than ten years old'),
      ...describe(rest.slice(0, Math.max(gap, 0)), 'long before the rest of the file'),
    ];
  }
}
