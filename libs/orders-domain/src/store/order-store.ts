import { Injectable } from '@nestjs/common';
import { column, sql, together, unnested, type Tx } from '#database';
import type { Order } from '../order.js';
import type { Subject } from './fact-store.js';
import { orderFrom, type OrderRow } from './order.entity.js';

const STATE_COLUMNS = unnested(1, 'text text bigint bigint bigint timestamptz boolean text int');

@Injectable()
export class OrderStore {
  async load(tx: Tx, references: readonly string[]): Promise<Order[]> {
    if (references.length === 0) return [];
    const text = 'SELECT * FROM unnest($1::text[]) r (reference) JOIN orders USING (reference)';
    return (await sql<OrderRow>(tx, text, [column.text(references, (reference) => reference)])).map(orderFrom);
  }

  /** The references of the orders that were registered with these payments or checkouts. */
  async registeredWith(tx: Tx, subjects: readonly Subject[]): Promise<string[]> {
    if (subjects.length === 0) return [];
    const rows = await sql<{ reference: string }>(
      tx,
      `SELECT reference FROM unnest($1::text[], $2::text[]) s (account, provider_reference)
       JOIN orders USING (account, provider_reference)`,
      [column.text(subjects, (subject) => subject.account), column.text(subjects, (subject) => subject.id)],
    );
    return rows.map(({ reference }) => reference);
  }

  async save(tx: Tx, orders: readonly Order[]): Promise<void> {
    const added = orders.filter(({ state }) => state.version === 1);
    const changed = orders.filter(({ state }) => state.version > 1);
    await together([this.insert(tx, added), this.update(tx, changed)]);
  }

  private async insert(tx: Tx, unsorted: readonly Order[]): Promise<void> {
    if (unsorted.length === 0) return;
    const orders = unsorted.toSorted((a, b) => a.terms.arrival - b.terms.arrival);
    await sql(
      tx,
      `INSERT INTO orders (reference, status, paid, refunded, disputed, open_until, fulfilment_requested, payments, version,
                           account, amount, currency, provider_reference, reference_kind, expires_at, underpayment,
                           overpayment, fulfilled, metadata, created_at)
       SELECT ${STATE_COLUMNS},
              ${unnested(10, 'text bigint text text text timestamptz text text boolean text timestamptz')}`,
      [
        ...stateColumns(orders),
        column.text(orders, ({ terms }) => terms.account),
        column.bigint(orders, ({ terms }) => terms.amount.minor),
        column.text(orders, ({ terms }) => terms.amount.currency),
        column.text(orders, ({ terms }) => terms.providerReference),
        column.text(orders, ({ terms }) => terms.referenceKind),
        column.time(orders, ({ terms }) => terms.expiresAt),
        column.text(orders, ({ terms }) => terms.underpayment),
        column.text(orders, ({ terms }) => terms.overpayment),
        column.boolean(orders, ({ terms }) => terms.fulfilled),
        column.text(orders, ({ terms }) => terms.metadata),
        column.time(orders, ({ terms }) => terms.createdAt),
      ],
    );
  }

  private async update(tx: Tx, orders: readonly Order[]): Promise<void> {
    if (orders.length === 0) return;
    const [updated] = await sql<{ count: number }>(
      tx,
      `WITH updated AS (
         UPDATE orders o
         SET status = n.status, paid = n.paid, refunded = n.refunded, disputed = n.disputed, open_until = n.open_until,
             fulfilment_requested = n.requested, payments = n.payments, version = n.version
         FROM (SELECT ${STATE_COLUMNS})
           AS n (reference, status, paid, refunded, disputed, open_until, requested, payments, version)
         WHERE o.reference = n.reference AND o.version = n.version - 1 RETURNING 1
       ) SELECT count(*)::int FROM updated`,
      stateColumns(orders),
    );
    if (updated!.count !== orders.length) throw new Error('an order changed while it was locked');
  }
}

function stateColumns(orders: readonly Order[]): Buffer[] {
  return [
    column.text(orders, ({ terms }) => terms.reference),
    column.text(orders, ({ state }) => state.status),
    column.bigint(orders, ({ state }) => state.paidMinor),
    column.bigint(orders, ({ state }) => state.refundedMinor),
    column.bigint(orders, ({ state }) => state.disputedMinor),
    column.time(orders, ({ state }) => state.expiresAt),
    column.boolean(orders, ({ state }) => state.fulfilmentRequested),
    column.text(orders, ({ state }) => state.payments),
    column.int(orders, ({ state }) => state.version),
  ];
}
