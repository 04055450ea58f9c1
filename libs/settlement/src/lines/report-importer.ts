import { Injectable } from '@nestjs/common';
import { reportFileFormat, Settings, type ReportFileFormat } from '#config';
import { Database, Installation, sql, type Tx } from '#database';
import {
  Imports,
  OddDates,
  type BatchJob,
  type BatchResult,
  type Importer,
  type SharedLines,
  type Stored,
  type StoreJob,
} from '#imports';
import { clock, formatMinor } from '#kernel';
import { ProviderAccounts, type LineType } from '#providers';
import { LeftOutRows } from '#tabular';
import { configuredAccount } from '../configured-account.js';
import { lockAccount } from '../locks.js';
import { Coverage } from '../matching/coverage.js';
import { MatchQueue } from '../matching/match-queue.js';
import { LargePayouts } from '../payouts/large-payouts.js';
import { LineStore, MATCH_BATCH_SIZE } from './line-store.js';
import { ClosingBalances, recordBalances } from './provider-balances.js';
import { readReport } from './report-file.js';
import type { SourceLine } from './stored-line.js';

/** A line's strings keep the whole piece of the file that they were cut from in memory. */
const MAX_PIECES_PER_CHUNK = 64;

/** Imports a provider's report file. */
@Injectable()
export class ReportImporter implements Importer {
  readonly kind = 'settlement';
  readonly formatSchema = reportFileFormat;

  constructor(
    imports: Imports,
    private readonly settings: Settings,
    private readonly installation: Installation,
    private readonly providers: ProviderAccounts,
    private readonly lines: LineStore,
    private readonly queue: MatchQueue,
    private readonly coverage: Coverage,
    private readonly database: Database,
  ) {
    imports.register(this);
  }

  /** The config's settings, overridden by those saved since. */
  async formatOf(account: string): Promise<ReportFileFormat> {
    const { reportFormat, reportColumns } = configuredAccount(this.settings, account);
    const [saved] = await this.database.query<{ format: ReportFileFormat }>(
      'SELECT format FROM report_formats WHERE account = $1',
      [account],
    );
    return { ...reportFormat, ...(reportColumns && { columns: reportColumns }), ...saved?.format };
  }

  /** Replaces what was saved before. */
  async saveFormat(tx: Tx, account: string, format: ReportFileFormat): Promise<void> {
    await sql(tx, 'INSERT INTO report_formats VALUES ($1, $2) ON CONFLICT (account) DO UPDATE SET format = $2', [
      account,
      format,
    ]);
  }

  otherSettingsOf(account: string): object {
    const { reportTimeZone = this.settings.current.timeZone } = configuredAccount(this.settings, account);
    return { reportTimeZone };
  }

  sharedLines(tx: Tx, id: string): Promise<SharedLines[]> {
    return sql<SharedLines>(
      tx,
      `SELECT other.import_id AS "importId", count(*)::int AS lines FROM settlement_sightings own, LATERAL (
         SELECT import_id FROM settlement_sightings WHERE id = own.id OFFSET 0) other
       WHERE own.import_id = $1 AND other.import_id IS DISTINCT FROM $1 GROUP BY 1 ORDER BY 1`,
      [id],
    );
  }

