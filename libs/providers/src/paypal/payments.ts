import type { AccountConfig } from '#config';
import { isReference, type CheckoutFact, type PaymentFact, type PaymentState } from '#kernel';
import type { Reading } from '../adapter.js';
import {
  statedTime,
  list,
  nonNegative,
  optionalFields,
  optionalReference,
  reference,
  type Fields,
} from '../support/fields.js';
import { statusReader } from '../support/states.js';
import { fromPaypalAmount } from './values.js';

// A payment is one capture, and a checkout is one PayPal order. An authorisation is an attempt under its own id.

const captureState = statusReader({
  PENDING: 'pending',
  DECLINED: 'failed',
  FAILED: 'failed',
  COMPLETED: 'captured',
  PARTIALLY_REFUNDED: 'captured',
  REFUNDED: 'captured',
});

const authorizationState = statusReader({
  PENDING: 'pending',
  DENIED: 'failed',
  CREATED: 'authorized',
  VOIDED: 'cancelled',
});

/** What an order knows about the payments inside it, which may not repeat it. */
type Origin = Pick<PaymentFact, 'checkoutId' | 'orderReference'>;

export function orderReferenceOf(object: Fields, { orderReferenceKey }: AccountConfig): string | undefined {
  const value = orderReferenceKey === 'invoice_id' ? object.invoice_id : object.custom_id;
  // Other software may keep anything there, and the money must be booked all the same.
  return isReference(value) ? value : undefined;
}

export function originOf(payment: Fields, account: AccountConfig, order: Origin = {}): Origin {
  const related = optionalFields(optionalFields(payment.supplementary_data).related_ids);
  return {
    checkoutId: optionalReference(related.order_id) ?? order.checkoutId,
    orderReference: orderReferenceOf(payment, account) ?? order.orderReference,
  };
}

export function captureFact(capture: Fields, origin: Origin): PaymentFact {
  // A pending capture is paid when it is last updated, but a refund moves `update_time` on again.
  const at = statedTime(hasGivenBack(capture) ? undefined : capture.update_time, capture.create_time);
  return paymentFact(capture, captureState(capture.status), at, origin);
}

export function hasGivenBack({ status }: Fields): boolean {
  return status === 'REFUNDED' || status === 'PARTIALLY_REFUNDED';
}

/** Such an authorisation's captures speak for it. */
export function wasCaptured({ status }: Fields): boolean {
  return status === 'CAPTURED' || status === 'PARTIALLY_CAPTURED';
}

export function authorizationFacts(authorization: Fields, origin: Origin): PaymentFact[] {
  if (wasCaptured(authorization)) return [];
  const state = authorizationState(authorization.status);
  return [paymentFact(authorization, state, statedTime(authorization.update_time, authorization.create_time), origin)];
}

function paymentFact(object: Fields, state: PaymentState, occurredAt: Date, origin: Origin): PaymentFact {
  const amount = nonNegative(fromPaypalAmount(object.amount));
  const { reason } = optionalFields(object.status_details);
  const failure = state === 'failed' && isReference(reason) && { reason };
  return { kind: 'payment', paymentId: reference(object.id), state, amount, occurredAt, ...origin, ...failure };
}

export function checkoutFact(order: Fields, account: AccountConfig): CheckoutFact {
  const [first, ...others] = new Set(list(order.purchase_units).map((unit) => orderReferenceOf(unit, account)));
  return {
    kind: 'checkout',
    checkoutId: reference(order.id),
    state: order.status === 'COMPLETED' ? 'completed' : order.status === 'VOIDED' ? 'expired' : 'open',
    // Purchase units can belong to different orders of the shop.
    orderReference: others.length === 0 ? first : undefined,
    occurredAt: statedTime(order.update_time, order.create_time),
  };
}

/** For a capture, authorisation or purchase unit whose payee is not this account. */
export function foreignReading(object: Fields, account: AccountConfig): Reading | undefined {
  const payee = optionalFields(object.payee).merchant_id;
  if (payee === undefined || payee === account.merchantId) return undefined;
  return { outcome: 'foreign', reason: 'merchant_mismatch', orderReference: orderReferenceOf(object, account) };
}
