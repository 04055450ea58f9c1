import { describeMoney, SubjectType, sumMinor } from '#kernel';
import type { NewCase } from '#review';
import type { StoredLine } from './bank-rows.js';
import { openShare, type Payout } from './match-rules.js';

export const LINE_SUBJECT = new SubjectType('bank-line', ['id']);
export const STATEMENTS_SUBJECT = new SubjectType('bank-statements', ['bankAccount']);
export const PAYOUTS_SUBJECT = new SubjectType('bank-payouts', ['which']);
export const ALL_PAYOUTS = PAYOUTS_SUBJECT.of({ which: 'all' });

function describePayout({ reference, currency, netMinor }: Payout): string {
  return `payout ${reference} of ${describeMoney({ currency, minor: netMinor })}`;
}

/** A line names payouts that it does not fit. */
export function differenceCase(line: StoredLine, payouts: readonly Payout[]): NewCase {
  const { id, bankAccount, currency, minor, date } = line;
  const shares = payouts.filter((payout) => payout.currency === currency).map((payout) => openShare(payout, minor));
  const expectedMinor = sumMinor(shares.map((share) => share.minor));
  const again = shares.length > 0 && shares.every(({ payout }) => payout.bankedMinor === minor);
  const named = payouts.slice(0, 5).map(describePayout).join(' and ');
  return {
    subject: LINE_SUBJECT.of(line),
    kind: 'bank_difference',
    summary: `The line of ${describeMoney(line)} on ${date} at bank account ${bankAccount} names ${named}, ${again ? 'which another line has already brought in' : 'which it does not fit'}.`,
    // With several, it is no one account's to see.
    account: new Set(payouts.map(({ account }) => account)).size === 1 ? payouts[0]!.account : undefined,
    amount: { currency, minor: minor - expectedMinor },
    evidence: {
      reason: again ? 'banked_twice' : 'line_differs',
      bankAccount,
      line: id,
      payouts: payouts.map(({ account, reference }) => ({ account, reference })),
    },
  };
}

/** A line is booked for orders, and a payout that it may be has become known since. */
export function latePayoutCase(line: StoredLine, orders: readonly string[], payout: Payout): NewCase {
  const { id, bankAccount, currency, minor, date } = line;
  const { account, reference } = payout;
  return {
    subject: ALL_PAYOUTS,
    kind: 'bank_difference',
    cause: `${payout.id} line ${id}`,
    summary: `Bank line ${id}, ${describeMoney(line)} on ${date}, was booked for order ${orders.join(', ')}, but may be ${describePayout(payout)}. If it is, unmatch the line, which reverses what it did for the order, and match it with the payout. If not, dismiss this.`,
    amount: { currency, minor },
    evidence: { reason: 'payout_paid_order', bankAccount, line: id, orders, payouts: [{ account, reference }] },
  };
}

/** What the bank shows of a payout is not what its provider says. `contested`: a line that may be it paid an order. */
export function payoutCase(payout: Payout, contested: boolean): NewCase {
  const { id, account, reference, currency, failed, netMinor, bankedMinor } = payout;
  const banked = describeMoney({ currency, minor: bankedMinor });
  const absent = contested ? 'show only a line that was booked for an order' : 'do not show it';
  return {
    subject: ALL_PAYOUTS,
    kind: 'bank_difference',
    cause: `${id} ${failed ? 'failed' : 'overdue'}`,
    summary: failed
      ? `The provider says that ${describePayout(payout)} failed, but the bank has ${banked} of it and no line yet shows it going back.`
      : `The provider says that ${describePayout(payout)} was due on ${payout.dueOn}, but later statements ${bankedMinor === 0n ? absent : `show only ${banked} of it`}.`,
    account,
    amount: { currency, minor: failed ? bankedMinor : netMinor - bankedMinor },
    evidence: { reason: failed ? 'failed_payout_banked' : 'payout_overdue', payouts: [{ account, reference }] },
  };
}
