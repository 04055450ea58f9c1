import { z } from 'zod';
import type { AccountConfig, ConfigProblem, Environment } from '#config';
import { CURRENCIES, type ViewOf } from '#kernel';
import { problemsIn } from '../support/account-checks.js';
import type { Fields } from '../support/fields.js';

export const ownKeys = z.object({
  /** The currencies that the account holds. Others are left out of sweeps and settlement. */
  currencies: z.array(z.enum(CURRENCIES, 'use an ISO 4217 code such as IDR')).min(1).optional(),
  /** Whether `merchantId` is a xenPlatform sub-account, read with the platform's key. */
  subAccount: z.boolean().optional(),
});
export type XenditAccount = AccountConfig & ViewOf<typeof ownKeys>;

/** Xendit gives a balance for one currency at a time. */
const LISTED_CURRENCIES = ['IDR', 'PHP', 'MYR', 'THB', 'VND', 'SGD', 'USD', 'HKD', 'AUD', 'EUR', 'GBP'];

const KEY_PREFIXES: Record<Environment, string> = { test: 'xnd_development_', live: 'xnd_production_' };

/** Test and live share one host, and no payload says which it is, so the key alone binds the environment. */
export function check(account: XenditAccount, environment: Environment): ConfigProblem[] {
  return problemsIn({
    merchantId: !account.merchantId && 'give the business id',
    webhookSecrets: account.webhookSecrets.length === 0 && 'give the webhook verification token',
    apiKey: keyProblem(account.apiKey?.reveal(), environment),
  });
}

function keyProblem(key: string | undefined, environment: Environment): string | false {
  if (key === undefined) return 'give a secret key: webhooks are unsigned, and only the API confirms them';
  if (key.startsWith('xnd_public_')) return 'this is a public key; give a secret key that can read';
  const other = environment === 'live' ? 'test' : 'live';
  return key.startsWith(KEY_PREFIXES[other]) && `this is a ${other} key, and the environment is ${environment}`;
}

/** Invoices call the business `user_id`, and fixed virtual accounts `owner_id`. Disputes do not name it. */
export function isForeign(object: Fields, { merchantId }: XenditAccount): boolean {
  return (object.business_id ?? object.user_id ?? object.owner_id ?? merchantId) !== merchantId;
}

export function currenciesOf(account: XenditAccount): string[] {
  return [...new Set(account.currencies ?? LISTED_CURRENCIES)];
}

/** The name of the transaction list with no filter, which has every currency. */
export const ALL_CURRENCIES = 'all';

/** The transaction lists to read, by their currencies. */
export function listsOf(account: XenditAccount): string[] {
  return account.currencies ? currenciesOf(account) : [ALL_CURRENCIES];
}
