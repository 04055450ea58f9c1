import { Injectable } from '@nestjs/common';
import { LOCK_SPACES, lockNames, sql, together, type Tx } from '#database';
import { isBankAccount } from '#kernel';
import type { KnownFact, SourcedFact } from '../facts.js';
import type { Order } from '../order.js';
import { FactStore } from './fact-store.js';
import { KeysToLoad } from './keys-to-load.js';
import { LockPlan } from './lock-plan.js';
import { OrderStore } from './order-store.js';
import { SizeLimit, TooManyPayments } from './size-limit.js';

export interface Loaded {
  readonly orders: readonly Order[];
  /** In order of arrival. */
  readonly facts: readonly KnownFact[];
}

/**
 * Locks and reads all that is linked to the incoming facts. The locks are on names, not rows: an order that does not
 * exist yet must be lockable, or a payment and its registration would miss each other.
 */
@Injectable()
export class LinkedOrdersLoader {
  private readonly limit = new SizeLimit();

  constructor(
    private readonly orders: OrderStore,
    private readonly facts: FactStore,
  ) {}

  async lockAndLoad(tx: Tx, incoming: readonly SourcedFact[], locksNames = true): Promise<Loaded> {
    const toLoad = new KeysToLoad(incoming);
    const plan = locksNames ? new LockPlan() : undefined;
    for (let savepoint = 'SAVEPOINT loading'; ; savepoint = 'ROLLBACK TO loading') {
      const [, loaded] = await together([sql(tx, savepoint), this.tryLoading(tx, incoming, toLoad, plan)]).catch(
        async (error: unknown) => {
          // The caller's transaction may go on without these facts.
          if (error instanceof TooManyPayments)
            await together([sql(tx, 'ROLLBACK TO loading'), sql(tx, 'RELEASE loading')]);
          throw error;
        },
      );
      if (loaded) {
        // Not waited for: should it fail, so does every later statement.
        sql(tx, 'RELEASE loading').catch(() => undefined);
        if (!locksNames || !mayMeetBankMatching(incoming, loaded)) return loaded;
        const references = loaded.orders.map(({ terms }) => terms.reference);
        await this.orders.lockRows(tx, references);
        return this.lockAndLoad(tx, incoming, false);
      }
      toLoad.rewind();
    }
  }

  /** Waits only for the first locks, in sorted order. Waiting for later ones could deadlock, so it gives up. */
  private async tryLoading(
    tx: Tx,
    incoming: readonly SourcedFact[],
    toLoad: KeysToLoad,
    plan: LockPlan | undefined,
  ): Promise<Loaded | undefined> {
    const orders: Order[] = [];
    const facts = new Map<number, KnownFact>();
    for (let first = true, lockCount = 0; ; first = false) {
      const batch = toLoad.take();
      const { references, subjects } = batch;
      const names = plan?.namesFor(batch) ?? [];
      if (references.length + names.length + subjects.length + batch.parents.length === 0) break;
      this.limit.checkOrders(incoming, references);
      this.limit.checkLocks(incoming, (lockCount += names.length));
      const [locked, found, registered, touching] = await together([
        lockNames(tx, LOCK_SPACES.orders, names, first ? 'exclusive' : 'try'),
        this.orders.load(tx, references),
        this.orders.registeredWith(tx, subjects),
        this.facts.touching(tx, batch, this.limit.maxFacts(incoming)),
      ]);
      if (!locked) return undefined;
      for (const reference of registered) toLoad.addReference(reference);
      for (const order of found) {
        orders.push(order);
        toLoad.addOrder(order.terms);
      }
      for (const known of touching) {
        facts.set(known.arrival, known);
        toLoad.addStored(known);
        plan?.addStored(known);
      }
      toLoad.expandNewCheckouts();
      this.limit.checkFacts(incoming, facts, orders);
    }
    return { orders, facts: [...facts.values()].sort((a, b) => a.arrival - b.arrival) };
  }
}

/**
 * Bank matching may hold orders by their rows alone, so other writers of those orders take the rows too, and then read
 * again. It alone brings the payments of a bank account, and never runs twice at once.
 */
function mayMeetBankMatching(incoming: readonly SourcedFact[], { orders, facts }: Loaded): boolean {
  const isAtBank = ({ account }: { readonly account: string }): boolean => isBankAccount(account);
  if (orders.length === 0 || !(facts.some(isAtBank) || orders.some(({ terms }) => isAtBank(terms)))) return false;
  return !incoming.some((sourced) => isAtBank(sourced) && sourced.fact.kind === 'payment');
}
