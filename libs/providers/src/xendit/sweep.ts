import { DAY_MS, isReference } from '#kernel';
import type { Reading } from '../adapter.js';
import type { Sweep, SweepPage, SweepWindow, TimeWindow } from '../api.js';
import { hashId, optionalFields, readOrReview, reference, Unreadable, type Fields } from '../support/fields.js';
import { hinting } from '../support/hints.js';
import { itemsIn, type Page } from '../support/http.js';
import { isForeign, listsOf, type XenditAccount } from './account.js';
import { XenditClient } from './client.js';
import { isV3Payment, paymentIdOf } from './ids.js';
import { invoiceFacts } from './invoices.js';
import { disputeFacts } from './objects.js';
import { REFUND_STATES, stateIn } from './states.js';
import { invoiceIdIn, paymentRowFacts, transactionPage, transferRowFact } from './transactions.js';

const INVOICES = 'invoices';
const DISPUTES = 'disputes';
const PAGE_SIZE = 100;
const FOREIGN: Reading = { outcome: 'foreign', reason: 'merchant_mismatch' };

/** Disputes can be listed only by when they were opened. */
const LONGEST_DISPUTE_MS = 365 * DAY_MS;
/** A sweep goes on without a list that is failing, so each also covers the changes that those before it may have missed. */
const DISPUTE_OVERLAP_MS = 7 * DAY_MS;

type SweptPage = Page<SweepPage['items'][number]>;

/** Reads the transactions, then the paid invoices, then the disputes. A cursor is a list's name and the place in it. */
export function sweepOf(account: XenditAccount): Sweep {
  const lists = [...listsOf(account), INVOICES, DISPUTES];
  return {
    lagSeconds: 120,
    async list(window, cursor, gate) {
      const [, name = lists[0]!, after] = /^(\w+):(.+)?$/.exec(cursor ?? '') ?? [];
      const { items, next } = await readList(new XenditClient(account, gate), window, name, after);
      if (next !== undefined) return { items, nextCursor: `${name}:${next}` };
      const nextList = lists[lists.indexOf(name) + 1];
      return { items, nextCursor: nextList && `${nextList}:` };
    },
  };
}

/** The next sweep cannot begin until this one ends, so no list but the money's may hold it up. */
async function readList(client: XenditClient, window: SweepWindow, name: string, after?: string): Promise<SweptPage> {
  if (name !== INVOICES && name !== DISPUTES) return movementPage(client, window, name, after);
  const page = name === INVOICES ? invoicePage(client, window, after) : disputePage(client, window, after);
  return (await client.unlessFailing(page)) ?? { items: [] };
}

async function movementPage(
  client: XenditClient,
  window: TimeWindow,
  currency: string,
  after?: string,
): Promise<SweptPage> {
  const { items: rows, next } = await transactionPage(client, {
    types: ['PAYMENT', 'REFUND', 'DISBURSEMENT'],
    currency,
    // By update, since a reversal changes an old row and no webhook tells of it.
    'updated[gte]': window.from.toISOString(),
    'updated[lte]': window.to.toISOString(),
    after_id: after,
  });
  return { items: rows.map((row) => item(row, () => readRow(row, client.account))), next };
}

function readRow(row: Fields, account: XenditAccount): Reading {
  if (isForeign(row, account)) return FOREIGN;
  if (row.type === 'PAYMENT') {
    // The row alone may pay the order, and then no other query would fetch its invoice's totals.
    const origin = { target: { kind: 'origin', id: paymentIdOf(row.product_id) }, onlyIfNew: true } as const;
    const hints = invoiceIdIn(row) === undefined ? [] : [origin];
    return { outcome: 'read', facts: paymentRowFacts(row, account), hints };
  }
  if (row.type === 'DISBURSEMENT') return { outcome: 'read', facts: [transferRowFact(row)] };
  if (row.type !== 'REFUND') return { outcome: 'ignored' };

  // The row does not name both the refund and its payment.
  const id = reference(row.product_id);
  if (!id.startsWith('rfd-') && !isV3Payment(id) && row.channel_category !== 'EWALLET') {
    throw new Unreadable('bad_reference');
  }
  const expects = { kind: 'refund', state: stateIn(REFUND_STATES, row.status) } as const;
  return hinting({ target: { kind: 'refund', id }, expects });
}

/** Paid invoices give totals and customers, and let a sale with no order become an order. */
async function invoicePage(client: XenditClient, { from, to }: TimeWindow, after?: string): Promise<SweptPage> {
  const paid = { paid_after: from.toISOString(), paid_before: to.toISOString() };
  const query = { ...paid, limit: `${PAGE_SIZE}`, last_invoice: after };
  const invoices = await client.list('/v2/invoices', { query, optional: true });
  const read = (invoice: Fields): Reading =>
    isForeign(invoice, client.account)
      ? FOREIGN
      : { outcome: 'read', facts: invoiceFacts(reference(invoice.id), invoice, [], client.account) };
  const last = invoices.length === PAGE_SIZE && invoices.at(-1)!.id;
  return {
    items: invoices.map((invoice) => item(invoice, () => read(invoice))),
    next: typeof last === 'string' && last !== after ? last : undefined,
  };
}

async function disputePage(client: XenditClient, { from, booksFrom }: SweepWindow, after?: string): Promise<SweptPage> {
  const opened = new Date(from.getTime() - LONGEST_DISPUTE_MS).toISOString();
  const query = { limit: `${PAGE_SIZE}`, created_after: opened, cursor: after };
  // A business without the disputes API gets 403.
  const reply = await client.get('/v1/disputes', { query, optional: true });
  const { data, pagination } = optionalFields(reply ?? { data: [] });
  const since = Math.min(from.getTime(), Math.max(from.getTime() - DISPUTE_OVERLAP_MS, booksFrom?.getTime() ?? 0));
  // A time that cannot be read is not earlier, and so goes on to review.
  const changed = itemsIn(data).filter((dispute) => !(Date.parse(String(dispute.updated_at)) < since));
  const next = optionalFields(pagination).next_cursor;
  return {
    items: changed.map((dispute) => item(dispute, () => ({ outcome: 'read', facts: disputeFacts(dispute) }))),
    next: typeof next === 'string' && next !== after ? next : undefined,
  };
}

function item(object: Fields, read: () => Reading): SweepPage['items'][number] {
  const id = `${String(object.id)}:${String(object.status)}`;
  return {
    id: isReference(object.id) && isReference(id) ? id : hashId(JSON.stringify(object)),
    reading: readOrReview(read),
  };
}
