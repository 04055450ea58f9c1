import type { OverpaymentPolicy, UnderpaymentPolicy } from '#config';
import { formatMinor, type Money, type OrderStatus, type PaymentState } from '#kernel';
import type { ReferenceKind } from './facts.js';

/** What the shop registered. It never changes. */
export interface OrderTerms {
  readonly reference: string;
  readonly account: string;
  readonly amount: Money;
  readonly providerReference?: string;
  readonly referenceKind?: ReferenceKind;
  readonly expiresAt?: Date;
  readonly underpayment: UnderpaymentPolicy;
  readonly overpayment: OverpaymentPolicy;
  readonly fulfilled: boolean;
  readonly metadata?: string;
  readonly arrival: number;
  readonly createdAt: Date;
}

/** What the facts add up to. */
export interface OrderState {
  readonly status: OrderStatus;
  readonly paidMinor: bigint;
  readonly refundedMinor: bigint;
  readonly disputedMinor: bigint;
  /** The time limit in force, which a further attempt can move. */
  readonly expiresAt?: Date;
  readonly fulfilmentRequested: boolean;
  /** JSON of `PaymentView[]`. */
  readonly payments: string;
  /** 0 until the order is first stored. */
  readonly version: number;
}

export interface Order {
  readonly terms: OrderTerms;
  readonly state: OrderState;
}

export interface PaymentView {
  readonly account: string;
  readonly id: string;
  readonly status: PaymentState;
  /** Captured, or else attempted. */
  readonly amount: string;
  readonly currency: string;
  readonly surcharge?: string;
  readonly suspense?: string;
  readonly reason?: string;
  readonly refunds: readonly MovementView[];
  readonly disputes: readonly MovementView[];
}

export interface MovementView {
  readonly id: string;
  readonly status: string;
  readonly amount: string;
  readonly currency: string;
}

export const NEW_ORDER: OrderState = {
  status: 'pending',
  paidMinor: 0n,
  refundedMinor: 0n,
  disputedMinor: 0n,
  fulfilmentRequested: false,
  payments: '[]',
  version: 0,
};

export function isAwaitingPayment({ status }: OrderState): boolean {
  return status === 'pending' || status === 'authorized' || status === 'partially_paid';
}

export function paymentsOf({ payments }: OrderState): PaymentView[] {
  return payments === NEW_ORDER.payments ? [] : (JSON.parse(payments) as PaymentView[]);
}

/** The order as the API and its events show it. */
export function orderJson({ terms, state }: Order): string {
  const { minor, currency } = terms.amount;
  const scalars = JSON.stringify({
    reference: terms.reference,
    account: terms.account,
    amount: formatMinor(minor, currency),
    currency,
    status: state.status,
    paid: formatMinor(state.paidMinor, currency),
    refunded: formatMinor(state.refundedMinor, currency),
    disputed: formatMinor(state.disputedMinor, currency),
    version: state.version,
    providerReference: terms.providerReference ?? null,
    expiresAt: state.expiresAt?.toISOString() ?? null,
    underpayment: terms.underpayment,
    overpayment: terms.overpayment,
    fulfilled: terms.fulfilled,
    createdAt: terms.createdAt.toISOString(),
  });
  return `${scalars.slice(0, -1)},"metadata":${terms.metadata ?? '{}'},"payments":${state.payments}}`;
}
