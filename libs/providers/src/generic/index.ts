import { isDeepStrictEqual } from 'node:util';
import type { Environment } from '#config';
import type { Adapter, Provider } from '../adapter.js';
import { optionalFields } from '../support/fields.js';
import { parseJson } from '../support/json.js';
import { providerEvent } from '../support/webhooks.js';
import { check, ownKeys, type GenericAccount } from './account.js';
import { statusApi } from './api.js';
import { readMessage } from './messages.js';
import { genericSettlement } from './settlement.js';
import { signatureVerifier } from './signature.js';

/** Standard Webhooks that carry facts in our own format, for any gateway behind a small translator. */
export const generic: Provider<GenericAccount> = { name: 'generic', extraKeys: () => ownKeys.shape, check, open };

function open(account: GenericAccount, environment: Environment): Adapter {
  const verify = signatureVerifier(account.webhookSecrets);
  const { statusUrl = account.apiBaseUrl, paymentIdPrefix, checkoutIdPrefix } = account;
  return {
    acknowledgement: { status: 200, body: '' },
    authenticate(request, now) {
      const signature = verify(request, now);
      if ('refused' in signature) return signature;
      const id = String(request.headers['webhook-id']);
      const message = parseJson(request.body);
      const { type } = optionalFields(message);
      const event = providerEvent({ id, type }, request.body, readMessage(message, account, environment), id);
      return { keyVersion: signature.keyVersion, events: [event] };
    },
    read: (payload) => readMessage(parseJson(payload), account, environment),
    sameMeaning(stored, redelivered) {
      if (stored.equals(redelivered)) return true;
      const [a, b] = [stored, redelivered].map((payload) => optionalFields(parseJson(payload)).data);
      return a !== undefined && isDeepStrictEqual(a, b);
    },
    referenceKind(id) {
      if (paymentIdPrefix !== undefined && id.startsWith(paymentIdPrefix)) return 'payment';
      return checkoutIdPrefix !== undefined && id.startsWith(checkoutIdPrefix) ? 'checkout' : 'unknown';
    },
    api: statusUrl === undefined ? undefined : statusApi(statusUrl, account, environment),
    settlement: genericSettlement,
  };
}
