import { DateTime, IANAZone } from 'luxon';
import { clock } from './clock.js';

// The one place that turns instants into days, and back. PostgreSQL is never given the zone: it reads `CET` as a fixed
// offset. A day is written YYYY-MM-DD.

export const DAY_SECONDS = 86_400;
export const DAY_MS = DAY_SECONDS * 1000;

/** Clocks, and so days, change only on the quarter hour. */
const QUARTER_HOUR_MS = 15 * 60_000;
const MAX_CACHED = 50_000;

interface Quarter {
  readonly offsetMs: number;
  readonly day: string;
}

/** Looking an offset up takes microseconds, and the times that we see lie close together. */
const cache = { zone: '', quarters: new Map<number, Quarter>() };

function quarterOf(zone: string, instant: Date): Quarter {
  if (zone !== cache.zone || cache.quarters.size > MAX_CACHED) Object.assign(cache, { zone, quarters: new Map() });
  const index = Math.floor(instant.getTime() / QUARTER_HOUR_MS);
  let quarter = cache.quarters.get(index);
  if (!quarter) {
    const start = index * QUARTER_HOUR_MS;
    const offsetMs = IANAZone.create(zone).offset(start) * 60_000;
    quarter = { offsetMs, day: new Date(start + offsetMs).toISOString().slice(0, 10) };
    cache.quarters.set(index, quarter);
  }
  return quarter;
}

/** The accounting day of an instant. */
export function dayIn(zone: string, instant: Date): string {
  return quarterOf(zone, instant).day;
}

/** As YYYY-MM-DD HH:MM:SS. */
export function timeIn(zone: string, instant: Date): string {
  const local = new Date(instant.getTime() + quarterOf(zone, instant).offsetMs);
  return local.toISOString().slice(0, 19).replace('T', ' ');
}

export function today(zone: string): string {
  return dayIn(zone, clock.now());
}

/** Given a time with its offset instead of a day, it returns that instant. */
export function startOfDay(day: string, zone: string): Date {
  return DateTime.fromISO(day, { zone }).toJSDate();
}

/** Its last millisecond, which is as finely as entries are timed. */
export function endOfDay(day: string, zone: string): Date {
  return new Date(startOfDay(addDays(day, 1), zone).getTime() - 1);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}
