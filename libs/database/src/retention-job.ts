import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '#config';
import { Semaphore } from '#kernel';
import { Job } from './job.js';

/** They all wake at once, and would take most of the pool from requests. */
const turns = new Semaphore(1);
/** One that waits for a lock must not hold up the rest. */
const LONGEST_TURN_MS = 1000;

/** Works through old data at start-up, when the settings are replaced, and every ten minutes. */
export abstract class RetentionJob extends Job {
  constructor(
    name: string,
    protected readonly settings: Settings,
  ) {
    super(name, 10 * 60_000);
  }

  protected override onStart(): void {
    this.settings.onReplace(() => this.wake());
    this.wake();
  }

  protected async step(): Promise<boolean> {
    let batch: Promise<boolean> | undefined;
    await turns.run(async () => {
      if (!this.stopping.aborted) batch = this.purgeBatch();
      await Promise.race([batch, sleep(LONGEST_TURN_MS, undefined, { ref: false })]);
    });
    return batch ?? false;
  }

  /** True if there may be more. */
  protected abstract purgeBatch(): Promise<boolean>;
}
