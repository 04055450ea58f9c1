import { DateTime, Info } from 'luxon';
import type { DATE_ORDERS } from '#config';
import { DAY_MS } from '#kernel';
import type { Convention } from './convention.js';
import type { Cell } from './grid.js';

export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a cell says, before any time zone is assumed. */
interface WallTime {
  readonly day: string;
  readonly millisOfDay: number;
  readonly offsetMinutes?: number;
}

const MINUTE_MS = 60_000;
const HALF_HOUR_MS = 30 * MINUTE_MS;

/** Luxon takes microseconds for a day, and a large file repeats the same few. */
const knownDays = new Map<number, string | undefined>();

/** YYYY-MM-DD, or undefined if there is no such day. */
export function calendarDay(year: number, month: number, day: number): string | undefined {
  if (!(year >= 1970 && year < 2100 && month <= 12 && day <= 31)) return undefined;
  const key = year * 10_000 + month * 100 + day;
  return knownDays.get(key) ?? remember(knownDays, key, DateTime.utc(year, month, day).toISODate() ?? undefined);
}

export function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length !== 2 ? year : year + (year < 80 ? 2000 : 1900);
}

const MONTHS = new Map([
  ...['en', 'id', 'ms', 'nl', 'de', 'fr', 'es', 'it', 'pt', 'sv', 'da', 'nb', 'ro'].flatMap((locale) =>
    (['long', 'short'] as const).flatMap((length) =>
      Info.months(length, { locale }).map((name, index) => [name.toLowerCase().replace('.', ''), index + 1] as const),
    ),
  ),
  ['sept', 9],
]);

const DAY_PATTERN = String.raw`\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}|\d\d?[-/. ]*\p{L}{3,10}[-/., ]*\d{2,4}|\p{L}{3,10}[-/. ]+\d\d?,? \d{4}`;
const WHOLE_DATE = new RegExp(
  String.raw`^'?(?:${DAY_PATTERN}|20\d\d[01]\d[0-3]\d|\d\d/\d\d)\.?(?:(?:T|,? +)\d\d?[:.]\d\d[\w:.+ -]{0,25})?$`,
  'u',
);
const DATE_IN_TEXT = new RegExp(String.raw`(?<![\p{L}\d])(?:${DAY_PATTERN})(?!\d)`, 'gu');

function isDatePiece(text: string): boolean {
  const word = /\p{L}{3,}/u.exec(text.replace(/\d[:.]\d\d.*/, ''))?.[0];
  return word === undefined || MONTHS.has(word.toLowerCase());
}

/** By its shape alone: it may be no real day. */
export function looksLikeDate(text: string): boolean {
  return text.length <= 60 && WHOLE_DATE.test(text) && isDatePiece(text);
}

/** The pieces of a sentence that look like dates. */
export function datesIn(text: string): string[] {
  return (text.match(DATE_IN_TEXT) ?? []).filter(isDatePiece);
}

function readNumericDay(text: string, order: DateOrder): string | undefined {
  const parts = text.split(/[-/.]/);
  const [year, month, day] = ['y', 'm', 'd'].map((part) => parts[order.indexOf(part)]!);
  return year!.length % 2 === 0 ? calendarDay(fullYear(year!), Number(month), Number(day)) : undefined;
}

function readDay(text: string, orders: Convention<DateOrder>): string | undefined {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return calendarDay(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));
  if (/^\d\d?([-/.])\d\d?\1\d{1,4}$/.test(text)) {
    // Banks write 14/01/27 with the year last. With dashes it may as well be first.
    const yearMayLead = text.includes('-') || (!orders.allowsAll(['dmy']) && !orders.allowsAll(['mdy']));
    return orders.read(text, (value, order) =>
      order === 'ymd' && !yearMayLead ? undefined : readNumericDay(value, order),
    );
  }
  const { day, month, year } =
    (
      /^(?<day>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?<month>\p{L}+)[-/., ]*(?<year>\d\d|\d{4})$/u.exec(text) ??
      /^(?<month>\p{L}+)[-/. ]*(?<day>\d\d?)(?:st|nd|rd|th)?[-/, ]+(?<year>\d\d|\d{4})$/u.exec(text)
    )?.groups ?? {};
  return year ? calendarDay(fullYear(year), MONTHS.get(month!.toLowerCase()) ?? 0, Number(day)) : undefined;
}

/** Only names that mean one offset the world over. */
const ZONE_HOURS = new Map(
  Object.entries({ Z: 0, UTC: 0, GMT: 0, CET: 1, CEST: 2, WIB: 7, WITA: 8, WIT: 9, MYT: 8, SGT: 8, PDT: -7, EDT: -4 }),
);

