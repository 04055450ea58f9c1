import { Injectable } from '@nestjs/common';
import { Database, GroupCommit } from '#database';
import { clock, Refusal } from '#kernel';
import type { AmendmentRequest, AttemptFact, CancellationFact, Registration, SourcedFact } from './facts.js';
import { OrderBooks } from './order-books.js';
import type { Order } from './order.js';
import { isPast } from './rules/past-orders.js';

export type ShopFact = Registration | AmendmentRequest | AttemptFact | CancellationFact;
type Request = SourcedFact<ShopFact>;

export interface Accepted {
  readonly order: Order;
  /** False when the same request had been made before. */
  readonly changed: boolean;
}

const LIMITS = { weigh: () => 1, maxPerCommit: 500, maxWaiting: 50_000 };
/** Smaller groups cost more than their overlap saves. */
const WORTH_A_SECOND_COMMIT = 28;

/** The shop's requests. Those that arrive together share a transaction. */
@Injectable()
export class ShopRequests {
  private readonly commits = new GroupCommit((requests: Request[]) => this.apply(requests), {
    ...LIMITS,
    worthASecondCommit: WORTH_A_SECOND_COMMIT,
  });
  /** Apart, so that no checkout queues behind a year of orders. */
  private readonly pastCommits = new GroupCommit((requests: Request[]) => this.apply(requests), LIMITS);

  constructor(
    private readonly database: Database,
    private readonly books: OrderBooks,
  ) {}

  async submit(account: string, fact: ShopFact, keyId?: string): Promise<Accepted> {
    const commits = registersPastOrder(fact) ? this.pastCommits : this.commits;
    const result = await commits.submit({ account, fact, source: { kind: 'shop', id: keyId } });
    if (result instanceof Refusal) throw result;
    return result;
  }

  private async apply(requests: readonly Request[]): Promise<(Accepted | Refusal)[]> {
    const { admissions, orders } = await this.database.batchTransaction((tx) => this.books.applyFacts(tx, requests));
    return admissions.map((admission, index) =>
      admission instanceof Refusal
        ? admission
        : { order: orders.get(requests[index]!.fact.orderReference)!, changed: admission === 'added' },
    );
  }
}

function registersPastOrder(fact: ShopFact): boolean {
  if (fact.kind !== 'registration' || !fact.createdAt) return false;
  return isPast({ createdAt: fact.createdAt, registeredAt: clock.now(), expiresAt: fact.expiresAt });
}
