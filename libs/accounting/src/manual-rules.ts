import { describeMoney, groupBy, ORDER_ACCOUNTS, Refusal, sumMinor } from '#kernel';
import { netted, type LedgerAccount, type Posting } from '#ledger';
import { moneyOf } from './validation.js';

/** Debits are positive. */
export interface ManualPosting {
  readonly account: string;
  readonly currency: string;
  readonly amount: string;
}

/** The postings of an entry that a person may make, in a fixed order. Pure. */
export function manualPostings(
  asked: readonly ManualPosting[],
  banks: readonly { readonly id: string; readonly currency: string }[],
  chart: readonly string[],
): Posting[] {
  const open = chart.filter((account) => !account.includes(':') && !ORDER_ACCOUNTS.includes(account));
  const refuse = (code: string, message: string): Refusal => new Refusal('invalid', code, message);
  const postings = netted(
    asked.map(({ account, currency, amount }) => {
      if (ORDER_ACCOUNTS.includes(account)) {
        throw refuse('account_not_manual', `Only orders and their cases change ${account}. Resolve the case instead.`);
      }
      const bank = banks.find(({ id }) => account === `bank:${id}`);
      if (!bank && !account.startsWith('provider:') && !open.includes(account)) {
        const message = `There is no account ${account}. Use provider:{id}, bank:{id}, or one of: ${open.join(', ')}. The config can add more, under accounting.accounts.`;
        throw refuse('unknown_account', message);
      }
      if (bank && bank.currency !== currency) throw refuse('invalid_amount', `${account} is in ${bank.currency}.`);
      return { account: account as LedgerAccount, ...moneyOf(amount, currency) };
    }),
  );
  if (postings.length === 0) throw refuse('empty_entry', 'The entry moves no money.');
  for (const [currency, same] of groupBy(postings, (posting) => posting.currency)) {
    const minor = sumMinor(same.map((posting) => posting.minor));
    if (minor === 0n) continue;
    throw refuse('entry_unbalanced', `The lines add up to ${describeMoney({ currency, minor })}, not to zero.`);
  }
  if (providersIn(postings).length > 1) {
    throw refuse('several_providers', 'An entry can name one provider account. Make two, through in_transit.');
  }
  return postings.sort((a, b) => (`${a.currency} ${a.account}` < `${b.currency} ${b.account}` ? -1 : 1));
}

export function providersIn(postings: readonly { readonly account: string }[]): string[] {
  return [...new Set(postings.flatMap(({ account }) => /^provider:(.*)$/s.exec(account)?.[1] ?? []))];
}

/** The provider or bank that reports put the entry down to. */
export function originOf(postings: readonly Posting[]): string {
  const first = (prefix: string): string | undefined =>
    postings.find(({ account }) => account.startsWith(prefix))?.account;
  return first('provider:') ?? first('bank:') ?? 'manual';
}
