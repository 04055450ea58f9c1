import {
  compare,
  DISPUTE_STATES,
  groupBy,
  maxMinor,
  PAYMENT_STATES,
  REFUND_STATES,
  type CaptureFact,
  type DisputeFact,
  type DisputeFundsFact,
  type Money,
  type PaymentFact,
  type PaymentState,
  type RefundFact,
} from '#kernel';
import type { DecisionFact, KnownFact, RevocationFact, StoredFact } from '../facts.js';
import { collect, isMoney, type Total } from './collected.js';
import { best, bestOfEach, byAmount, byRank, NONE } from './ranking.js';

/** Everything known of one payment. Of each object's states the highest rank wins, whenever it arrived. */
export interface Payment {
  readonly account: string;
  readonly id: string;
  readonly state: PaymentState;
  /** Captured, less any surcharge; or else attempted. */
  readonly amount: Money;
  readonly reason?: string;
  /** Absent until money is known to have been collected. It stays after a reversal. */
  readonly capture?: Capture;
  readonly reversedAt?: Date;
  /** Both captured and cancelled, or captured in two currencies, and the provider has not confirmed the capture. */
  readonly conflicting: boolean;
  /** Asking the provider has brought no answer. */
  readonly exhausted: boolean;
  readonly refunds: readonly Refund[];
  readonly disputes: readonly DisputeFact[];
  readonly disputeFunds: readonly DisputeFundsFact[];
  /** Those that stand. */
  readonly decisions: readonly KnownFact<DecisionFact>[];
  /** A person accepted it as paying an order, and took that back. */
  readonly acceptanceRevoked: boolean;
  readonly orderReferences: readonly string[];
  readonly checkouts: readonly string[];
}

export interface Capture {
  readonly surchargeMinor: bigint;
  /** Each running total, less the surcharge, lowest first. */
  readonly totals: readonly Total[];
  /** Of the first capture that we heard of. */
  readonly arrival: number;
  readonly recordedAt: Date;
}

export interface Refund {
  readonly id: string;
  readonly state: RefundFact['state'];
  readonly amount: Money;
  /** Also set when it failed afterwards. */
  readonly succeededAt?: Date;
  readonly changedAt: Date;
  /** Of the news of its present state. */
  readonly arrival: number;
}

export interface Links {
  readonly orderReferences: readonly string[];
  readonly checkouts: readonly string[];
}

type FactOf<Kind extends StoredFact['kind']> = Extract<StoredFact, { kind: Kind }>;

type Decided = Pick<Payment, 'decisions' | 'acceptanceRevoked'>;

const RELEASE_SLACK_MS = 60_000;
const UNDECIDED: Decided = { decisions: NONE, acceptanceRevoked: false };
const byPaymentRank = byRank<PaymentFact>(PAYMENT_STATES);

/** Undefined if the facts, all about one subject, show no payment. */
export function foldPayment(
  account: string,
  id: string,
  known: readonly KnownFact[],
  links: Links,
): Payment | undefined {
  const ofKind = byKind(known);
  const { payment: sightings = NONE, capture: captures = NONE, inquiry: inquiries = NONE } = ofKind;
  const refunds = ofKind.refund ? foldRefunds(entriesOfKind(known, 'refund')) : NONE;
  const disputes = bestOfEach(ofKind.dispute, (fact) => fact.disputeId, byDisputeRank);
  const disputeFunds = bestOfEach(ofKind.dispute_funds, (fact) => `${fact.state} ${fact.movementId}`, byDetail);
  const highest = best(sightings, byPaymentRank);
  const attempted = (highest ?? captures.at(0) ?? refunds.at(0) ?? disputes.at(0) ?? disputeFunds.at(0))?.amount;
  if (!attempted) return undefined;

  const collected = collect(sightings, captures);
  const reversedAt = collected && (highest?.state === 'reversed' ? highest.occurredAt : collected.failedAt);
  const first =
    collected && known.find(({ fact }) => (fact.kind === 'payment' || fact.kind === 'capture') && isMoney(fact))!;
  const cancelled = hasState(sightings, 'cancelled') && !hasState(inquiries, 'confirmed');
  const { decisions, acceptanceRevoked } = ofKind.decision ? foldDecisions(known, ofKind.revocation) : UNDECIDED;
  return {
    account,
    id,
    state: collected ? (reversedAt ? 'reversed' : 'captured') : attemptState(highest, captures),
    amount: collected ? { minor: collected.totals.at(-1)!.minor, currency: collected.currency } : attempted,
    reason: collected ? undefined : highest?.reason,
    capture: first && {
      surchargeMinor: collected.surchargeMinor,
      totals: collected.totals,
      arrival: first.arrival,
      recordedAt: first.recordedAt,
    },
    reversedAt,
    conflicting: collected !== undefined && !reversedAt && (cancelled || collected.mixedCurrencies),
    exhausted: hasState(inquiries, 'exhausted'),
    refunds,
    disputes,
    disputeFunds,
    decisions,
    acceptanceRevoked,
    orderReferences: links.orderReferences,
    checkouts: links.checkouts,
  };
}

