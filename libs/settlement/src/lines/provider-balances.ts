import { column, sql, type Tx } from '#database';
import type { Money } from '#kernel';
import type { SettlementLine } from '#providers';

interface StatedBalance extends Money {
  readonly asOf: Date;
}

export async function recordBalances(
  tx: Tx,
  account: string,
  balances: readonly StatedBalance[],
  importId?: string,
): Promise<void> {
  await sql(
    tx,
    `INSERT INTO provider_balances (account, import_id, as_of, currency, amount)
     SELECT $1, $2, * FROM unnest($3::timestamptz[], $4::text[], $5::bigint[]) ON CONFLICT DO NOTHING`,
    [
      account,
      importId,
      column.time(balances, ({ asOf }) => asOf),
      column.text(balances, ({ currency }) => currency),
      column.bigint(balances, ({ minor }) => minor),
    ],
  );
}

/** Finds each currency's last running balance in a report, whichever way its rows are sorted. */
export class ClosingBalances {
  private readonly latest = new Map<string, SettlementLine>();

  see(line: SettlementLine): void {
    if (line.balanceMinor === undefined) return;
    const held = this.latest.get(line.currency);
    // Of lines with one time, the later starts from the balance that the earlier left.
    const follows = line.balanceMinor - line.grossMinor + line.feeMinor === held?.balanceMinor;
    const ahead = held ? line.occurredAt.getTime() - held.occurredAt.getTime() : 1;
    if (ahead > 0 || (ahead === 0 && follows)) this.latest.set(line.currency, line);
  }

  get balances(): StatedBalance[] {
    return [...this.latest.values()].map(({ occurredAt, currency, balanceMinor }) => ({
      asOf: occurredAt,
      currency,
      minor: balanceMinor!,
    }));
  }
}
