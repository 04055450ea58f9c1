import type { CaseKind } from '#review';
import { DAYS_LATE } from '#settlement';
import type { CaseBacklog, DepositBacklog } from '../backlogs.js';
import { counted, problem, type Problem, type ProblemCode } from './problem.js';

type Wording = readonly [code: ProblemCode, one: string, many: string, detail: string];

function inSuspense(one: string, many: string): Wording {
  return ['money_unexplained', one, many, 'The money is booked to suspense until a person decides.'];
}

const CASES: Readonly<Partial<Record<CaseKind, Wording>>> = {
  amount_mismatch: inSuspense('payment is for the wrong amount', 'payments are for the wrong amount'),
  currency_mismatch: inSuspense('payment is in the wrong currency', 'payments are in the wrong currency'),
  account_mismatch: inSuspense('payment came through another account', 'payments came through another account'),
  reference_mismatch: inSuspense('payment may be for another order', 'payments may be for another order'),
  second_payment: inSuspense(
    'payment is for an order that was already paid',
    'payments are for orders that were already paid',
  ),
  overpayment: inSuspense('payment is more than was due', 'payments are more than was due'),
  late_payment: inSuspense('payment came too late for its order', 'payments came too late for their orders'),
  unknown_order: inSuspense('payment has no order', 'payments have no order'),
  returned_twice: [
    'money_unexplained',
    'payment was returned twice',
    'payments were returned twice',
    'The customer has had more back than they paid.',
  ],
  settlement_difference: [
    'money_unexplained',
    "difference from a provider's records is open",
    "differences from providers' records are open",
    'A settlement line or a payout does not agree with the books.',
  ],
  bank_difference: [
    'money_unexplained',
    "difference from the bank's records is open",
    "differences from the bank's records are open",
    'A bank statement does not agree with the books.',
  ],
  processing_failed: [
    'money_unconfirmed',
    'message from a provider could not be applied',
    'messages from providers could not be applied',
    'Nothing was booked for a webhook or an answer that may be about money.',
  ],
  environment_mismatch: [
    'money_unconfirmed',
    'event is meant for another environment or merchant',
    'events are meant for another environment or merchant',
    'Nothing was booked. An endpoint or the config may be wrong.',
  ],
  unresolved_order: [
    'money_unconfirmed',
    'check with a provider has no answer',
    'checks with providers have no answer',
    'The provider could not say how an order, a refund or some days ended.',
  ],
  conflicting_results: [
    'money_unconfirmed',
    'payment is reported as both captured and cancelled',
    'payments are reported as both captured and cancelled',
    'The books count the money as received.',
  ],
  payload_conflict: [
    'event_conflict',
    'event came again and said something else',
    'events came again and said something else',
    'Only the first copy was applied. Someone else may hold the webhook secret.',
  ],
  payment_reversed: [
    'customers_waiting',
    'payment was taken back after its order was paid',
    'payments were taken back after their orders were paid',
    'The books show it, but the shop may have fulfilled the order.',
  ],
  refund_failed: ['customers_waiting', 'refund failed', 'refunds failed', 'The customer is still owed.'],
};

export function bookProblems(cases: readonly CaseBacklog[], overduePayouts: number): Problem[] {
  // A dead delivery is its subscriber's problem.
  const problems = cases.filter(({ kind, open }) => open > 0 && kind !== 'delivery_failed').map(caseProblem);
  if (overduePayouts === 0) return problems;
  const overdue = problem('payouts_overdue', {
    area: 'books',
    subject: 'payouts',
    title: `${counted(overduePayouts, 'payout is', 'payouts are')} overdue`,
    detail: `No bank statement shows the money, more than ${DAYS_LATE} days after it was due.`,
    advice: 'Import the latest statement. If the money is not on it, ask the provider.',
    path: '/payouts?overdue=true',
  });
  return [...problems, overdue];
}

const DEPOSITS = {
  unmatched: [
    'bank deposit matches nothing',
    'bank deposits match nothing',
    'Match each, link it to an order, or set it aside.',
  ],
  suggested: ['suggested match waits', 'suggested matches wait', 'Confirm each, or match its bank line by hand.'],
} as const;

export function depositProblem({ status, count }: DepositBacklog): Problem {
  const [one, many, advice] = DEPOSITS[status];
  return problem('deposits_waiting', {
    area: 'books',
    subject: status,
    title: counted(count, one, many),
    detail: 'The bank shows money that the books do not. It may be a payout, or the payment of an order.',
    advice,
    path: `/bank?status=${status}`,
  });
}

function caseProblem({ kind, open, oldestAt }: CaseBacklog): Problem {
  const name = kind.replaceAll('_', ' ');
  const [code, one, many, detail]: Wording = CASES[kind] ?? [
    'money_unexplained',
    `${name} case is open`,
    `${name} cases are open`,
    'The rules could not decide.',
  ];
  return problem(code, {
    area: 'books',
    subject: kind,
    title: counted(open, one, many),
    detail,
    advice: 'Each case says what to do.',
    since: oldestAt,
    path: `/cases?kind=${kind}`,
  });
}
