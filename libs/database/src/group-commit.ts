import { setImmediate } from 'node:timers/promises';
import { Refusal } from '#kernel';
import { isolateFailures } from './failures.js';

interface GroupLimits<Item> {
  /** In any unit, such as bytes. */
  weigh(item: Item): number;
  readonly maxPerCommit: number;
  /** Past this, items are refused rather than kept in memory. */
  readonly maxWaiting: number;
  /** With this much waiting, a second commit runs beside the first. For commits of so many round trips that we would idle. */
  readonly worthASecondCommit?: number;
}

interface Waiter<Item, Result> {
  readonly item: Item;
  readonly weight: number;
  resolve(this: void, result: Result): void;
  reject(this: void, error: unknown): void;
}

/** Items that arrive while one commit is in flight share the next. There is no timer, so a lone item never waits. */
export class GroupCommit<Item, Result> {
  private readonly waiting: Waiter<Item, Result>[] = [];
  private waitingWeight = 0;
  private drains = 0;
  /** A commit in flight could not take all that waited. The rest wait for it, as they may have come in one request. */
  private isCutShort = false;

  /** `commit` returns one result for each item, in order. */
  constructor(
    private readonly commit: (items: Item[]) => Promise<readonly Result[]>,
    private readonly limits: GroupLimits<Item>,
  ) {}

  submit(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.waitingWeight > this.limits.maxWaiting) {
        throw new Refusal('unavailable', 'overloaded', 'Too much is waiting for the database. Try again shortly.');
      }
      const weight = this.limits.weigh(item);
      this.waitingWeight += weight;
      this.waiting.push({ item, weight, resolve, reject });
      if (this.isWorthACommitBeside(this.drains)) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.drains++;
    do {
      // Lets the requests that have already reached our sockets join.
      await setImmediate();
      if (this.isCutShort || this.waiting.length === 0) break;
      const group = this.take(this.limits.maxPerCommit);
      const leavesSome = (this.isCutShort = this.waiting.length > 0);
      try {
        await isolateFailures(
          group,
          async (waiters) => {
            const results = await this.commit(waiters.map(({ item }) => item));
            waiters.forEach(({ resolve }, index) => resolve(results[index]!));
          },
          ({ reject }, error) => reject(error),
        );
      } catch (outage) {
        for (const { reject } of group.concat(this.take(Infinity))) reject(outage);
      }
      if (leavesSome) this.isCutShort = false;
    } while (this.isWorthACommitBeside(this.drains - 1));
    this.drains--;
  }

  private isWorthACommitBeside(others: number): boolean {
    if (others === 0) return this.waiting.length > 0;
    return others === 1 && this.waitingWeight >= (this.limits.worthASecondCommit ?? Infinity);
  }

  private take(maxWeight: number): Waiter<Item, Result>[] {
    let count = 0;
    let weight = 0;
    while (count < this.waiting.length && weight < maxWeight) weight += this.waiting[count++]!.weight;
    this.waitingWeight -= weight;
    return this.waiting.splice(0, count);
  }
}
