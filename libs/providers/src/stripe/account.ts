import { z } from 'zod';
import type { AccountConfig, ConfigProblem, Environment } from '#config';
import type { ViewOf } from '#kernel';
import { optionalKeyProblem, problemsIn } from '../support/account-checks.js';

export const ownKeys = z.object({
  /** Whose id the shop puts in a session's `client_reference_id`. */
  clientReference: z.enum(['order', 'customer']).default('order'),
});
export type StripeAccount = AccountConfig & ViewOf<typeof ownKeys>;

export function check(account: AccountConfig, environment: Environment): ConfigProblem[] {
  const [, type, mode] = /^(pk|sk|rk)_(test|live)_/.exec(account.apiKey?.reveal() ?? '') ?? [];
  return problemsIn({
    webhookSecrets: account.webhookSecrets.length === 0 && "give the endpoint's signing secret",
    apiKey:
      type === 'pk'
        ? 'this is a publishable key; give a restricted key that can read'
        : optionalKeyProblem(account, mode, environment),
  });
}
