import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { SIGNATURE_FAILURES } from '#ingress';
import { clock } from '#kernel';
import { RequestBudget } from '#providers';
import { SweepPlanner } from '#reconciliation';
import type { CaseKind } from '#review';
import { AccountTraffic } from '../../account-traffic.js';
import { Backlogs } from '../../backlogs.js';
import type { Sample, Scrape } from './scrape.js';

const UNFINISHED = ['received', 'processing', 'retry_pending'] as const;
const PROVIDER_FAILURES = ['outage', 'rate_limited', 'key_rejected', 'forbidden'] as const;
const DIFFERENCES: Readonly<Record<string, CaseKind>> = {
  orders: 'unresolved_order',
  settlement: 'settlement_difference',
  bank: 'bank_difference',
};

const secondsSince = (time?: Date | null): number => (time ? Math.max(0, clock.nowMs() - time.getTime()) / 1000 : 0);

/** A time is reported as its age. */
const gaugeOf = (value: number | boolean | Date | null): number =>
  typeof value === 'object' ? secondsSince(value) : Number(value);

/** What the database knows. Every process reports the same values, so take their `max`. */
@Injectable()
export class SharedMetrics {
  constructor(
    private readonly settings: Settings,
    private readonly backlogs: Backlogs,
    private readonly traffic: AccountTraffic,
    private readonly budget: RequestBudget,
    private readonly planner: SweepPlanner,
  ) {}

  /** One query at a time, so that a scrape holds one connection. */
  async addTo(scrape: Scrape): Promise<void> {
    const accounts = this.settings.current.accounts.map(({ id }) => id);
    await this.inbox(scrape, accounts);
    await this.outbox(scrape);
    await this.cases(scrape);
    await this.providers(scrape, accounts);
    await this.reconciliation(scrape, accounts);
  }

  private async inbox(scrape: Scrape, accounts: readonly string[]): Promise<void> {
    const inbox = await this.backlogs.inbox();
    scrape.gauge(
      'paidonce_receipts_pending',
      'Receipts that are not finished.',
      UNFINISHED.map((status) => [inbox[status], { status }]),
    );
    scrape.gauge('paidonce_oldest_pending_receipt_seconds', 'The age of the oldest unfinished receipt.', [
      [secondsSince(inbox.oldestAt)],
    ]);
    scrape.gauge('paidonce_receipts_needing_review', 'Receipts that wait for a person.', [[inbox.needs_review]]);
    const webhooks = await this.traffic.webhooks(accounts, SIGNATURE_FAILURES);
    scrape.gauge(
      'paidonce_last_good_webhook_timestamp_seconds',
      "When the account's last authentic webhook came, or 0 if none has.",
      webhooks.map(({ id, lastGoodWebhookAt }) => [(lastGoodWebhookAt?.getTime() ?? 0) / 1000, { account: id }]),
    );
  }

  private async outbox(scrape: Scrape): Promise<void> {
    const rows = await this.backlogs.subscribers(this.settings.current.subscribers.map(({ id }) => id));
    const each = (field: 'pending' | 'oldestAt' | 'downSince'): Sample[] =>
      rows.map((row) => [gaugeOf(row[field]), { subscriber: row.subscriber }]);
    scrape.gauge('paidonce_deliveries_pending', 'Events that the subscriber has yet to accept.', each('pending'));
    scrape.gauge('paidonce_oldest_pending_delivery_seconds', 'The age of the oldest of them.', each('oldestAt'));
    scrape.gauge('paidonce_subscriber_down_seconds', 'How long it has been down, or 0.', each('downSince'));
    scrape.gauge('paidonce_feed_lag_seconds', 'How long an open transaction has held the event feed back.', [
      [secondsSince((await this.backlogs.jobs()).feedHeldSince)],
    ]);
  }

  private async cases(scrape: Scrape): Promise<void> {
    const rows = await this.backlogs.cases();
    const each = (field: 'open' | 'oldestAt'): Sample[] => rows.map((row) => [gaugeOf(row[field]), { kind: row.kind }]);
    scrape.gauge('paidonce_cases_open', 'Cases that wait for a person.', each('open'));
    scrape.gauge('paidonce_oldest_open_case_seconds', 'The age of the oldest of them.', each('oldestAt'));
    scrape.gauge(
      'paidonce_reconciliation_differences',
      'Open differences between our books and a provider or bank.',
      Object.entries(DIFFERENCES).map(([area, kind]) => [rows.find((row) => row.kind === kind)!.open, { area }]),
    );
  }

  private async providers(scrape: Scrape, accounts: readonly string[]): Promise<void> {
    const states = await this.budget.failures();
    scrape.gauge(
      'paidonce_provider_failing_seconds',
      "How long the provider's API has been failing in this way, or 0.",
      accounts.flatMap((account) =>
        PROVIDER_FAILURES.map((failure): Sample => {
          const since = states.find((state) => state.account === account && state.failure === failure)?.failingSince;
          return [secondsSince(since), { account, failure }];
        }),
      ),
    );
  }

  private async reconciliation(scrape: Scrape, accounts: readonly string[]): Promise<void> {
    const rows = await this.backlogs.reconciliation(accounts);
    const each = (field: 'queriesDue' | 'oldestDueAt' | 'repaired' | 'fetchFailing'): Sample[] =>
      rows.map((row) => [gaugeOf(row[field]), { account: row.account }]);
    scrape.gauge('paidonce_queries_due', 'Status queries that are due.', each('queriesDue'));
    scrape.gauge('paidonce_oldest_due_query_seconds', 'How late the oldest of them is.', each('oldestDueAt'));
    scrape.gauge('paidonce_sweep_repairs', "Entries that the last 24 hours' sweeps had to book.", each('repaired'));
    scrape.gauge('paidonce_settlement_fetch_failing', '1 if the last fetch of lines failed.', each('fetchFailing'));

    const overdue: Sample[] = [];
    for (const account of accounts) {
      const coverage = await this.planner.progress(account);
      if (coverage) overdue.push([secondsSince(coverage.nextDueAt), { account }]);
    }
    scrape.gauge('paidonce_sweep_overdue_seconds', 'How long ago the next sweep was due, or 0.', overdue);
  }
}
