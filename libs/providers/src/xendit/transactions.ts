import type { PaymentLifeFact, TransferFact } from '#kernel';
import { ProviderFailure } from '../api.js';
import { isoTime, optionalFields, optionalReference, reference, Unreadable, type Fields } from '../support/fields.js';
import { pageOf, type Parameters, type XenditClient } from './client.js';
import { isObjectId, isV3Payment, paymentIdOf } from './ids.js';
import { certainReference, money } from './objects.js';
import { PAYMENT_STATES, stateIn, TRANSFER_STATES } from './states.js';

// The transaction list has a row for every movement of every product. It is the only source of money for the APIs
// older than v3: an invoice or callback names its payment differently, and would book it a second time.

const PAGE_SIZE = '50';

/** A reference matches in part, so a short one can match without end. The newest rows come first. */
const MAX_SEARCH_PAGES = 10;

interface TransactionPage {
  readonly rows: readonly Fields[];
  /** The `after_id` of the next page. */
  readonly next?: string;
}

export async function transactionPage(client: XenditClient, filter: Parameters): Promise<TransactionPage> {
  const { data: rows, has_more: hasMore } = pageOf(await client.get('/transactions', { limit: PAGE_SIZE, ...filter }));
  if (hasMore !== true) return { rows };
  const next = rows.at(-1)?.id;
  if (typeof next !== 'string' || next === filter.after_id) throw new ProviderFailure('bad_reply');
  return { rows, next };
}

export async function searchTransactions(
  client: XenditClient,
  filter: Parameters,
  currency?: unknown,
): Promise<Fields[]> {
  const found: Fields[] = [];
  // An account with one currency need not name it.
  const currencies = typeof currency === 'string' ? [currency] : (client.account.currencies ?? [undefined]);
  for (const each of currencies) {
    let after: string | undefined;
    for (let page = 0; page < MAX_SEARCH_PAGES; page++) {
      const { rows, next } = await transactionPage(client, { ...filter, currency: each, after_id: after });
      found.push(...rows.map((row) => client.own(row)));
      after = next;
      if (after === undefined) break;
    }
  }
  return found;
}

export function paymentRowFacts(row: Fields): PaymentLifeFact[] {
  const paymentId = paymentIdOf(row.product_id);
  const state = stateIn(PAYMENT_STATES, row.status);
  const product = optionalFields(row.product_data);
  const [requestId, invoiceId] = [product.payment_request_id, product.payment_link_id].map(optionalReference);
  // The row is made when the money arrives, and updated again when it settles.
  const occurredAt = isoTime(state === 'reversed' ? row.updated : row.created);
  const payment: PaymentLifeFact = {
    kind: 'payment',
    paymentId,
    state,
    amount: money(row.amount, row.currency),
    orderReference: isV3Payment(paymentId) ? certainReference(row.reference_id) : optionalReference(row.reference_id),
    checkoutId: requestId ?? invoiceId,
    occurredAt,
  };
  if (requestId === undefined || invoiceId === undefined) return [payment];
  return [payment, { kind: 'link', id: requestId, checkoutId: invoiceId, occurredAt }];
}

/** The fee is left to settlement: the payout APIs do not show it, and every route must book the same. */
export function transferRowFact(row: Fields): TransferFact {
  const transferId = reference(row.product_id);
  // Under an id of any other shape, a payout that a webhook also announced could be booked twice.
  if (!/^(po|disb)-/.test(transferId) && !isObjectId(transferId)) throw new Unreadable('bad_reference');
  return {
    kind: 'transfer',
    transferId,
    state: stateIn(TRANSFER_STATES, row.status),
    amount: money(row.amount, row.currency),
    label: optionalReference(row.reference_id),
    occurredAt: isoTime(row.updated),
  };
}
