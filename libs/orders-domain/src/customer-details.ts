import { Injectable } from '@nestjs/common';
import { LOCK_SPACES, lockNames, sql, together, type Tx } from '#database';
import type { Customer, Source } from '#kernel';
import { subjectsIn } from './fact-batch.js';
import type { SourcedFact } from './facts.js';
import type { Order } from './order.js';
import { CustomerSubjects, ERASED_CUSTOMER, erasedIn, isErased, keyOf } from './rules/erased.js';
import { CustomerStore } from './store/customer-store.js';
import { SUBJECTS, type Subject } from './store/fact-store.js';
import { LinkedOrdersLoader } from './store/linked-orders-loader.js';
import { NoChangeLog, type NoChange } from './store/no-change-log.js';

/** Where to look for a customer. */
export interface CustomerLeads {
  readonly orders: readonly string[];
  readonly subjects: readonly Subject[];
}

/** The orders, payments and checkouts that the leads come to, and who is behind them. */
export interface CustomerHoldings {
  readonly orders: readonly Order[];
  readonly subjects: readonly Subject[];
  readonly customers: readonly Customer[];
  /** How many of the subjects have a customer's details. */
  readonly detailed: number;
}

/** A webhook, and the payment, checkout or order that it names. */
export interface NamingWebhook extends NoChange {
  readonly namesOrder?: boolean;
}

const MAX_LOCKED_IDS = 3000;
const EVERY_ID = '';

/** What told us of some payments, checkouts and orders. */
interface Traces {
  readonly receipts: readonly string[];
  readonly queries: readonly string[];
  /** Their own ids, and those of their refunds and disputes. */
  readonly ids: readonly string[];
}

/** Finds and erases what orders and payments hold about a customer. */
@Injectable()
export class CustomerDetails {
  constructor(
    private readonly loader: LinkedOrdersLoader,
    private readonly customers: CustomerStore,
    private readonly noChangeLog: NoChangeLog,
  ) {}

  /** `pattern` finds the address in lower-case text. No index covers metadata. */
  async withEmail(tx: Tx, email: string, pattern: string): Promise<CustomerLeads> {
    const [orders, subjects] = await together([
      sql<{ reference: string }>(
        tx,
        `SELECT reference FROM order_names WHERE fold_case(email) = fold_case($1) AND email IS NOT NULL
         UNION SELECT reference FROM orders
         WHERE metadata LIKE '%@%' AND fold_case(metadata) ~ $2
            OR first_terms::text LIKE '%@%' AND fold_case(first_terms::text) ~ $2 ORDER BY 1`,
        [email, pattern],
      ),
      sql<Subject>(
        tx,
        `SELECT account, subject AS id FROM customers
         WHERE fold_case((customer ->> 'email') COLLATE "C") = fold_case($1) AND customer ->> 'email' IS NOT NULL
         ORDER BY 1, 2`,
        [email],
      ),
    ]);
    return { orders: orders.map(({ reference }) => reference), subjects };
  }

  /** With `lock`, nothing more can be learned of them until the transaction ends. */
  async find(tx: Tx, leads: CustomerLeads, { lock }: { lock: boolean }): Promise<CustomerHoldings> {
    // These facts only name what to load, and are not applied.
    const source = { kind: 'person' } as const;
    const naming = [
      ...leads.orders.map((orderReference): SourcedFact => ({
        account: '',
        source,
        fact: { kind: 'cancellation', orderReference },
      })),
      ...leads.subjects.map(({ account, id: paymentId }): SourcedFact => ({
        account,
        source,
        fact: { kind: 'inquiry', paymentId, state: 'rechecked' },
      })),
    ];
    const loaded = await this.loader.lockAndLoad(tx, naming, lock);
    const known = await this.customers.load(
      tx,
      subjectsIn(loaded.facts, () => true),
    );
    const graph = new CustomerSubjects(loaded.orders, loaded.facts, known);
    const subjects = graph.around(leads.subjects);
    const [references, keys] = [new Set(leads.orders), new Set(leads.subjects.map(keyOf))];
    const orders = loaded.orders.filter(({ terms: { reference } }) => {
      const own = graph.ofOrder(reference);
      if (!references.has(reference) && ![...own.keys()].some((key) => keys.has(key))) return false;
      for (const [key, subject] of own) subjects.set(key, subject);
      return true;
    });
    if (lock) await holdUpFiling(tx, [...subjects.values()], orders);
    const reported = [...subjects.keys()].flatMap((key) => known.get(key) ?? []).filter((one) => !isErased(one));
    const stated = orders.flatMap(({ terms, state }) => [terms.customer ?? [], state.customer ?? []].flat());
    return { orders, subjects: [...subjects.values()], customers: [...stated, ...reported], detailed: reported.length };
  }

