import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, Installation, type Tx } from '#database';
import { clock, DAY_MS, Refusal } from '#kernel';
import type { Sweep, TimeWindow } from '#providers';
import { Cases } from '#review';
import { SWEEP_SUBJECT } from '../case-subjects.js';
import { ProviderQueries } from '../provider-queries.js';
import { IDLE_AFTER_SWEEPS, secondsBetweenSweeps } from './sweep-pace.js';
import { SweepStore, type ScheduledSweep } from './sweep-store.js';
import { StoredSweep } from './sweep.entity.js';

/** On top of the provider's own lag, for clocks that disagree. */
const OVERLAP_SECONDS = 120;

/** How far an account's scheduled sweeps have come. */
interface SweepProgress {
  /** Its `booksFrom`, until a sweep has finished. */
  readonly sweptTo: Date;
  readonly nextDueAt: Date;
  readonly everSwept: boolean;
  readonly lastPages: number;
  readonly running: boolean;
  readonly failing: boolean;
  readonly failureReason: string | null;
}

/** Decides which windows are swept. */
@Injectable()
export class SweepPlanner {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly installation: Installation,
    private readonly queries: ProviderQueries,
    private readonly store: SweepStore,
    private readonly cases: Cases,
  ) {}

  sweepApi(account: string): Sweep | undefined {
    return this.queries.statusApi(account)?.sweep;
  }

  /** Undefined for an account that cannot be swept. */
  async progress(account: string): Promise<SweepProgress | undefined> {
    if (!this.sweepApi(account)) return undefined;
    const recent = await this.store.lastScheduled(account, IDLE_AFTER_SWEEPS + 1);
    const finished = recent.filter(({ status }) => status === 'finished');
    const sweptTo = finished[0]?.to ?? this.installation.booksFrom(account);
    const gapSeconds = secondsBetweenSweeps(finished, this.settings.current.reconciliation.sweepEverySeconds);
    return {
      sweptTo,
      nextDueAt: new Date(sweptTo.getTime() + gapSeconds * 1000),
      everSwept: finished.length > 0,
      lastPages: finished[0]?.pages ?? 0,
      running: recent[0]?.status === 'running',
      failing: recent[0] !== undefined && isStuck(recent[0]),
      failureReason: recent[0]?.failureReason ?? null,
    };
  }

  async beginIfDue(account: string): Promise<void> {
    const progress = await this.progress(account);
    if (!progress || progress.running) return;
    if (!progress.everSwept || progress.nextDueAt <= clock.now()) await this.begin(account, progress);
  }

  /** Begins the next scheduled sweep now. False if there is nothing to sweep yet, or a person has just stopped one. */
  async begin(account: string, { sweptTo }: SweepProgress): Promise<boolean> {
    const overlapMs = (this.sweepApi(account)!.lagSeconds + OVERLAP_SECONDS) * 1000;
    const from = new Date(Math.max(sweptTo.getTime() - overlapMs, this.installation.booksFrom(account).getTime()));
    const to = clock.now();
    const { sweepEverySeconds } = this.settings.current.reconciliation;
    if (from >= to || (await this.store.wasStopped(account, sweepEverySeconds))) return false;
    await this.database.batchTransaction((tx) => this.add(tx, account, { from, to }));
    return true;
  }

  /** A sweep of a person's choosing. It does not move the schedule. */
  async request(tx: Tx, account: string, { from, to }: TimeWindow, person: string): Promise<StoredSweep> {
    if (!this.settings.account(account))
      throw new Refusal('invalid', 'unknown_account', 'account must be the id of an account in the config');
    if (!this.sweepApi(account)) {
      throw new Refusal(
        'conflict',
        'no_sweep',
        'This account cannot be swept: its provider has no lists, it has no apiKey, or reconcile is off.',
      );
    }
    const end = new Date(Math.min(to.getTime(), clock.nowMs()));
    if (from >= end) throw new Refusal('invalid', 'invalid_window', 'from must be before to, and in the past');
    const id = await this.add(tx, account, { from, to: end }, person);
    return tx.findOneByOrFail(StoredSweep, { id: id! });
  }

  /** What it has booked stays. The next scheduled sweep covers a scheduled one's time, and reports its gap again. */
  async stop(tx: Tx, id: string, person: string): Promise<void> {
    if (!(await this.store.stop(tx, id, person))) {
      throw new Refusal('conflict', 'sweep_ended', 'This sweep has already ended.');
    }
    await this.cases.close(tx, [SWEEP_SUBJECT.of({ id })]);
  }

  private async add(tx: Tx, account: string, window: TimeWindow, person?: string): Promise<string | undefined> {
    const { retentionDays = Infinity } = this.sweepApi(account)!;
    const earliestListedMs = clock.nowMs() - retentionDays * DAY_MS;
    const gapUntil =
      window.from.getTime() < earliestListedMs ? new Date(Math.min(earliestListedMs, window.to.getTime())) : undefined;
    const id = await this.store.add(tx, account, window, gapUntil, person);
    if (!id || !gapUntil || person) return id;
    const [from, to] = [window.from.toISOString(), gapUntil.toISOString()];
    await this.cases.open(tx, [
      {
        subject: SWEEP_SUBJECT.of({ id }),
        kind: 'unresolved_order',
        account,
        summary: `${from} to ${to} cannot be swept: the provider lists only ${retentionDays} days. Import its settlement report for that time.`,
        evidence: { sweepId: id, from, to },
      },
    ]);
    return id;
  }
}

/** Whether single queries might work where this sweep fails. A rate limit holds back both. */
function isStuck({ failureReason }: ScheduledSweep): boolean {
  return failureReason !== null && failureReason !== 'rate_limited';
}