function byKind(known: readonly KnownFact[]): { [Kind in StoredFact['kind']]?: FactOf<Kind>[] } {
  const kinds: Record<string, StoredFact[] | undefined> = {};
  for (const { fact } of known) {
    const others = kinds[fact.kind];
    if (others) others.push(fact);
    else kinds[fact.kind] = [fact];
  }
  return kinds;
}

function entriesOfKind<Kind extends StoredFact['kind']>(
  known: readonly KnownFact[],
  kind: Kind,
): KnownFact<FactOf<Kind>>[] {
  return known.filter((entry): entry is KnownFact<FactOf<Kind>> => entry.fact.kind === kind);
}

function hasState<State>(facts: readonly { state: State }[], state: NoInfer<State>): boolean {
  return facts.some((fact) => fact.state === state);
}

function foldDecisions(known: readonly KnownFact[], revocations: readonly RevocationFact[] = NONE): Decided {
  const revoked = revocations.map(({ decisionId }) => decisionId);
  const decisions = entriesOfKind(known, 'decision');
  return {
    decisions: decisions.filter(({ fact }) => !revoked.includes(fact.decisionId)),
    acceptanceRevoked: decisions.some(({ fact }) => fact.salesMinor !== undefined && revoked.includes(fact.decisionId)),
  };
}

function attemptState(highest: PaymentFact | undefined, failedCaptures: readonly CaptureFact[]): PaymentState {
  if (!highest) return failedCaptures.length > 0 ? 'failed' : 'pending';
  return highest.state === 'reversed' ? 'failed' : highest.state;
}

function foldRefunds(known: readonly KnownFact<RefundFact>[]): Refund[] {
  const all = [...groupBy(known, ({ fact }) => fact.refundId)].map(([id, own]): Refund => {
    const sightings = own.map(({ fact }) => fact);
    const highest = best(sightings, byRank(REFUND_STATES))!;
    const success = best(
      sightings.filter(({ state }) => state === 'succeeded'),
      byAmount,
    );
    return {
      id,
      state: success && highest.state === 'cancelled' ? 'failed' : highest.state,
      amount: (success ?? highest).amount,
      succeededAt: success?.occurredAt,
      changedAt: highest.occurredAt,
      arrival: own[sightings.indexOf(highest)]!.arrival,
    };
  });
  const refunds = all.filter(({ state }) => state !== 'released');
  for (const release of all.filter(({ state }) => state === 'released')) {
    const lookalikes = refunds.filter(
      ({ amount, changedAt }) =>
        amount.minor === release.amount.minor && changedAt.getTime() <= release.changedAt.getTime() + RELEASE_SLACK_MS,
    );
    const earliest = best(lookalikes, (a, b) => b.changedAt.getTime() - a.changedAt.getTime() || compare(b.id, a.id));
    if (earliest) refunds.splice(refunds.indexOf(earliest), 1);
  }
  return refunds;
}

function byDisputeRank(a: DisputeFact, b: DisputeFact): number {
  return (a.round ?? 0) - (b.round ?? 0) || byRank(DISPUTE_STATES)(a, b);
}

/** One route may report a movement's fee where another leaves it out. */
function byDetail(a: DisputeFundsFact, b: DisputeFundsFact): number {
  const feeSize = ({ fee }: DisputeFundsFact): bigint => (fee ? maxMinor(fee.minor, -fee.minor) : 0n);
  return byAmount(a, b) || compare(feeSize(a), feeSize(b));
}
