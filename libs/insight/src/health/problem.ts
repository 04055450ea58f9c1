import { z } from 'zod';
import { instant, type ViewOf } from '#kernel';

/** Gravest first. `critical` means that paying customers may be waiting, and a `notice` needs nobody. */
export const SEVERITIES = ['critical', 'warning', 'notice'] as const;

/** Each problem's severity, and what it means for the books: they are `unexplained` in part, or may be `incomplete`. */
const PROBLEMS = {
  webhooks_refused: ['critical', 'incomplete'],
  webhooks_partly_refused: ['warning', 'incomplete'],
  webhooks_missing: ['warning', 'incomplete'],
  key_rejected: ['critical', 'incomplete'],
  provider_failing: ['warning', 'incomplete'],
  receipts_stuck: ['critical', 'incomplete'],
  receipts_retrying: ['warning', 'incomplete'],
  queries_late: ['warning', 'incomplete'],
  sweeps_failing: ['warning', 'incomplete'],
  sweeps_late: ['warning', 'incomplete'],
  fetch_failing: ['warning', 'incomplete'],
  imports_stalled: ['warning', 'incomplete'],
  payouts_overdue: ['warning', 'incomplete'],
  deposits_waiting: ['warning', 'incomplete'],
  money_unexplained: ['warning', 'unexplained'],
  money_unconfirmed: ['warning', 'incomplete'],
  event_conflict: ['critical', 'incomplete'],
  customers_waiting: ['warning', null],
  subscriber_down: ['critical', null],
  deliveries_dead: ['critical', null],
  deliveries_refused: ['warning', null],
  deliveries_late: ['warning', null],
  feed_stalled: ['warning', null],
  channel_failing: ['warning', null],
  channel_late: ['warning', null],
  no_subscriber: ['notice', null],
} as const;
export type ProblemCode = keyof typeof PROBLEMS;

export const problemSchema = z.object({
  code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
  area: z.enum(['account', 'subscriber', 'channel', 'job', 'books']),
  subject: z
    .string()
    .describe('Such as an account or a kind of case. With code, it names the problem for as long as it lasts.'),
  severity: z.enum(SEVERITIES),
  books: z.enum(['unexplained', 'incomplete']).nullable().describe('What it means for the books, if anything.'),
  title: z.string(),
  detail: z.string().describe('Why, and what follows from it.'),
  advice: z.string(),
  since: instant.nullable(),
  path: z.string().describe("The console's page for it."),
});
export type Problem = ViewOf<typeof problemSchema>;

type Description = Pick<Problem, 'area' | 'subject' | 'title' | 'detail' | 'advice' | 'path'> &
  Partial<Pick<Problem, 'since'>>;

export function problem(code: ProblemCode, description: Description): Problem {
  const [severity, books] = PROBLEMS[code];
  return { code, severity, books, ...description, since: description.since ?? null };
}

export const statusSchema = z.enum(['ok', 'warning', 'critical']);

export function statusOf(problems: readonly Problem[]): z.infer<typeof statusSchema> {
  return (
    (['critical', 'warning'] as const).find((grave) => problems.some(({ severity }) => severity === grave)) ?? 'ok'
  );
}

export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function isOlder(time: Date | null | undefined, seconds: number, now: Date): boolean {
  return time != null && now.getTime() - time.getTime() > seconds * 1000;
}
