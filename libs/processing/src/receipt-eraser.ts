import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Tx } from '#database';
import { keepErasedPayloads, keptPayloads, lockPayloads, type KeptPayload } from '#inbox';
import { ERASED, inBatches, isCustomerPaymentFact, type Customer, type ProviderFact } from '#kernel';
import {
  CustomerDetails,
  isOneCustomers,
  subjectKey,
  subjectOf,
  type CustomerLeads,
  type NamingWebhook,
  type Subject,
} from '#orders-domain';
import { eraseForwardedPayloads, Outbox } from '#outbox';
import { isForwarded, ProviderAccounts, type Reading } from '#providers';
import { leastPayload } from './least-payload.js';
import { providerEventKey } from './provider-event.js';

/** Whose details go. A message that also tells of other customers keeps theirs. */
export interface ErasedCustomer {
  /** By `subjectKey`. */
  readonly subjects: ReadonlySet<string>;
  readonly customers?: readonly Customer[];
}

export interface ErasedReceipts {
  /** Those that held more than they do now. */
  readonly changed: ReadonlySet<string>;
  /** Those of them that could not be read, or cut down, and so can no longer be replayed. */
  readonly purged: ReadonlySet<string>;
}

/** Bounds the payloads that are in memory at once, and the time between two statements. */
const RECEIPTS_AT_ONCE = 20;

/** Cuts stored webhooks down to what their adapters need to read the same facts. */
@Injectable()
export class ReceiptEraser {
  constructor(
    private readonly accounts: ProviderAccounts,
    private readonly outbox: Outbox,
    private readonly details: CustomerDetails,
  ) {}

  /** What these receipts, which hold the e-mail address somewhere, are about. */
  async leadsIn(tx: Tx, ids: readonly string[], email: string): Promise<CustomerLeads> {
    const orders = new Set<string>();
    const subjects = new Map<string, Subject>();
    for await (const { account, reading } of this.readings(tx, ids)) {
      if (reading.outcome !== 'read') continue;
      const add = (id: string): unknown => subjects.set(subjectKey(account, id), { account, id });
      const stated = reading.facts.filter((fact) => customerIn(fact)?.email);
      const own = stated.filter((fact) => customerIn(fact)!.email!.toLowerCase() === email.toLowerCase());
      for (const fact of stated.length > 0 ? own : reading.facts) {
        if (isCustomerPaymentFact(fact) && (fact.kind !== 'checkout' || isOneCustomers(fact))) add(subjectOf(fact)!);
      }
      for (const { target } of reading.hints ?? []) {
        if (target.kind === 'order') orders.add(target.id);
        else if (target.paymentId !== undefined || target.kind === 'payment') add(target.paymentId ?? target.id);
      }
    }
    return { orders: [...orders], subjects: [...subjects.values()] };
  }

  /** Who these receipts say is behind those payments and checkouts. Version 0.1.0 kept that nowhere else. */
  async customersIn(tx: Tx, ids: readonly string[], subjects: ReadonlySet<string>): Promise<Customer[]> {
    const customers: Customer[] = [];
    for await (const { account, reading } of this.readings(tx, ids))
      customers.push(...customersOf(reading, account, subjects));
    return customers;
  }

  /** For webhooks that only name a payment or order: they are cut down now, or when its customer is erased. */
  async keepErasable(tx: Tx, webhooks: readonly NamingWebhook[]): Promise<void> {
    if (webhooks.length > 0) await this.eraseAbout(tx, await this.details.file(tx, webhooks), webhooks);
  }

  /** A later webhook about an erased customer's payment brings their details again. `subjects` are by `subjectKey`. */
  async eraseAbout(tx: Tx, subjects: ReadonlySet<string>, webhooks: readonly NamingWebhook[]): Promise<void> {
    const theirs = webhooks.filter(({ account, subject }) => subjects.has(subjectKey(account, subject)));
    const ids = theirs.map(({ source }) => source.id!);
    if (ids.length > 0) await this.erase(tx, ids, { subjects });
  }

