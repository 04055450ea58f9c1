import type { JobBacklog } from '../backlogs.js';
import { explainFailure } from './failure-codes.js';
import { counted, isOlder, problem, type Problem } from './problem.js';

/** A worker takes a receipt within a second, and a dead worker's within a lease. */
const STUCK_SECONDS = 60;
const FEED_STALLED_SECONDS = 300;

export function* jobProblems(jobs: JobBacklog, now: Date): Generator<Problem> {
  const { oldestDueReceiptAt, retrying, retryReason, stalledImports, feedHeldSince } = jobs;
  if (isOlder(oldestDueReceiptAt, STUCK_SECONDS, now)) {
    yield problem('receipts_stuck', {
      area: 'job',
      subject: 'receipts',
      title: 'Stored webhooks are not being applied',
      detail: 'Nothing is lost, but customers may have paid for orders that do not show it yet.',
      advice:
        'Check that a process with the role worker or all runs, and find "job failing" in its log. If the queue is shrinking, wait or add a worker.',
      since: oldestDueReceiptAt,
      path: '/receipts?status=queued',
    });
  }
  if (retrying > 0) {
    const { meaning, advice } = explainFailure(retryReason!);
    yield problem('receipts_retrying', {
      area: 'job',
      subject: 'receipts',
      title: `${counted(retrying, 'webhook', 'webhooks')} could not be applied yet`,
      detail: `${meaning} Each is tried again, and then gets a case.`,
      advice,
      path: '/receipts?status=retry_pending',
    });
  }
  if (stalledImports > 0) {
    yield problem('imports_stalled', {
      area: 'job',
      subject: 'imports',
      title: `${counted(stalledImports, 'import has', 'imports have')} stalled`,
      detail: 'Matching or undoing failed part-way, and is being tried again.',
      advice: "Find the cause in the worker's log.",
      path: '/imports',
    });
  }
  if (isOlder(feedHeldSince, FEED_STALLED_SECONDS, now)) {
    yield problem('feed_stalled', {
      area: 'job',
      subject: 'feed',
      title: 'The event feed is held back',
      detail:
        'GET /v1/events shows nothing past the oldest open transaction in the database. Subscribers are not affected.',
      advice: 'Let a large import finish, or end the forgotten database session.',
      since: feedHeldSince,
      path: '/deliveries',
    });
  }
}
