import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Database } from './database.js';
import { RetentionJob } from './retention-job.js';
import { sql } from './sql.js';

const BATCH_SIZE = 2000;

export interface Purge {
  readonly after: keyof Settings['current']['retention'];
  /** Deals with up to $2 rows that are older than $1 days, and returns a row for each. It skips locked ones. */
  readonly statement: string;
}

/** A job that removes a module's old rows, a short transaction at a time. */
@Injectable()
export abstract class Purger extends RetentionJob {
  protected abstract readonly purges: readonly Purge[];

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    super(new.target.name, settings);
  }

  protected async purgeBatch(): Promise<boolean> {
    let more = false;
    for (const { after, statement } of this.purges) {
      const days = this.settings.current.retention[after];
      if (days === 'forever') continue;
      const purged = await this.database.transaction((tx) => sql(tx, statement, [days, BATCH_SIZE]));
      more ||= purged.length === BATCH_SIZE;
    }
    return more;
  }
}
