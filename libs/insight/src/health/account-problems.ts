import type { RecentRequest } from '#ingress';
import { DAY_SECONDS } from '#kernel';
import type { ProviderFailure } from '#providers';
import { explainFailure } from './failure-codes.js';
import { isOlder, problem, type Problem, type ProblemCode } from './problem.js';

export const WEBHOOK_STATES = ['receiving', 'quiet', 'none_yet', 'partly_refused', 'refused'] as const;
type WebhookState = (typeof WEBHOOK_STATES)[number];

/** Anyone can send a request, so fewer than this in a row prove nothing. A provider's retries soon reach it. */
const REFUSALS_IN_A_ROW = 3;
/** Refusals that keep coming back between good webhooks, as when one instance has an old secret. */
const MIXED = { refusals: 5, runs: 3, withinSeconds: 3600 };
/** Providers' brief outages and rate limits are routine. */
const BRIEF_FAILURE_SECONDS = 300;
const QUERIES_LATE_SECONDS = 900;
const SWEEPS_LATE_SECONDS = 3600;

export interface AccountSignals {
  readonly id: string;
  /** Newest first. */
  readonly requests: readonly RecentRequest[];
  readonly lastGoodWebhookAt: Date | null;
  /** The start of the last day's latest scheduled sweep that had to book something. */
  readonly repairedFrom: Date | null;
  readonly api?: { readonly failure: ProviderFailure['kind']; readonly failingSince: Date };
  readonly oldestDueQueryAt: Date | null;
  readonly sweeps?: { readonly nextDueAt: Date; readonly failureReason: string | null; readonly running: boolean };
  readonly fetchFailure: string | null;
}

interface Webhooks {
  readonly state: WebhookState;
  readonly refusals: readonly RecentRequest[];
}

const isGood = ({ outcome }: RecentRequest): boolean => outcome === 'stored' || outcome === 'duplicate';

export function judgeAccount(account: AccountSignals, now: Date): { webhooks: WebhookState; problems: Problem[] } {
  const webhooks = judgeWebhooks(account, now);
  return { webhooks: webhooks.state, problems: [...webhookProblems(account, webhooks), ...apiProblems(account, now)] };
}

function judgeWebhooks({ requests, lastGoodWebhookAt }: AccountSignals, now: Date): Webhooks {
  const within = (seconds: number): RecentRequest[] =>
    requests.filter(({ atMs }) => !isOlder(new Date(atMs), seconds, now));
  const inARow = requests.some(isGood) ? requests.slice(0, requests.findIndex(isGood)) : requests;
  if (inARow.length >= REFUSALS_IN_A_ROW && within(DAY_SECONDS).length > 0)
    return { state: 'refused', refusals: inARow };
  const lately = within(MIXED.withinSeconds);
  const refusals = lately.filter((request) => !isGood(request));
  const runs = lately.filter((request, index) => !isGood(request) && (index === 0 || isGood(lately[index - 1]!)));
  if (refusals.length >= MIXED.refusals && runs.length >= MIXED.runs) return { state: 'partly_refused', refusals };
  if (!lastGoodWebhookAt) return { state: 'none_yet', refusals: [] };
  return { state: isOlder(lastGoodWebhookAt, DAY_SECONDS, now) ? 'quiet' : 'receiving', refusals: [] };
}

