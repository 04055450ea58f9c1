import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, type Tx } from '#database';
import { Refusal, today } from '#kernel';
import { checklistThrough, type Checklist } from './checklist.js';
import type { DateRange } from './date-range.js';

export type RequestedRange = Partial<Pick<DateRange, 'from' | 'to'>>;

/** Runs the accountant's reports. A last day that is left out is today. */
@Injectable()
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  read<T>(report: (tx: Tx, range: DateRange) => Promise<T>, days: RequestedRange): Promise<T> {
    return this.database.report((tx) => report(tx, this.dateRange(days)));
  }

  checklist(to: string): Promise<Checklist> {
    return this.database.report((tx) => checklistThrough(tx, to, this.settings.current));
  }

  dateRange({ from, to }: RequestedRange): DateRange {
    const { timeZone } = this.settings.current;
    to ??= today(timeZone);
    if (from !== undefined && from > to)
      throw new Refusal('invalid', 'invalid_request', `The first day is after the last, ${to}.`);
    return { from, to, timeZone };
  }
}
