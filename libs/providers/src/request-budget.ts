import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '#config';
import { Database } from '#database';
import { log } from '#kernel';
import { ProviderFailure, type Gate } from './api.js';
import { ProviderAccounts } from './provider-accounts.js';

/** Most urgent first. */
const PRIORITIES = ['customer', 'check', 'sweep', 'settlement'] as const;
export type Priority = (typeof PRIORITIES)[number];

const MAX_WAITING = 500;
const DEFAULT_REQUESTS_PER_SECOND = 5;
/** Timers and networks bunch requests up, so they are spaced a little wider than the limit. */
const SPACING_MARGIN = 1.05;
const LONGEST_PAUSE_SECONDS = 10;
/** A question of several requests sits out a rate limit this short, rather than start again. */
const BRIEF_PAUSE_MS = 2000;

type AccountFailure = Exclude<ProviderFailure['kind'], 'bad_reply'>;

interface BudgetState {
  readonly account: string;
  readonly failure: AccountFailure | null;
  readonly failingSince: Date | null;
  readonly paused: boolean;
}

/** Thrown in place of a request that was not sent, or that failed as others before it did. */
export class ProviderUnavailable extends ProviderFailure {}

/** The request was not sent, as the account is paused for `retryAfterSeconds` more. */
export class ProviderPaused extends ProviderUnavailable {}

interface Waiter {
  readonly rank: number;
  resolve(this: void, failing: boolean): void;
  reject(this: void, error: unknown): void;
}

interface Slot {
  readonly waitMs: number;
  readonly paused: boolean;
  readonly failure: AccountFailure | null;
}

/** Spaces each account's requests across all processes, and holds them back while its provider is failing. */
@Injectable()
export class RequestBudget implements OnModuleDestroy {
  private readonly queues = new Map<string, Waiter[]>();
  private readonly pauses = new Map<string, number>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly accounts: ProviderAccounts,
  ) {}

  gate(account: string, priority: Priority): Gate {
    return async (request) => {
      const wasFailing = await this.turn(account, PRIORITIES.indexOf(priority));
      try {
        const result = await request();
        if (wasFailing) await this.recover(account);
        return result;
      } catch (error) {
        if (!(error instanceof ProviderFailure) || error.kind === 'bad_reply') throw error;
        // Lists and reports have permissions and outages of their own, which must not hold credits back. Their callers
        // wait before they try again, and a settlement fetch reports its own failure.
        const pauses = error.kind === 'rate_limited' || priority === 'customer' || priority === 'check';
        if (!pauses && priority === 'settlement') throw error;
        if (!wasFailing) log.warn({ account, failure: error.kind }, 'provider requests are failing');
        await this.fail(account, error.kind, pauses ? error.retryAfterSeconds : 0);
        throw wasFailing ? new ProviderUnavailable(error.kind, error.retryAfterSeconds) : error;
      }
    };
  }

  states(): Promise<BudgetState[]> {
    return this.database.query(
      'SELECT account, failure, failing_since AS "failingSince", paused_until > now() AS paused FROM request_budgets',
    );
  }

  onModuleDestroy(): void {
    this.stopping = true;
    for (const queue of this.queues.values())
      for (const { reject } of queue.splice(0)) reject(new ProviderUnavailable('outage'));
  }

  /** Resolves when a request may go, with whether the provider has been failing. */
  private turn(account: string, rank: number): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(account);
      if (this.stopping || (queue?.length ?? 0) >= MAX_WAITING) throw new ProviderUnavailable('rate_limited');
      const waiter = { rank, resolve, reject };
      if (queue) queue.splice(queue.findLastIndex((other) => other.rank <= rank) + 1, 0, waiter);
      else void this.serve(account, [waiter]);
    });
  }

  /** Holds one slot at a time, and gives it to whoever is most urgent when it comes. */
  private async serve(account: string, queue: Waiter[]): Promise<void> {
    this.queues.set(account, queue);
    try {
      while (queue.length > 0) {
        const pausesBefore = this.pauses.get(account);
        const { waitMs, paused, failure } = await this.reserve(account);
        if (paused && (failure !== 'rate_limited' || waitMs > BRIEF_PAUSE_MS)) {
          throw new ProviderPaused(failure ?? 'outage', waitMs / 1000);
        }
        if (waitMs > 0) await sleep(Math.ceil(waitMs));
        if (!paused && this.pauses.get(account) === pausesBefore) queue.shift()?.resolve(failure !== null);
      }
    } catch (error) {
      for (const { reject } of queue) reject(error);
    }
    this.queues.delete(account);
  }

  private async reserve(account: string): Promise<Slot> {
    const perSecond =
      this.settings.account(account)?.requestsPerSecond ??
      this.accounts.adapter(account)?.api?.requestsPerSecond ??
      DEFAULT_REQUESTS_PER_SECOND;
    // A slot lost in a crash costs nothing, so this need not wait for the disk.
    const [slot] = await this.database.batchQuery<Slot>(
      `INSERT INTO request_budgets AS b (account, next_slot_at) VALUES ($1, now() + make_interval(secs => $2))
       ON CONFLICT (account) DO UPDATE SET next_slot_at = CASE WHEN b.paused_until > now() THEN b.next_slot_at
         ELSE greatest(b.next_slot_at, clock_timestamp()) + make_interval(secs => $2) END
       RETURNING paused_until > now() AS paused, failure, set_config('synchronous_commit', 'off', true),
         1000 * date_part('epoch', CASE WHEN paused_until > now() THEN paused_until
                                   ELSE next_slot_at - make_interval(secs => $2) END - clock_timestamp()) AS "waitMs"`,
      [account, SPACING_MARGIN / perSecond],
    );
    return slot!;
  }

  /** Without `pauseSeconds`, the longer that it has been failing, the longer the pause. */
  private async fail(account: string, failure: AccountFailure, pauseSeconds: number | undefined): Promise<void> {
    if (pauseSeconds !== 0) this.pauses.set(account, (this.pauses.get(account) ?? 0) + 1);
    await this.database.batchQuery(
      `UPDATE request_budgets SET failure = $2, failing_since = coalesce(failing_since, now()),
         paused_until = greatest(paused_until, now() + coalesce(make_interval(secs => $3),
           least(greatest((now() - failing_since) / 2, interval '1 s'), make_interval(secs => $4))))
       WHERE account = $1`,
      [account, failure, pauseSeconds, LONGEST_PAUSE_SECONDS],
    );
  }

  private async recover(account: string): Promise<void> {
    await this.database.batchQuery(
      'UPDATE request_budgets SET failure = NULL, failing_since = NULL WHERE account = $1 AND paused_until <= now()',
      [account],
    );
  }
}