  async store(tx: Tx, job: StoreJob): Promise<Stored> {
    const { id: account, reportTimeZone } = configuredAccount(this.settings, job.target);
    const { columns }: ReportFileFormat = job.file.format;
    const { settlement } = this.providers.adapter(account)!;
    const layouts = settlement.layouts(reportTimeZone ?? this.settings.current.timeZone);
    const leftOut = new LeftOutRows();
    const chunks = inChunks(readReport(job, layouts, leftOut, columns));
    const [totals, closing, large] = [new Totals(), new ClosingBalances(), new LargePayouts()];
    const oddDates = new OddDates();
    await lockAccount(tx, 'lines', account);

    const booksFrom = this.installation.booksFrom(account);
    let [added, early] = [0, 0];
    try {
      for (let chunk = await chunks.next(); !chunk.done;) {
        for (const { line, row } of chunk.value) {
          oddDates.add(line.occurredAt.getTime(), row!);
          totals.add(line.type, line.currency, line.grossMinor, line.feeMinor);
          closing.add(line);
          large.add(line);
          if (line.occurredAt < booksFrom) early++;
        }
        let next: ReturnType<typeof chunks.next> | undefined;
        added += await this.lines.add(tx, account, chunk.value, () => {
          next = chunks.next();
          // A bad row surfaces below, once the database has finished.
          next.catch(() => undefined);
        });
        chunk = await (next ?? chunks.next());
      }
    } finally {
      await chunks.return();
    }
    await large.refuseExcessive(tx, account);
    await recordBalances(tx, account, closing.balances, job.id);
    const notes = [
      ...leftOut.notes,
      ...oddDates.notes(clock.nowMs()),
      ...(early > 0 ? [earlyLinesNote(early, booksFrom)] : []),
    ];
    return { added, skipped: totals.count - added, notes, summary: { totals: totals.view() } };
  }

  async matchNext(tx: Tx, { id, target }: BatchJob): Promise<BatchResult> {
    const processed = await this.queue.matchBatch(tx, target, id);
    if (processed > 0) return { processed, cursor: 'matching' };
    return { processed, cursor: (await this.queue.checkTotals(tx, target)) ? 'payouts' : null };
  }

  /** The cursor is the last line withdrawn. All go before any is matched, so that none is booked only to be reversed. */
  async undoNext(tx: Tx, { id, target, cursor }: BatchJob): Promise<BatchResult> {
    await lockAccount(tx, 'lines', target);
    const withdrawn = await this.lines.withdraw(tx, target, id, cursor ?? '0');
    const matched = withdrawn.length > 0 ? 0 : await this.queue.matchBatch(tx, target, id);
    const result = { processed: withdrawn.length, cursor: withdrawn.at(-1) ?? cursor ?? '0' };
    if (withdrawn.length + matched > 0 || (await this.queue.checkOwnTotals(tx, target))) return result;
    await sql(tx, 'DELETE FROM provider_balances WHERE account = $1 AND import_id = $2', [target, id]);
    await this.coverage.reset(tx, target);
    return { processed: 0, cursor: null };
  }
}

function earlyLinesNote(count: number, booksFrom: Date): string {
  return `Lines dated before the account's booksFrom (${booksFrom.toISOString()}): ${count}. They book nothing unless their payment, order or payout is in the books.`;
}

async function* inChunks(batches: AsyncIterable<SourceLine[]>): AsyncGenerator<SourceLine[], void> {
  let chunk: SourceLine[] = [];
  let pieces = 0;
  for await (const batch of batches) {
    for (const sourceLine of batch) {
      if (chunk.push(sourceLine) < MATCH_BATCH_SIZE) continue;
      yield chunk;
      [chunk, pieces] = [[], 0];
    }
    if (++pieces < MAX_PIECES_PER_CHUNK) continue;
    yield chunk;
    [chunk, pieces] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

/** What a file holds, so that a preview shows whether it was read as meant. */
class Totals {
  count = 0;
  private readonly groups = new Map<
    string,
    { type: LineType; currency: string; count: number; gross: bigint; fee: bigint }
  >();

  add(type: LineType, currency: string, grossMinor: bigint, feeMinor: bigint): void {
    const key = type + currency;
    let group = this.groups.get(key);
    if (!group) this.groups.set(key, (group = { type, currency, count: 0, gross: 0n, fee: 0n }));
    this.count++;
    group.count++;
    group.gross += grossMinor;
    group.fee += feeMinor;
  }

  view(): object[] {
    return [...this.groups.values()].map(({ gross, fee, ...group }) => ({
      ...group,
      gross: formatMinor(gross, group.currency),
      fee: formatMinor(fee, group.currency),
      net: formatMinor(gross - fee, group.currency),
    }));
  }
}