  async traces(tx: Tx, subjects: readonly Subject[], orders: readonly string[] = []): Promise<Traces> {
    const rows = await sql<{ source: Source['kind']; sourceId: string | null; id: string | null }>(
      tx,
      `SELECT source, source_id AS "sourceId", reference AS id FROM (${SUBJECTS.select}) s
       JOIN facts f ON (f.subject, f.account) = (s.id, s.account)
       UNION
       SELECT source, source_id, NULL FROM (${SUBJECTS.select}) s
       JOIN sightings t ON (t.subject, t.account) = (s.id, s.account)
       UNION
       SELECT source, source_id, NULL FROM sightings WHERE subject = ANY ($3::text[])`,
      [...SUBJECTS.values(subjects), orders],
    );
    const from = (...kinds: Source['kind'][]): string[] =>
      rows.flatMap(({ source, sourceId }) => (kinds.includes(source) ? (sourceId ?? []) : []));
    const ids = [...subjects, ...rows].flatMap(({ id }) => id ?? []);
    return { receipts: from('webhook', 'replay'), queries: from('query'), ids };
  }

  /** They must have been found with `lock`. An order's version stays, as its state does. */
  async erase(tx: Tx, { orders, subjects }: CustomerHoldings): Promise<void> {
    await together([
      sql(
        tx,
        `WITH erased AS (
           UPDATE orders SET erased_at = coalesce(erased_at, now()), customer = NULL, provider_customer = NULL,
             metadata = NULL, first_terms = (first_terms::jsonb - 'metadata')::json
           WHERE reference = ANY ($1::text[]) RETURNING arrival, reference
         )
         UPDATE order_names n SET email = NULL FROM erased o
         WHERE n.arrival >> 14 = o.arrival >> 14 AND fold_case(n.reference) = fold_case(o.reference)
           AND n.arrival = o.arrival`,
        [orders.map(referenceOf)],
      ),
      this.customers.save(
        tx,
        subjects.map((subject) => ({ ...subject, customer: ERASED_CUSTOMER })),
      ),
    ]);
  }

  /**
   * Files webhooks that brought no fact under what they name, where an erasure looks for them. Returns the `subjectKey`
   * of each whose customer is erased already. It waits for an erasure that is under way, which has looked already.
   */
  async file(tx: Tx, webhooks: readonly NamingWebhook[]): Promise<Set<string>> {
    const named = webhooks.map(({ account, subject: id, namesOrder }) => ({ account, id, namesOrder }));
    const orders = named.filter(({ namesOrder }) => namesOrder);
    const subjects = named.filter(({ namesOrder }) => !namesOrder);
    const [, , customers, erasedOrders] = await together([
      lockNames(tx, LOCK_SPACES.erasures, [EVERY_ID, ...named.map(({ id }) => id)], 'shared'),
      this.noChangeLog.add(tx, webhooks),
      this.customers.load(tx, subjects),
      orders.length === 0 ? [] : erasedAmong(tx, orders),
    ]);
    return new Set([...erasedIn(customers), ...erasedOrders.map(keyOf)]);
  }

  /** The receipts about payments and checkouts that have just joined an erased order. */
  async receiptsAbout(tx: Tx, subjects: readonly Subject[]): Promise<readonly string[]> {
    await holdUpFiling(tx, subjects);
    return (await this.traces(tx, subjects)).receipts;
  }
}

function referenceOf({ terms }: Order): string {
  return terms.reference;
}

/** An order may be paid through any account, so its own does not count. */
function erasedAmong(tx: Tx, orders: readonly Subject[]): Promise<Subject[]> {
  const text = `SELECT s.* FROM (${SUBJECTS.select}) s JOIN orders ON reference = s.id WHERE erased_at IS NOT NULL`;
  return sql<Subject>(tx, text, SUBJECTS.values(orders));
}

/** After any order's lock. The server has room for only some thousands of locks, so past a limit one stands for all. */
function holdUpFiling(tx: Tx, subjects: readonly Subject[], orders: readonly Order[] = []): Promise<unknown> {
  const ids = [...subjects.map(({ id }) => id), ...orders.map(referenceOf)];
  return lockNames(tx, LOCK_SPACES.erasures, ids.length > MAX_LOCKED_IDS ? [EVERY_ID] : ids, 'exclusive');
}
