import { createHmac } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Environment } from '#config';
import type { Adapter, Provider } from '../adapter.js';
import type { Gate, ProviderApi } from '../api.js';
import { optionalFields } from '../support/fields.js';
import { parseJson } from '../support/json.js';
import { answerOf } from '../support/lookup-results.js';
import { checkSecrets, isText, providerEvent, sameSecret } from '../support/webhooks.js';
import { check, ownKeys, type RazorpayAccount } from './account.js';
import { RazorpayClient } from './client.js';
import { readEvent } from './events.js';
import { isCheckoutId, StatusQuery } from './queries.js';
import { razorpaySettlement } from './settlement.js';
import { listSweep, refusedLists } from './sweep.js';

export const razorpay: Provider<RazorpayAccount> = { name: 'razorpay', extraKeys: () => ownKeys.shape, check, open };

function open(account: RazorpayAccount, environment: Environment): Adapter {
  const read: Adapter['read'] = (payload) => readEvent(parseJson(payload), account, environment);
  return {
    acknowledgement: { status: 200, body: '' },
    authenticate({ body, headers }, now) {
      const { 'x-razorpay-signature': signature, 'x-razorpay-event-id': id } = headers;
      if (!isText(signature)) return { refused: 'missing_signature' };
      const signed = checkSecrets(account.webhookSecrets, now, ({ secret }) =>
        sameSecret(signature, createHmac('sha256', secret.reveal()).update(body).digest('hex')),
      );
      if ('refused' in signed) return signed;
      const envelope = parseJson(body);
      const type = optionalFields(envelope).event;
      // The id is not signed. A body replayed under a new one repeats known facts, which book nothing.
      const event = providerEvent({ id, type }, body, readEvent(envelope, account, environment));
      return { keyVersion: signed.keyVersion, events: [event] };
    },
    read,
    // Razorpay does not promise that a retry has the same bytes.
    sameMeaning(stored, redelivered) {
      if (stored.equals(redelivered)) return true;
      const reading = read(stored);
      return (
        (reading.outcome === 'read' || reading.outcome === 'ignored') && isDeepStrictEqual(reading, read(redelivered))
      );
    },
    referenceKind: (id) => (id.startsWith('pay_') ? 'payment' : isCheckoutId(id) ? 'checkout' : 'unknown'),
    api: account.apiKey && apiOf(account),
    settlement: razorpaySettlement(account),
  };
}

function apiOf(account: RazorpayAccount): ProviderApi {
  async function checkKey(gate: Gate): Promise<void> {
    await new RazorpayClient(account, gate).find(['payments'], { count: 1 });
  }
  return {
    // Razorpay publishes no limit.
    requestsPerSecond: 5,
    canQuery: () => true,
    query: (target, gate) => answerOf(new StatusQuery(new RazorpayClient(account, gate), account).find(target)),
    checkKey,
    async missingPermissions(gate) {
      // A wrong key is refused in the same way as a product that the account lacks.
      await checkKey(gate);
      return refusedLists(new RazorpayClient(account, gate), account);
    },
    sweep: listSweep(account),
  };
}
