import type { SubscriberBacklog } from '../backlogs.js';
import { explainFailure } from './failure-codes.js';
import { counted, isOlder, problem, type Problem } from './problem.js';

const LATE_SECONDS = 900;

export const NO_SUBSCRIBER = problem('no_subscriber', {
  area: 'subscriber',
  subject: '',
  title: 'No subscriber is told of paid orders',
  detail: 'order.paid is sent to nobody. The shop learns of a payment only if it reads GET /v1/events.',
  advice: 'Unless it does, add it to subscribers in the config.',
  path: '/deliveries',
});

export function subscriberProblems(backlog: SubscriberBacklog, now: Date): Problem[] {
  const { subscriber: id, dead } = backlog;
  const problems = pendingProblems(backlog, now);
  if (dead === 0) return problems;
  const missed = problem('deliveries_dead', {
    area: 'subscriber',
    subject: id,
    title: `The subscriber ${id} has missed ${counted(dead, 'event', 'events')}`,
    detail: 'Every attempt is used up. If one is an order.paid, a customer has paid and got nothing.',
    advice: "Fix the subscriber's handler, then resend.",
    path: `/deliveries?subscriber=${id}&status=dead&dismissed=false`,
  });
  return [missed, ...problems];
}

function pendingProblems(backlog: SubscriberBacklog, now: Date): Problem[] {
  const { subscriber: id, pending, oldestAt, downSince, outageReason, refused, refusalReason } = backlog;
  const common = { area: 'subscriber', subject: id, path: `/deliveries?subscriber=${id}&status=pending` } as const;
  const waiting = counted(pending, 'event waits', 'events wait');
  // Only a delivery ends an outage. With none waiting, nothing is held up and nothing more is known.
  if (pending === 0) return [];
  if (downSince) {
    const { meaning, advice } = explainFailure(outageReason!);
    const detail = `${meaning} ${waiting}, and sending resumes by itself when it is back.`;
    const title = `The subscriber ${id} is down`;
    return [problem('subscriber_down', { ...common, title, detail, advice, since: downSince })];
  }
  if (refused > 0) {
    const { meaning, advice } = explainFailure(refusalReason!);
    const title = `The subscriber ${id} has refused ${counted(refused, 'event', 'events')}`;
    const detail = `${meaning} Each is tried again, ever less often, until its attempts are used up.`;
    return [problem('deliveries_refused', { ...common, title, detail, advice })];
  }
  if (!isOlder(oldestAt, LATE_SECONDS, now)) return [];
  return [
    problem('deliveries_late', {
      ...common,
      title: `Events for the subscriber ${id} are late`,
      detail: `${waiting}, the oldest for over 15 minutes.`,
      advice: 'Check that a worker runs with this subscriber in its config, and that the subscriber keeps up.',
      since: oldestAt,
    }),
  ];
}
