export const ORDER_STATUSES = [
  'pending',
  'authorized',
  'partially_paid',
  'paid',
  'reversed',
  'cancelled',
  'expired',
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const EVENT_TYPES = [
  'order.paid',
  'order.partially_paid',
  'order.refunded',
  'order.refund_failed',
  'order.dispute_updated',
  'order.payment_reversed',
  'order.payment_restored',
  'order.expired',
  'payment.failed',
  'case.opened',
  'case.resolved',
  'approval.requested',
  'provider.event',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export const RECEIPT_STATUSES = ['received', 'processing', 'retry_pending', 'completed', 'needs_review'] as const;
export type ReceiptStatus = (typeof RECEIPT_STATUSES)[number];

export const ROLES = ['shop', 'viewer', 'finance', 'operator', 'metrics', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Stored with every fact. Raise it when adapters or rules start to read the same input differently. */
export const HANDLER_VERSION = 2;