const CLOCK =
  /^(.+?)(?:T|,? +)(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d{1,9}))?)? ?([AP]M)? ?([A-Z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

function readClock(parts: RegExpExecArray): Omit<WallTime, 'day'> | undefined {
  const [, , hours, minutes, seconds = 0, fraction = '', half, zone, sign, offsetHours, offsetMinutes = 0] = parts;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const millisOfDay =
    (hour * 60 + Number(minutes)) * MINUTE_MS + Number(seconds) * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
  if (sign)
    return { millisOfDay, offsetMinutes: Number(`${sign}1`) * (Number(offsetHours) * 60 + Number(offsetMinutes)) };
  if (!zone) return { millisOfDay };
  const zoneHours = ZONE_HOURS.get(zone.toUpperCase());
  return zoneHours === undefined ? undefined : { millisOfDay, offsetMinutes: zoneHours * 60 };
}

function wallTimeAt(epochMs: number, offsetMinutes?: number): WallTime {
  return { day: new Date(epochMs).toISOString().slice(0, 10), millisOfDay: epochMs % DAY_MS, offsetMinutes };
}

/** A spreadsheet's serial day number, or Unix seconds. */
function readSerial(digits: string, from1904: boolean): WallTime | undefined {
  if (/^[1-3]\d{9}$/.test(digits)) return wallTimeAt(Number(digits) * 1000, 0);
  const daysSince1970 = Number(digits) - (from1904 ? 24_107 : 25_569);
  const plausible = daysSince1970 > 20 * 365 && daysSince1970 < 130 * 365;
  return plausible ? wallTimeAt(Math.round(daysSince1970 * 86_400) * 1000) : undefined;
}

const ISO_SECONDS = /^20\d\d-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?$/;
const ZERO = '0'.charCodeAt(0);

/** Reads the dates of one file. Its rows share few days, so each day is worked out once. */
export class DateReader {
  private readonly days = new Map<string, string>();
  private readonly offsets = new Map<string, Map<number, number>>();

  constructor(private readonly orders: Convention<DateOrder>) {}

  wallTime(cell: Cell): WallTime | undefined {
    const text = typeof cell === 'string' ? cell : cell.digits;
    if (text.length > 60) return undefined;
    const serial = /^\d+(?:\.\d+)?$/.test(text) && readSerial(text, typeof cell !== 'string' && cell.from1904);
    if (serial) return serial;
    // In "21. 12.26" the last two figures are no time.
    const parts = /^'?\d\d?\. \d\d?\.\d\d$/.test(text) ? null : CLOCK.exec(text);
    const clock = parts ? readClock(parts) : { millisOfDay: 0 };
    const day = clock && this.day(parts?.[1] ?? text);
    return day ? { day, millisOfDay: clock.millisOfDay, offsetMinutes: clock.offsetMinutes } : undefined;
  }

  instant(cell: Cell, zone: string): Date | undefined {
    if (typeof cell === 'string' && ISO_SECONDS.test(cell)) {
      // Nearly every row of a large report comes this way, so it skips the general patterns.
      const pair = (at: number): number => cell.charCodeAt(at) * 10 + cell.charCodeAt(at + 1) - 11 * ZERO;
      const [year, month, day] = [2000 + pair(2), pair(5), pair(8)];
      if (!calendarDay(year, month, day)) return undefined;
      const wallMs = Date.UTC(year, month - 1, day, pair(11), pair(14), pair(17));
      return this.inZone(wallMs, cell.endsWith('Z') ? 0 : undefined, zone);
    }
    const wallTime = this.wallTime(cell);
    return wallTime && this.inZone(Date.parse(wallTime.day) + wallTime.millisOfDay, wallTime.offsetMinutes, zone);
  }

  private inZone(wallMs: number, offsetMinutes: number | undefined, zone: string): Date {
    return new Date(wallMs - (offsetMinutes ?? this.offsetAt(wallMs, zone)) * MINUTE_MS);
  }

  private day(text: string): string | undefined {
    const known = this.days.get(text);
    if (known) return known;
    const bare = text.normalize('NFKC').replace(/^'|[.日]$|(?<=\d\.) (?=\d)/g, '');
    const day = readDay(bare.replace(/[年月]/g, '-'), this.orders);
    if (day && !this.orders.searching) remember(this.days, text, day);
    return day;
  }

  /** Clocks change only on the half hour, and asking the zone's rules is slow. */
  private offsetAt(wallMs: number, zone: string): number {
    if (zone === 'UTC') return 0;
    const halfHour = Math.floor(wallMs / HALF_HOUR_MS);
    const offsets = this.offsets.get(zone) ?? remember(this.offsets, zone, new Map<number, number>());
    const known = offsets.get(halfHour);
    if (known !== undefined) return known;
    const wall = DateTime.fromMillis(halfHour * HALF_HOUR_MS, { zone: 'utc' });
    const local = wall.setZone(zone, { keepLocalTime: true });
    return remember(offsets, halfHour, (wall.toMillis() - local.toMillis()) / MINUTE_MS);
  }
}

function remember<K, T>(cache: Map<K, T>, key: K, value: T): T {
  if (cache.size >= 50_000) cache.clear();
  cache.set(key, value);
  return value;
}
