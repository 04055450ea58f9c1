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

interface Total {
  readonly minor: bigint;
  readonly at: Date;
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
const NONE: readonly never[] = [];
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
  const first = collected && known.find(({ fact }) => 'state' in fact && fact.state === 'captured')!;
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

interface Collected extends Pick<Capture, 'surchargeMinor' | 'totals'> {
  readonly currency: string;
  readonly mixedCurrencies: boolean;
  /** Set when every capture has since failed. */
  readonly failedAt?: Date;
}

/** The greatest running total, or the sum of the distinct captures. */
function collect(sightings: readonly PaymentFact[], captures: readonly CaptureFact[]): Collected | undefined {
  let currency: string | undefined;
  let mixedCurrencies = false;
  for (const fact of captures.length > 0 ? [...sightings, ...captures] : sightings) {
    if (!isMoney(fact)) continue;
    mixedCurrencies ||= currency !== undefined && currency !== fact.amount.currency;
    if (currency === undefined || fact.amount.currency < currency) currency = fact.amount.currency;
  }
  if (currency === undefined) return undefined;

  const running = sightings.filter((fact) => isMoney(fact, currency));
  const surchargeMinor = running.reduce((most, fact) => maxMinor(most, fact.surchargeMinor ?? 0n), 0n);
  const totals = running.map(({ amount, occurredAt }) => ({ minor: amount.minor - surchargeMinor, at: occurredAt }));
  const failedAt = captures.length > 0 ? addCaptures(totals, captures, currency, surchargeMinor) : undefined;
  return {
    currency,
    surchargeMinor,
    totals: totals.length > 1 ? distinctTotals(totals) : totals,
    mixedCurrencies,
    failedAt,
  };
}

function isMoney({ state, amount }: PaymentFact | CaptureFact, currency = amount.currency): boolean {
  return state === 'captured' && amount.minor > 0n && amount.currency === currency;
}

/** Adds their running sums to the totals. If all that was collected has failed, returns when. */
function addCaptures(
  totals: Total[],
  captures: readonly CaptureFact[],
  currency: string,
  surchargeMinor: bigint,
): Date | undefined {
  const failures = captures.filter(({ state }) => state === 'failed');
  const parts = bestOfEach(
    captures.filter((fact) => isMoney(fact, currency)),
    (fact) => fact.captureId,
    byAmount,
  );
  const standing = parts.filter((part) => !failures.some(({ captureId }) => captureId === part.captureId));
  const allFailed = totals.length === 0 && standing.length === 0;
  let sum = -surchargeMinor;
  for (const part of (allFailed ? parts : standing).toSorted(byTime)) {
    totals.push({ minor: (sum += part.amount.minor), at: part.occurredAt });
  }
  return allFailed ? best(failures, byTime)!.occurredAt : undefined;
}

function distinctTotals(totals: readonly Total[]): Total[] {
  return totals
    .toSorted((a, b) => compare(a.minor, b.minor) || a.at.getTime() - b.at.getTime())
    .filter(({ minor }, index, sorted) => minor !== sorted[index - 1]?.minor);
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

type Ranking<T> = (a: T, b: T) => number;

function best<T>(items: readonly T[], ranking: Ranking<T>): T | undefined {
  let top = items[0];
  for (const item of items) if (item !== top && ranking(item, top!) > 0) top = item;
  return top;
}

function bestOfEach<T>(items: readonly T[] | undefined, keyOf: (item: T) => string, ranking: Ranking<T>): readonly T[] {
  return items ? [...groupBy(items, keyOf).values()].map((group) => best(group, ranking)!) : NONE;
}

function byAmount(a: { amount: Money }, b: { amount: Money }): number {
  return compare(a.amount.minor, b.amount.minor) || compare(a.amount.currency, b.amount.currency);
}

function byTime(a: { occurredAt: Date; amount: Money }, b: { occurredAt: Date; amount: Money }): number {
  return a.occurredAt.getTime() - b.occurredAt.getTime() || byAmount(a, b);
}

function byRank<T extends { state: string; amount: Money }>(states: readonly string[]): Ranking<T> {
  return (a, b) => states.indexOf(a.state) - states.indexOf(b.state) || byAmount(a, b);
}

function byDisputeRank(a: DisputeFact, b: DisputeFact): number {
  return (a.round ?? 0) - (b.round ?? 0) || byRank(DISPUTE_STATES)(a, b);
}

/** One route may report a movement's fee where another leaves it out. */
function byDetail(a: DisputeFundsFact, b: DisputeFundsFact): number {
  const feeSize = ({ fee }: DisputeFundsFact): bigint => (fee ? maxMinor(fee.minor, -fee.minor) : 0n);
  return byAmount(a, b) || compare(feeSize(a), feeSize(b));
}
