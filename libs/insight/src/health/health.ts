import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Settings } from '#config';
import { RecentWebhooks, SIGNATURE_FAILURES } from '#ingress';
import { clock, instant, type ViewOf } from '#kernel';
import { ProviderAccounts, RequestBudget } from '#providers';
import { SweepPlanner } from '#reconciliation';
import { FetchRuns, SettlementList } from '#settlement';
import { AccountTraffic } from '../account-traffic.js';
import { Backlogs } from '../backlogs.js';
import { judgeAccount, WEBHOOK_STATES } from './account-problems.js';
import { bookProblems, depositProblem } from './book-problems.js';
import { channelProblems } from './channel-problems.js';
import { jobProblems } from './job-problems.js';
import { problemSchema, SEVERITIES, statusOf, statusSchema, type Problem } from './problem.js';
import { NO_SUBSCRIBER, subscriberProblems } from './subscriber-problems.js';

export const accountHealthSchema = z.object({
  id: z.string(),
  status: statusSchema,
  webhooks: z.enum(WEBHOOK_STATES),
  problems: z.array(problemSchema),
});
type AccountHealthView = ViewOf<typeof accountHealthSchema>;

export const subscriberHealthSchema = z.object({
  id: z.string(),
  status: statusSchema,
  events: z.array(z.string()).describe('The types that it is sent.'),
  pending: z.int(),
  downSince: instant.nullable().describe('It has accepted no event since it went down at this time.'),
  problems: z.array(problemSchema),
});
export type SubscriberHealthView = ViewOf<typeof subscriberHealthSchema>;

export const channelHealthSchema = z.object({
  id: z.string(),
  status: statusSchema,
  pending: z.int(),
  lastSentAt: instant.nullable(),
  problems: z.array(problemSchema),
});
type ChannelHealthView = ViewOf<typeof channelHealthSchema>;

export const healthSchema = z.object({
  money: z
    .enum(['right', 'incomplete', 'unexplained'])
    .describe('unexplained: some money waits for a person. incomplete: the books may be missing something.'),
  status: statusSchema.describe('Of the gravest problem.'),
  problems: z.array(problemSchema).describe('Gravest first.'),
});
export type HealthView = ViewOf<typeof healthSchema>;

/** The one judgement of what is wrong now. It reads only shared state, so every process gives the same answer. */
@Injectable()
export class Health {
  constructor(
    private readonly settings: Settings,
    private readonly backlogs: Backlogs,
    private readonly traffic: AccountTraffic,
    private readonly recentWebhooks: RecentWebhooks,
    private readonly providers: ProviderAccounts,
    private readonly budget: RequestBudget,
    private readonly planner: SweepPlanner,
    private readonly fetches: FetchRuns,
    private readonly settlements: SettlementList,
  ) {}

  /** One query at a time, so that open consoles leave the pool to the shop. */
  async read(): Promise<HealthView> {
    const isHeard = this.settings.current.subscribers.some(({ events }) => events.includes('order.paid'));
    const problems: Problem[] = [
      ...(await this.accounts()).flatMap((account) => account.problems),
      ...(await this.subscribers()).flatMap((subscriber) => subscriber.problems),
      ...(isHeard ? [] : [NO_SUBSCRIBER]),
      ...(await this.channels()).flatMap((channel) => channel.problems),
      ...jobProblems(await this.backlogs.jobs(), clock.now()),
      ...bookProblems(await this.backlogs.cases(), await this.settlements.countOverdue()),
      ...(await this.backlogs.deposits()).map(depositProblem),
    ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const money = (['unexplained', 'incomplete'] as const).find((state) =>
      problems.some(({ books }) => books === state),
    );
    return { money: money ?? 'right', status: statusOf(problems), problems };
  }

  /** In the config's order. */
  async accounts(): Promise<AccountHealthView[]> {
    const ids = this.settings.current.accounts.map(({ id }) => id);
    const requests = await this.recentWebhooks.read();
    const webhooks = await this.traffic.webhooks(ids, SIGNATURE_FAILURES);
    const failures = await this.budget.failures();
    const backlogs = await this.backlogs.reconciliation(ids);
    const fetches = await this.fetches.list();
    const views: AccountHealthView[] = [];
    for (const [index, id] of ids.entries()) {
      const { repairedFrom, oldestDueAt } = backlogs.find(({ account }) => account === id)!;
      // A failure outlives the key, if that is taken out of the config.
      const api = this.providers.adapter(id)?.api && failures.find(({ account }) => account === id);
      const signals = {
        id,
        requests: requests.get(id) ?? [],
        lastGoodWebhookAt: webhooks[index]!.lastGoodWebhookAt,
        repairedFrom,
        api,
        oldestDueQueryAt: oldestDueAt,
        sweeps: await this.planner.progress(id),
        fetchFailure: fetches.find(({ account }) => account === id)?.failure ?? null,
      };
      const judged = judgeAccount(signals, clock.now());
      views.push({ id, status: statusOf(judged.problems), ...judged });
    }
    return views;
  }

  /** In the config's order. */
  async channels(): Promise<ChannelHealthView[]> {
    const ids = this.settings.current.notifications.map(({ id }) => id);
    return (ids.length > 0 ? await this.backlogs.channels(ids) : []).map((backlog) => {
      const { id, pending, lastSentAt } = backlog;
      const problems = channelProblems(backlog, clock.now());
      return { id, status: statusOf(problems), pending, lastSentAt, problems };
    });
  }

  /** Also those that have left the config, while events wait for them. */
  async subscribers(): Promise<SubscriberHealthView[]> {
    const { subscribers } = this.settings.current;
    return (await this.backlogs.subscribers(subscribers.map(({ id }) => id))).map((backlog) => {
      const { subscriber: id, pending, downSince } = backlog;
      const problems = subscriberProblems(backlog, clock.now());
      const events = subscribers.find((subscriber) => subscriber.id === id)?.events ?? [];
      return { id, status: statusOf(problems), events, pending, downSince, problems };
    });
  }
}
