import { z } from 'zod';
import type { AccountConfig, ConfigProblem, Environment } from '#config';
import { decimalsOf, type ViewOf } from '#kernel';
import { optionalKeyProblem, problemsIn } from '../support/account-checks.js';

export const ownKeys = z.object({
  /** Razorpay's settlements do not name their currency. */
  settlementCurrency: z
    .string()
    .refine((code) => decimalsOf(code) !== undefined, 'use an ISO 4217 code such as INR')
    .default('INR'),
  /** The RazorpayX account number, without which its payouts cannot be listed. */
  payoutAccountNumber: z.string('put the number in quotes').min(1).optional(),
});
export type RazorpayAccount = AccountConfig & ViewOf<typeof ownKeys>;

export function check(account: RazorpayAccount, environment: Environment): ConfigProblem[] {
  const key = account.apiKey?.reveal();
  const mode = /^rzp_(test|live)_/.exec(key ?? '')?.[1];
  return problemsIn({
    merchantId: !account.merchantId && 'give the account id, such as acc_1A2b3C4d5E6f7G',
    webhookSecrets: account.webhookSecrets.length === 0 && 'give the secret that you set on the webhook',
    apiKey:
      key !== undefined && !/^[^:]+:./.test(key)
        ? 'write the key as id:secret'
        : optionalKeyProblem(account, mode, environment),
  });
}
