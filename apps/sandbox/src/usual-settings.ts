import type { Dialect, ImitatedAccount } from './imitation.js';

/** The settings of a provider that has one webhook secret and one API key. */
export function usualSettings(account: ImitatedAccount, extra: object = {}): Dialect['settings'] {
  return (secret) => ({
    merchantId: account.merchantId,
    webhookSecrets: [{ version: '1', ...secret('webhook', account.credentials.webhookSecret) }],
    apiKey: secret('api', account.credentials.apiKey),
    apiBaseUrl: account.apiBaseUrl,
    ...extra,
  });
}
