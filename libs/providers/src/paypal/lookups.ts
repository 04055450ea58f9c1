import { DAY_MS } from '#kernel';
import { ProviderFailure, type Gate } from '../api.js';
import { isFields, list, reference, statedTime, type Fields } from '../support/fields.js';
import { OPTIONAL_API, type PaypalClient } from './client.js';
import { eventsSince } from './event-list.js';
import { readCharge, Subscription, type Charge } from './subscriptions.js';
import { isoSeconds } from './values.js';

const PATHS = {
  authorization: '/v2/payments/authorizations/',
  capture: '/v2/payments/captures/',
  dispute: '/v1/customer/disputes/',
  invoice: '/v2/invoicing/invoices/',
  order: '/v2/checkout/orders/',
  plan: '/v1/billing/plans/',
  refund: '/v2/payments/refunds/',
  sale: '/v1/payments/sale/',
  saleRefund: '/v1/payments/refund/',
  subscription: '/v1/billing/subscriptions/',
};

type Kind = keyof typeof PATHS;

const OPTIONAL_KINDS = new Set<Kind>(['invoice', 'plan', 'sale', 'saleRefund', 'subscription']);
const MAX_CHARGE_PAGES = 20;

/** Also keeps a hinted id such as ".." out of URLs. */
export function isPaypalId(id: string): boolean {
  return /^[\w-]+$/.test(id);
}

/** The requests of one query. No object is fetched twice. */
export class Lookups {
  private readonly fetched = new Map<string, Promise<Fields | undefined>>();

  constructor(
    private readonly client: PaypalClient,
    private readonly gate: Gate,
  ) {}

  async get(kind: Kind, id: string | undefined, suffix = ''): Promise<Fields | undefined> {
    if (id === undefined || !isPaypalId(id)) return undefined;
    const path = PATHS[kind] + id + suffix;
    if (!this.fetched.has(path)) {
      this.fetched.set(path, this.client.get(path, this.gate, OPTIONAL_KINDS.has(kind) ? OPTIONAL_API : undefined));
    }
    return this.fetched.get(path);
  }

  eventsSince(type: string, payment: Fields): Promise<Fields[]> {
    return eventsSince(this.client, type, payment, this.gate);
  }

  /** Fetched afresh, `known` included. */
  async disputesOf(paymentId: string, known?: Fields): Promise<Fields[]> {
    const query = new URLSearchParams({ disputed_transaction_id: paymentId, page_size: '50' });
    const summaries = list((await this.client.get(`/v1/customer/disputes?${query}`, this.gate))?.items);
    const disputes: Fields[] = [];
    for (const id of new Set([...summaries, ...(known ? [known] : [])].map((each) => reference(each.dispute_id)))) {
      const dispute = await this.client.get(PATHS.dispute + encodeURIComponent(id), this.gate);
      if (dispute) disputes.push(dispute);
    }
    return disputes;
  }

  /** A payment gives only its invoice's number. */
  async invoiceIdsNumbered(number: string): Promise<string[]> {
    const found = await this.client.search('/v2/invoicing/search-invoices', { invoice_number: number }, this.gate);
    return list(found.items).map(({ id }) => reference(id));
  }

  /** With its plan, and its charges from the first until a day after `until`. */
  async subscription(id: string, until: Date): Promise<Subscription | undefined> {
    const object = await this.get('subscription', id, '?fields=plan');
    if (!object) return undefined;
    const { plan: inline, plan_id: planId, status } = object;
    const hasPlan = isFields(inline) && inline.billing_cycles != null;
    const plan = hasPlan ? inline : planId == null ? {} : await this.get('plan', reference(planId));
    // Without its plan a trial's first charge would pass for the first payment.
    if (!plan) return undefined;
    const isUnapproved = status === 'APPROVAL_PENDING' || status === 'APPROVED';
    return new Subscription(object, plan, isUnapproved ? [] : await this.chargesOf(id, object, until));
  }

  /** The list takes no page number, so a long one is asked for again, up to the earliest charge seen. */
  private async chargesOf(id: string, subscription: Fields, until: Date): Promise<Charge[]> {
    const start = isoSeconds(+statedTime(subscription.create_time, subscription.start_time) - DAY_MS);
    const charges = new Map<string, Charge>();
    let endMs = +until + DAY_MS;
    for (let pages = 0; pages < MAX_CHARGE_PAGES; pages++) {
      const window = `start_time=${start}&end_time=${isoSeconds(endMs)}`;
      const page = await this.get('subscription', id, `/transactions?${window}`);
      for (const charge of list(page?.transactions).map(readCharge)) charges.set(charge.id, charge);
      if (!(Number(page?.total_pages) > 1)) return [...charges.values()];
      endMs = Math.min(endMs, ...[...charges.values()].map(({ at }) => +at));
    }
    throw new ProviderFailure('bad_reply');
  }
}