function* webhookProblems(account: AccountSignals, { state, refusals }: Webhooks): Generator<Problem> {
  const { id, requests, lastGoodWebhookAt, repairedFrom } = account;
  const common = { area: 'account', subject: id, path: '/accounts' } as const;
  if (refusals.length > 0) {
    const { meaning, advice } = explainFailure(commonestOutcome(refusals));
    const oldest = new Date(refusals.at(-1)!.atMs);
    yield state === 'refused'
      ? problem('webhooks_refused', {
          ...common,
          title: `Every webhook for ${id} is refused`,
          detail: `The last ${refusals.length} requests were all refused. ${meaning}`,
          advice,
          // Only the latest are kept, so a long run began before the oldest of them.
          since: refusals.length === requests.length ? (lastGoodWebhookAt ?? oldest) : oldest,
        })
      : problem('webhooks_partly_refused', {
          ...common,
          title: `Some webhooks for ${id} are refused`,
          detail: `${refusals.length} of the last ${requests.length} requests were refused. ${meaning}`,
          advice: `Check that every instance has the same config, and that no second endpoint uses this URL. ${advice}`,
          since: oldest,
        });
  } else if (repairedFrom && (!lastGoodWebhookAt || lastGoodWebhookAt < repairedFrom)) {
    yield problem('webhooks_missing', {
      ...common,
      title: `Webhooks for ${id} are not arriving`,
      detail: 'A sweep had to book money, and no webhook has come since. Payments are credited late.',
      advice: "Check in the provider's dashboard that the endpoint is enabled, and that its URL is right.",
      since: lastGoodWebhookAt,
    });
  }
}

/** So that a stranger's request does not hide why the provider's are refused. */
function commonestOutcome(refusals: readonly RecentRequest[]): string {
  const count = ({ outcome }: RecentRequest): number => refusals.filter((other) => other.outcome === outcome).length;
  return refusals.toSorted((a, b) => count(b) - count(a))[0]!.outcome;
}

function* apiProblems(account: AccountSignals, now: Date): Generator<Problem> {
  const { id, api, sweeps, fetchFailure, oldestDueQueryAt } = account;
  const common = { area: 'account', subject: id, path: '/accounts' } as const;
  const sweepsPath = `/sweeps?account=${id}`;
  const failing = (
    code: ProblemCode,
    title: string,
    failure: string,
    since: Date | null,
    path: string = common.path,
  ): Problem => {
    const { meaning, advice } = explainFailure(failure);
    return problem(code, { ...common, title, detail: meaning, advice, since, path });
  };
  // Whatever else fails or is late follows from these.
  if (api?.failure === 'key_rejected') {
    yield failing('key_rejected', `The provider rejects the API key of ${id}`, api.failure, api.failingSince);
    return;
  }
  if (api && (api.failure === 'forbidden' || isOlder(api.failingSince, BRIEF_FAILURE_SECONDS, now))) {
    yield failing('provider_failing', `Requests to the provider of ${id} are failing`, api.failure, api.failingSince);
    return;
  }

  if (sweeps?.failureReason && !isPassing(sweeps.failureReason)) {
    yield failing('sweeps_failing', `Sweeps of ${id} are failing`, sweeps.failureReason, null, sweepsPath);
  } else if (sweeps && isOlder(sweeps.nextDueAt, SWEEPS_LATE_SECONDS, now)) {
    yield problem('sweeps_late', {
      ...common,
      title: `Sweeps of ${id} are behind`,
      detail: 'A payment, refund or dispute whose webhook was lost stays unbooked until they catch up.',
      advice: sweeps.running
        ? 'One is under way. Check that its count rises.'
        : 'Check that a worker runs, and that nobody has stopped the last sweep.',
      since: sweeps.nextDueAt,
      path: sweepsPath,
    });
  }
  if (fetchFailure && fetchFailure !== 'rate_limited') {
    yield failing('fetch_failing', `Fees and payouts of ${id} cannot be fetched`, fetchFailure, null);
  }
  if (isOlder(oldestDueQueryAt, QUERIES_LATE_SECONDS, now)) {
    yield problem('queries_late', {
      ...common,
      title: `Status queries for ${id} are behind`,
      detail: 'An order that only a query can confirm stays unpaid until they catch up.',
      advice:
        "Check that a worker runs. If one does, raise the account's requestsPerSecond within the provider's limit.",
      since: oldestDueQueryAt,
    });
  }
}

/** If one of these lasts, the provider is found failing. */
function isPassing(failure: string): boolean {
  return failure === 'outage' || failure === 'rate_limited';
}
