import { Injectable } from '@nestjs/common';
import { Database, isOutage, Job, LeaseQueue, type Leased, type Tx } from '#database';
import { log } from '#kernel';
import type { BatchJob, BatchResult, ImportKind } from './importer.js';
import { IMPORT_JOB, Imports } from './imports.js';
import { removeAbandonedSpools } from './spool.js';
import { tryLockTarget } from './target-lock.js';

const IDLE_RETRY_SECONDS = 0.2;
const IS_UNFINISHED = `status IN ('matching', 'undoing')`;
const STALLED_RETRY_SECONDS = 30;

interface DueImport extends BatchJob {
  readonly kind: ImportKind;
  readonly status: 'matching' | 'undoing';
}

/**
 * Matches imports, and finishes one that an upgrade found half undone. Each batch commits with its cursor, so any
 * instance can carry on after a crash.
 */
@Injectable()
export class ImportWorker extends Job {
  private readonly queue: LeaseQueue<DueImport>;

  constructor(
    private readonly database: Database,
    private readonly imports: Imports,
  ) {
    super(IMPORT_JOB, 500);
    const columns = 'id, kind, target, status, cursor';
    this.queue = new LeaseQueue(database, { table: 'imports', key: ['id'], columns, dueAt: 'due_at', pool: 'query' });
  }

  protected override onStart(): Promise<void> {
    return removeAbandonedSpools();
  }

  /** Works one batch of the import that has waited longest, or of the one named. False if none was due. */
  async step(onlyId?: string): Promise<boolean> {
    // Nearly always there is none, which needs no transaction to tell.
    if ((await this.database.query(`SELECT FROM imports WHERE ${IS_UNFINISHED} LIMIT 1`)).length === 0) return false;
    let job: Leased<DueImport> | undefined;
    try {
      return await this.database.transaction(async (tx) => {
        const where = `${IS_UNFINISHED} AND ($1::bigint IS NULL OR id = $1)`;
        [job] = await this.queue.claim(0, { tx, where, values: [onlyId || null] });
        if (job) await this.record(tx, job, await this.work(tx, job));
        return job !== undefined;
      });
    } catch (err) {
      if (!job || isOutage(err)) throw err;
      // One import's fault must not hold up the others.
      log.error({ import: job.id, err }, 'import batch failed');
      await this.queue.release(job, STALLED_RETRY_SECONDS, { set: 'stalled = true' });
      return true;
    }
  }

  /** Undefined if it has to wait. */
  private async work(tx: Tx, job: DueImport): Promise<BatchResult | undefined> {
    const importer = this.imports.importer(job.kind);
    if (job.status === 'matching') return importer.matchNext(tx, job);
    // A file that is being stored may be relying on the lines that this would take away.
    return (await tryLockTarget(tx, job.kind, job.target)) ? importer.undoNext(tx, job) : undefined;
  }

  private async record(tx: Tx, job: Leased<DueImport>, result: BatchResult | undefined): Promise<void> {
    const { processed, cursor } = result ?? { processed: 0, cursor: job.cursor };
    const finished = job.status === 'matching' ? 'completed' : 'undone';
    const idle = processed === 0 && cursor === job.cursor;
    await this.queue.release(job, idle ? IDLE_RETRY_SECONDS : 0, {
      tx,
      set: 'status = $1, cursor = $2, processed = processed + $3, stalled = false',
      values: [result && cursor === null ? finished : job.status, cursor, processed],
    });
  }
}
