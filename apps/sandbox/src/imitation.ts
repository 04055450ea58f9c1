import type { IncomingHttpHeaders } from 'node:http';
import type { Change, Checkout, Truth } from './truth.js';

export const ABILITIES = [
  'status_query',
  'sweep',
  'manual_capture',
  'virtual_account',
  'surcharge',
  'refund_failure',
  'dispute',
  'dispute_fee',
  'reversal',
  'transfer',
  'payout',
  // Ways of selling.
  'tax',
  'shipping',
  'discount',
  'free_order',
  'payment_link',
  'invoice',
  'customer_credit',
  'subscription',
  'trial',
  'proration',
  'customer',
  'hold',
  'direct_debit',
  'voucher',
] as const;

export type Ability = (typeof ABILITIES)[number];

export function allBut(...lacking: Ability[]): Ability[] {
  return ABILITIES.filter((ability) => !lacking.includes(ability));
}

/** One provider's dialect: how it words the truth in webhooks and API replies. */
export interface Imitation {
  readonly provider: string;
  /** What the real provider can do, beyond taking and refunding payments. */
  readonly abilities: readonly Ability[];
  /** Those of its ways of selling that its lists show only as plain payments, so that a sweep cannot recover them. */
  readonly unlisted?: readonly Ability[];
  /** The first is the usual one. Amounts in whole major units suit them all. */
  readonly currencies: readonly string[];
  /** Fresh secrets in the provider's own format, made from random hex digits. */
  newCredentials(randomHex: (digits: number) => string): Credentials;
  /** For a provider whose merchant ids have a format. */
  newMerchantId?(randomHex: (digits: number) => string): string;
  /**
   * For a provider whose webhooks depend on settings of its own: how to stand in for a configured account. `setting`
   * gives a key's text, or its newest secret.
   */
  standIn?(setting: (key: string) => string | undefined): { imitation: Imitation; apiKey?: string };
  open(account: ImitatedAccount): Dialect;
}

export interface Credentials {
  readonly webhookSecret: string;
  readonly apiKey: string;
}

export interface ImitatedAccount {
  readonly truth: Truth;
  /** Read at each use, since secrets rotate. */
  readonly credentials: Credentials;
  /** Where this account's API answers: an origin with no path. */
  readonly apiBaseUrl: string;
  readonly merchantId: string;
  /** The metadata key that carries the order reference, when it is not `order_reference`. */
  readonly orderReferenceKey?: string;
  readonly randomHex: (digits: number) => string;
}

export interface Dialect {
  /** The keys of a paidonce account, other than `id` and `provider`. `secret` stores a value and returns its source. */
  settings(secret: (name: string, value: string) => object): Record<string, unknown>;
  newId(kind: 'checkout' | 'payment' | 'capture' | 'refund' | 'dispute' | 'transfer' | 'payout'): string;
  /** What a shop knows when it registers the order, if anything. */
  providerReference(checkout: Checkout): string | undefined;
  /** The webhooks that a change causes. Their content is fixed now, though they may be sent much later. */
  announce(change: Change): Webhook[];
  /** Checks the key as the provider does, and may throw a `Refusal`. Outages and rate limits are added around it. */
  answer(request: ApiRequest): ApiReply;
}

export interface Webhook {
  readonly type: string;
  /** Words and signs one delivery, varying what the provider varies between retries. */
  sign(now: Date, credentials: Credentials): { headers: Record<string, string>; body: string };
}

export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export interface ApiReply {
  readonly status: number;
  readonly headers?: Record<string, string>;
  /** JSON, unless `headers` says otherwise. */
  readonly body: string;
}
