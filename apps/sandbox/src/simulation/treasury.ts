import type { SandboxAccount } from '../account.js';
import { minorUnits } from '../amounts.js';
import { becomesTrue } from '../becomes-true.js';
import { adyenPayoutText, adyenReport } from '../settlement/adyen.js';
import { ProviderBalance, type BalanceLine } from '../settlement/balance.js';
import { bankStatement, type Deposit } from '../settlement/bank-statement.js';
import { stripeReport } from '../settlement/stripe.js';
import type { Payout } from '../truth.js';
import { Books } from './books.js';
import { insist } from './retries.js';
import type { Staff } from './staff.js';
import { bankAccountOf, type World } from './world.js';

interface BankLineView {
  readonly id: string;
  readonly text: string;
  readonly status: string;
}

/** The providers' payouts, and the reports and bank statements that finance imports for them. */
export class Treasury {
  /** What payouts, reports and statements add to the orders' own books. */
  readonly books = new Books();
  readonly counts = { payouts: 0, lines: 0, undone: 0 };
  /** The imports and acts that could not be done. */
  readonly failures: string[] = [];
  private readonly deposits: Map<ProviderBalance, Deposit[]>;
  private importing: Promise<unknown> = Promise.resolve();
  private rounds = 0;

  constructor(
    private readonly world: World,
    private readonly staff: Staff,
  ) {
    this.deposits = new Map(world.reporting.map((account) => [new ProviderBalance(account), []]));
  }

  /** Each provider pays out all that it holds. The files are imported in the background, ahead of some webhooks. */
  payOut(): void {
    const round = ++this.rounds;
    const jobs = [...this.deposits.keys()].map((balance) => this.payOutFrom(balance, round));
    this.importing = this.importing
      .then(() => Promise.all([...jobs.map(async (job) => job?.()), this.undoMistake(round)]))
      .catch((error: Error) => this.failures.push(`finance gave up: ${error.message}`));
  }

  async imported(): Promise<void> {
    await this.importing;
  }

  private payOutFrom(balance: ProviderBalance, round: number): (() => Promise<void>) | undefined {
    const { account } = balance;
    balance.charge(minorUnits(2, account.currency));
    const payout = balance.payOut();
    if (!payout) return undefined;
    const lines = balance.lines.filter(({ paidOutIn }) => paidOutIn === payout);
    this.expect(account, payout, lines);
    this.counts.payouts++;
    this.counts.lines += lines.length;

    const isAdyen = account.imitation.provider === 'adyen';
    const report = isAdyen ? adyenReport(balance, payout) : stripeReport(lines);
    const losesReference = !isAdyen && round % 2 === 0;
    const usualText = isAdyen ? adyenPayoutText(balance, payout) : `STRIPE PAYOUT ${payout.id}`;
    const text = losesReference ? `TRANSFER ${round}` : usualText;
    const deposits = this.deposits.get(balance)!;
    deposits.push({ at: payout.createdAt, amountMinor: payout.amountMinor, text });
    // Each statement repeats the ones before it.
    const { id, number: iban, currency } = bankAccountOf(account);
    const statement = bankStatement({ iban, currency }, deposits[0]!.at, payout.createdAt, deposits);
    return async () => {
      await Promise.all([
        this.upload('/v1/settlements/imports', { account: account.id }, report),
        this.upload('/v1/bank/imports', { bankAccount: id }, statement),
      ]);
      if (losesReference) await this.matchByHand(account, payout, text);
    };
  }

  /** Books a payout and its report's fees. A dispute's fee is left out, since it is booked with its order. */
  private expect(account: SandboxAccount, payout: Payout, lines: readonly BalanceLine[]): void {
    const { calendar } = this.world;
    const { createdAt, amountMinor, currency } = payout;
    const provider = `provider:${account.id}`;
    for (const { kind, at, grossMinor, feeMinor } of lines) {
      if (kind === 'dispute') continue;
      const fees = kind === 'fee' ? -grossMinor : feeMinor;
      this.books.post(calendar.dayOf(at, calendar.firstOpenDay), currency, { fees, [provider]: -fees });
    }
    this.books.post(calendar.dayOf(createdAt), currency, { in_transit: amountMinor, [provider]: -amountMinor });
    const bankDay = createdAt.toISOString().slice(0, 10);
    this.books.post(bankDay, currency, {
      in_transit: -amountMinor,
      [`bank:${bankAccountOf(account).id}`]: amountMinor,
    });
  }

  private async matchByHand(account: SandboxAccount, payout: Payout, text: string): Promise<void> {
    const find = async (): Promise<BankLineView | undefined> => {
      const query = { bankAccount: bankAccountOf(account).id };
      return (await this.world.admin().list<BankLineView>('/v1/bank/lines', query)).find((line) => line.text === text);
    };
    const line = await insist(find);
    if (!line) throw new Error(`The bank line ${text} is missing`);
    const payouts = [{ account: account.id, reference: payout.id }];
    await this.staff.act(
      `/v1/bank/lines/${line.id}/match`,
      { payouts },
      async () => (await find())!.status === 'matched',
    );
  }

  /** Imports a file that was meant for another installation, and undoes it once it is booked. */
  private async undoMistake(round: number): Promise<void> {
    const { id: account, currency } = this.world.shared;
    const fileName = `mistake-${round}.csv`;
    const file = `id,type,date,currency,gross\nmistake-${round},fee,${new Date().toISOString()},${currency},-3.00\n`;
    await this.upload('/v1/settlements/imports', { account, fileName }, file);
    const imports = await insist(() =>
      this.world.admin().list<{ id: string; fileName: string }>('/v1/imports', { account }),
    );
    for (const { id } of imports.filter((each) => each.fileName === fileName)) {
      const path = `/v1/imports/${id}`;
      const status = async (): Promise<string> => (await this.world.admin().get<{ status: string }>(path)).status;
      await becomesTrue(async () => (await status()) === 'completed', this.staff.patienceMs);
      await this.staff.act(`${path}/undo`, {}, async () => (await status()).startsWith('undo'));
    }
    this.counts.undone++;
  }

  private async upload(path: string, query: Record<string, string>, file: string): Promise<void> {
    await insist(() => this.world.finance().upload(path, query, file));
  }
}
