import { z } from 'zod';
import { httpUrl, type AccountConfig, type ConfigProblem, type Environment } from '#config';
import type { ViewOf } from '#kernel';
import { problemsIn } from '../support/account-checks.js';
import { isSigningSecret } from './signature.js';

export const ownKeys = z.object({
  statusUrl: httpUrl.optional(),
  paymentIdPrefix: z.string().min(1).optional(),
  checkoutIdPrefix: z.string().min(1).optional(),
});
export type GenericAccount = AccountConfig & ViewOf<typeof ownKeys>;

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export function check(account: GenericAccount, environment: Environment): ConfigProblem[] {
  const { webhookSecrets, paymentIdPrefix: payment, checkoutIdPrefix: checkout } = account;
  const areSecretsUsable =
    webhookSecrets.length > 0 && webhookSecrets.every(({ secret }) => isSigningSecret(secret.reveal()));
  const url = account.statusUrl === undefined ? undefined : new URL(account.statusUrl);
  const isUrlUnsafe = environment === 'live' && url?.protocol === 'http:' && !LOOPBACK.test(url.hostname);
  const prefixesOverlap = payment && checkout && (payment.startsWith(checkout) || checkout.startsWith(payment));
  return problemsIn({
    webhookSecrets: !areSecretsUsable && 'give whsec_ followed by 24 or more random bytes in base64',
    statusUrl: isUrlUnsafe && 'its replies pay orders, so use https or a loopback address',
    checkoutIdPrefix: prefixesOverlap && 'neither prefix may begin with the other',
  });
}