  /** Webhooks may have told of a payment before we knew that it is an erased order's. */
  async eraseEarlier(tx: Tx, joined: readonly Subject[]): Promise<void> {
    const subjects = new Set(joined.map(({ account, id }) => subjectKey(account, id)));
    await this.erase(tx, await this.details.receiptsAbout(tx, joined), { subjects });
  }

  async erase(tx: Tx, ids: readonly string[], whose: ErasedCustomer): Promise<ErasedReceipts> {
    const [changed, purged, forwarded] = [new Set<string>(), new Set<string>(), [] as string[]];
    // Or two erasures from one message would each write the other's customer back.
    await lockPayloads(tx, ids);
    for (const batch of inBatches([...new Set(ids)], RECEIPTS_AT_ONCE)) {
      const erased: KeptPayload[] = [];
      for (const copy of await keptPayloads(tx, batch)) {
        const reading = this.read(copy.account, copy.payload);
        if (!reading || isForwarded(reading))
          forwarded.push(this.outbox.idOf({ type: 'provider.event', key: providerEventKey(copy) }));
        if (!copy.payload) continue;
        const payload = this.cutDown(copy, reading, whose);
        erased.push({ ...copy, payload });
        if (!payload?.equals(copy.payload)) changed.add(copy.receiptId);
        if (!payload && copy.redeliveryId === null) purged.add(copy.receiptId);
        await setImmediate();
      }
      await keepErasedPayloads(tx, erased);
    }
    await eraseForwardedPayloads(tx, forwarded);
    return { changed, purged };
  }

  /** What could not be read might be once its cause is mended, and nobody can say which of its fields that will need. */
  private cutDown(copy: KeptPayload, reading: Reading | undefined, whose: ErasedCustomer): Buffer | null {
    const { account, queued } = copy;
    const unread = queued ? Buffer.from(ERASED) : null;
    if (reading?.outcome !== 'read' && reading?.outcome !== 'ignored') return unread;
    const theirs = new Set(
      [...(whose.customers ?? []), ...customersOf(reading, account, whose.subjects)].flatMap(detailsOf),
    );
    const isTheirs = (fact: ProviderFact): boolean => detailsOf(customerIn(fact)).some((text) => theirs.has(text));
    const erasedFacts = reading.outcome === 'read' ? reading.facts.map(isTheirs) : [];
    const withoutThem = (read?: Reading): unknown =>
      read?.outcome === 'read'
        ? { ...read, facts: read.facts.map((fact, at) => (erasedFacts[at] ? { ...fact, customer: null } : fact)) }
        : read;
    const wanted = withoutThem(reading);
    const readsTheSame = (trial: Buffer): boolean => isDeepStrictEqual(withoutThem(this.read(account, trial)), wanted);
    return leastPayload(copy.payload!, readsTheSame) ?? unread;
  }

  private async *readings(tx: Tx, ids: readonly string[]): AsyncIterable<{ account: string; reading: Reading }> {
    for (const batch of inBatches(ids, RECEIPTS_AT_ONCE)) {
      for (const { account, payload } of await keptPayloads(tx, batch)) {
        const reading = this.read(account, payload);
        if (reading) yield { account, reading };
      }
    }
  }

  private read(account: string, payload: Buffer | null): Reading | undefined {
    try {
      return payload ? this.accounts.adapter(account)?.read(payload) : undefined;
    } catch {
      // An adapter may count on the wrapping that it stored, which a trial has taken away.
      return undefined;
    }
  }
}

function customerIn(fact: ProviderFact): Customer | undefined {
  return 'customer' in fact ? fact.customer : undefined;
}

function customersOf(reading: Reading, account: string, subjects: ReadonlySet<string>): Customer[] {
  if (reading.outcome !== 'read') return [];
  return reading.facts
    .filter((fact) => isCustomerPaymentFact(fact) && subjects.has(subjectKey(account, subjectOf(fact)!)))
    .flatMap((fact) => customerIn(fact) ?? []);
}

function detailsOf(customer: Customer | undefined): string[] {
  return [customer?.id, customer?.email, customer?.name].flatMap((text) => text?.toLowerCase() ?? []);
}
