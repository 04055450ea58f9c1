import type { Settings } from '#config';
import { Semaphore } from '#kernel';
import { Job } from './job.js';

/** They all wake at once, and would take most of the pool from requests. */
const turns = new Semaphore(1);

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

  protected step(): Promise<boolean> {
    return turns.run(async () => !this.stopping.aborted && this.purgeBatch());
  }

  /** True if there may be more. */
  protected abstract purgeBatch(): Promise<boolean>;
}
