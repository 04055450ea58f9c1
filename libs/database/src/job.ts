import type { OnModuleDestroy } from '@nestjs/common';
import { Timeout } from '@nestjs/schedule';
import { JobLoop } from '#kernel';
import { afterCommit } from './database.js';
import type { Tx } from './sql.js';

/** Jobs that polled at the same moment would each take a connection. */
const STAGGER_MS = 13;

const started = new Map<Job, string>();

/** Spares the named job its wait for the next poll, if this process runs it. */
export function wakeAfterCommit(tx: Tx, name: string): void {
  afterCommit(tx, () => {
    for (const [job, itsName] of started) if (itsName === name) job.wake();
  });
}

/** Background work, which runs at intervals and when woken. The scheduler starts it, where a process has one. */
export abstract class Job implements OnModuleDestroy {
  private readonly loops = new Map<string, JobLoop>();
  private readonly shutdown = new AbortController();
  protected readonly stopping = this.shutdown.signal;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly name: string,
    private readonly pollMs: number,
  ) {}

  /** A job that every process needs calls this itself. */
  @Timeout(0)
  start(): void | Promise<void> {
    if (this.timer || this.stopping.aborted) return;
    started.set(this, this.name);
    this.pollIn(this.pollMs - ((started.size * STAGGER_MS) % this.pollMs));
    return this.onStart?.();
  }

  wake(): void {
    if (!started.has(this)) return;
    for (const key of this.partitions?.() ?? ['']) {
      if (!this.loops.has(key)) this.loops.set(key, new JobLoop(`${this.name} ${key}`.trim(), () => this.step(key)));
      this.loops.get(key)!.wake();
    }
  }

  async onModuleDestroy(): Promise<void> {
    started.delete(this);
    clearTimeout(this.timer);
    this.shutdown.abort();
    await Promise.all([...this.loops.values()].map((loop) => loop.stop()));
  }

  private pollIn(ms: number): void {
    this.timer = setTimeout(() => {
      this.pollIn(this.pollMs);
      this.wake();
    }, ms).unref();
  }

  protected onStart?(): void | Promise<void>;

  /** Each, such as an account, gets a loop of its own, so that a slow one holds up no other. */
  protected partitions?(): string[];

  /** True if there may be more to do at once. */
  protected abstract step(partition: string): Promise<boolean>;
}
