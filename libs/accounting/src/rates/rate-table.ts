import { z } from 'zod';
import { addDays, calendarDay, decimalsOf, groupBy, type ViewOf } from '#kernel';

/** On that day, one unit of `from` is worth `rate` units of `to`. */
export const rateSchema = z.object({ date: calendarDay, from: z.string(), to: z.string(), rate: z.string() });
export type Rate = ViewOf<typeof rateSchema>;

export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** From Maundy Thursday to Easter Monday. */
export const MAX_DAYS_CARRIED = 4;

/** The Gregorian computus. */
function easterSunday(year: number): string {
  const [golden, century, rest] = [year % 19, Math.floor(year / 100), year % 100];
  const lunar = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const moon = (19 * golden + century - Math.floor(century / 4) - lunar + 15) % 30;
  const toSunday = (32 + 2 * (century % 4) + 2 * Math.floor(rest / 4) - moon - (rest % 4)) % 7;
  return addDays(`${year}-03-22`, moon + toSunday - 7 * Math.floor((golden + 11 * moon + 22 * toSunday) / 451));
}

/** The days on which the ECB publishes no rate. */
function isHoliday(day: string): boolean {
  const easter = easterSunday(Number(day.slice(0, 4)));
  return (
    new Date(day).getUTCDay() % 6 === 0 ||
    ['01-01', '05-01', '12-25', '12-26'].includes(day.slice(5)) ||
    [addDays(easter, -2), addDays(easter, 1)].includes(day)
  );
}

/** How many units of the pair's other currency one unit of `currency` is worth. */
function fractionOf({ from, rate }: Rate, currency: string): Fraction {
  const [whole, decimals = ''] = rate.split('.');
  const [digits, scale] = [BigInt(whole! + decimals), 10n ** BigInt(decimals.length)];
  return from === currency ? { numerator: digits, denominator: scale } : { numerator: scale, denominator: digits };
}

function otherOf({ from, to }: Rate, currency: string): string | undefined {
  if (from === currency) return to;
  return to === currency ? from : undefined;
}

function times(a: Fraction, b: Fraction): Fraction {
  return { numerator: a.numerator * b.numerator, denominator: a.denominator * b.denominator };
}

/** Exchange rates into one currency. Pure. */
export class RateTable {
  private readonly byDay: Map<string, Rate[]>;

  constructor(
    rates: readonly Rate[],
    readonly currency: string,
  ) {
    this.byDay = groupBy(rates, ({ date }) => date);
  }

  /** What a minor unit of `from` is worth, in minor units. A holiday with no rate takes that of the day before. */
  minorRate(from: string, day: string): Fraction | undefined {
    if (from === this.currency) return { numerator: 1n, denominator: 1n };
    const rate = this.published(from, day);
    if (!rate) return isHoliday(day) ? this.minorRate(from, addDays(day, -1)) : undefined;
    const [numerator, denominator] = [this.currency, from].map((code) => 10n ** BigInt(decimalsOf(code)!));
    return times(rate, { numerator: numerator!, denominator: denominator! });
  }

  /** The pair's own rate, or else the cross rate through a third currency, as the ECB's go through the euro. */
  private published(from: string, day: string): Fraction | undefined {
    const rates = this.byDay.get(day) ?? [];
    const toOurs = (currency: string | undefined): Fraction | undefined => {
      const pair = currency && rates.find((rate) => otherOf(rate, currency) === this.currency);
      return pair ? fractionOf(pair, currency) : undefined;
    };
    const bridge = rates.find((rate) => toOurs(otherOf(rate, from)));
    return toOurs(from) ?? (bridge && times(fractionOf(bridge, from), toOurs(otherOf(bridge, from))!));
  }
}
