import { reply } from '../api-server.js';
import { allBut, type Dialect, type ImitatedAccount, type Imitation, type Webhook } from '../imitation.js';
import { signedHeaders } from '../standard-webhooks.js';
import { factsOf } from './facts.js';
import { statusOf } from './status.js';

/** A translator in front of a gateway that can do everything but list its payments. It signs as Standard Webhooks does. */
export const generic: Imitation = {
  provider: 'generic',
  abilities: allBut('sweep'),
  currencies: ['EUR', 'JPY', 'KWD'],
  newCredentials: (randomHex) => ({
    webhookSecret: `whsec_${Buffer.from(randomHex(64), 'hex').toString('base64')}`,
    apiKey: randomHex(40),
  }),
  open,
};

function open(account: ImitatedAccount): Dialect {
  const { truth, merchantId, randomHex } = account;
  const binding = { environment: 'test', merchantId };

  function webhook(type: string, timestamp: Date, facts: object[]): Webhook {
    const id = `msg_${randomHex(24)}`;
    const body = JSON.stringify({ type, timestamp, data: { ...binding, facts } });
    return { type, sign: (now, { webhookSecret }) => ({ body, headers: signedHeaders(webhookSecret, id, now, body) }) };
  }

  return {
    settings: (secret) => ({
      merchantId,
      webhookSecrets: [{ version: '1', ...secret('webhook', account.credentials.webhookSecret) }],
      apiKey: secret('api', account.credentials.apiKey),
      statusUrl: `${account.apiBaseUrl}/status`,
      paymentIdPrefix: 'payment_',
      checkoutIdPrefix: 'checkout_',
    }),
    newId: (kind) => `${kind}_${randomHex(20)}`,
    providerReference: ({ id }) => id,
    announce(change) {
      const facts = factsOf(change);
      return facts.length === 0 ? [] : [webhook(`${change.kind}.updated`, change.at, facts)];
    },
    answer({ url, headers }) {
      if (headers.authorization !== `Bearer ${account.credentials.apiKey}`) return reply(401, {});
      const status =
        url.pathname === '/status' && statusOf(truth, url.searchParams.get('kind'), url.searchParams.get('id') ?? '');
      return status ? reply(200, { ...binding, ...status }) : reply(404, {});
    },
  };
}
