import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database, Installation, isolateFailures, isOutage, Job, LeaseLost, type Tx } from '#database';
import { ReceiptList } from '#inbox';
import { log, NO_LIMIT } from '#kernel';
import { ProviderFailure, RequestBudget, type SweepPage } from '#providers';
import { Cases } from '#review';
import { LISTED_ITEM_SUBJECT } from '../case-subjects.js';
import { CheckStore } from '../checks/check-store.js';
import { CheckoutWaits } from '../checks/checkout-waits.js';
import { checkForHint } from '../checks/hint-checks.js';
import { FetchedFacts } from '../fetched-facts.js';
import { unusableCase } from '../unusable-case.js';
import { SweepPlanner } from './sweep-planner.js';
import { SWEEP_JOB, SweepStore, type ClaimedSweep, type SweepCounts } from './sweep-store.js';

type Item = SweepPage['items'][number];

const RETRY_SECONDS = 5;
const BAD_REPLY_RETRY_SECONDS = 60;

/** Pages through providers' lists, and applies what we lack. A crash resumes at the last stored cursor. */
@Injectable()
export class Sweeper extends Job {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly installation: Installation,
    private readonly budget: RequestBudget,
    private readonly planner: SweepPlanner,
    private readonly store: SweepStore,
    private readonly fetchedFacts: FetchedFacts,
    private readonly checks: CheckStore,
    private readonly checkoutWaits: CheckoutWaits,
    private readonly receipts: ReceiptList,
    private readonly cases: Cases,
  ) {
    super(SWEEP_JOB, 1000);
  }

  protected override partitions(): string[] {
    return this.settings.current.accounts.map(({ id }) => id).filter((id) => this.planner.sweepApi(id));
  }

  protected async step(account: string): Promise<boolean> {
    await this.planner.beginIfDue(account);
    const sweep = await this.store.claimDue(account, this.settings.current.inbox.leaseSeconds);
    if (!sweep) return false;
    try {
      await this.run(sweep);
    } catch (err) {
      if (err instanceof LeaseLost) return true;
      if (isOutage(err)) throw err;
      const reason = err instanceof ProviderFailure ? err.kind : 'handler_error';
      const { sweepEverySeconds } = this.settings.current.reconciliation;
      if (reason === 'bad_reply' || reason === 'handler_error') {
        log.error({ account, sweepId: sweep.id, err }, 'sweep failed');
        const seconds = Math.min(BAD_REPLY_RETRY_SECONDS, sweepEverySeconds);
        await this.store.suspend(sweep, seconds, reason, sweep.failureReason === reason);
      } else {
        const seconds = (err as ProviderFailure).retryAfterSeconds ?? Math.min(RETRY_SECONDS, sweepEverySeconds);
        await this.store.suspend(sweep, seconds, reason);
      }
    }
    return true;
  }

  private async run(sweep: ClaimedSweep): Promise<void> {
    const booksFrom = this.installation.booksFrom(sweep.account);
    const window = { from: sweep.gapUntil ?? sweep.from, to: sweep.to, booksFrom };
    const gate = this.budget.gate(sweep.account, 'sweep');
    const fetchPage = (cursor?: string): Promise<SweepPage> => {
      const page =
        window.from < window.to
          ? this.planner.sweepApi(sweep.account)!.list(window, cursor, gate)
          : Promise.resolve({ items: [] });
      // It is awaited only once the page before it is applied, and not at all if that fails.
      page.catch(() => undefined);
      return page;
    };
    let next: Promise<SweepPage> | undefined = fetchPage(sweep.cursor ?? undefined);
    while (next) {
      const { items, nextCursor }: SweepPage = await next;
      next = nextCursor === undefined || this.stopping.aborted ? undefined : fetchPage(nextCursor);
      const counts = await this.apply(sweep, items);
      const leaseSeconds = next ? this.settings.current.inbox.leaseSeconds : 0;
      await this.store.advance(sweep, nextCursor, counts, leaseSeconds);
      if (next && (await this.store.isStopped(sweep.id))) return;
    }
  }

  private async apply(sweep: ClaimedSweep, items: readonly Item[]): Promise<SweepCounts> {
    const counts = { checked: items.length, found: 0, repaired: 0, unreadable: 0 };
    const reportUnusable = async ({ id }: Item, reading: Parameters<typeof unusableCase>[3]): Promise<void> => {
      const { account, from, to } = sweep;
      counts.unreadable++;
      // If its webhook came, the receipt has the case.
      if ((await this.receipts.list({ account, eventId: id, limit: 1 }, NO_LIMIT)).data.length > 0) return;
      const opened = unusableCase(LISTED_ITEM_SUBJECT.of({ account, id }), account, `the listed item ${id}`, reading, {
        itemId: id,
        from,
        to,
      });
      await this.database.batchTransaction((tx) => this.cases.open(tx, [opened]));
    };
    for (const item of items) if ('reason' in item.reading) await reportUnusable(item, item.reading);
    await isolateFailures(
      items.filter(({ reading }) => reading.outcome === 'read'),
      async (batch) => {
        const { found, repaired } = await this.database.batchTransaction((tx) => this.applyRead(tx, sweep, batch));
        counts.found += found;
        counts.repaired += repaired;
      },
      (item, err) => {
        log.error({ account: sweep.account, sweepId: sweep.id, err }, 'listed item failed');
        return reportUnusable(item, { outcome: 'failed', reason: 'handler_error' });
      },
    );
    return counts;
  }

  private async applyRead(
    tx: Tx,
    { id, account }: ClaimedSweep,
    items: readonly Item[],
  ): Promise<Pick<SweepCounts, 'found' | 'repaired'>> {
    const readings = items.flatMap(({ reading }) => (reading.outcome === 'read' ? [reading] : []));
    const source = { kind: 'sweep', id } as const;
    const added = await this.fetchedFacts.apply(
      tx,
      readings.flatMap(({ facts }) => facts.map((fact) => ({ account, fact, source }))),
    );
    const withNewFacts = new Set(readings.filter(({ facts }) => facts.some((fact) => added.has(fact))));
    const hints = readings.flatMap(
      (read) => read.hints?.filter((hint) => !hint.onlyIfNew || withNewFacts.has(read)) ?? [],
    );
    const listed = readings.flatMap(({ facts }) => facts);
    await this.checks.request(tx, [
      ...hints.map((hint) => checkForHint(account, hint)),
      ...(await this.checkoutWaits.checkoutChecks(tx, account, listed)),
    ]);
    await this.cases.close(
      tx,
      items.map(({ id }) => LISTED_ITEM_SUBJECT.of({ account, id })),
    );
    return { found: withNewFacts.size, repaired: await this.store.countEntriesOf(tx) };
  }
}
