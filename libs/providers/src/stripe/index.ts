import type { Environment } from '#config';
import type { Adapter, Provider, ProviderEvent, Reading } from '../adapter.js';
import { optionalFields } from '../support/fields.js';
import { parseJson } from '../support/json.js';
import { providerEvent } from '../support/webhooks.js';
import { check, ownKeys, type StripeAccount } from './account.js';
import { stripeApi } from './api.js';
import { clientFactory } from './client.js';
import { readEvent } from './events.js';
import { isCheckoutId } from './objects.js';
import { blankClientSecrets, sameEvent } from './payload.js';
import { stripeSettlement } from './settlement.js';
import { signatureVerifier } from './signature.js';

export const stripe: Provider<StripeAccount> = { name: 'stripe', extraKeys: () => ownKeys.shape, check, open };

function open(account: StripeAccount, environment: Environment): Adapter {
  const verify = signatureVerifier(account.webhookSecrets);
  const clientFor = account.apiKey && clientFactory(account.apiKey, account.apiBaseUrl);
  const read = (event: unknown): Reading => readEvent(event, account, environment);

  function eventOf(body: Buffer, text: string): ProviderEvent {
    const blanked = blankClientSecrets(text);
    const event = parseJson(blanked);
    const { id, type, api_version: version } = optionalFields(event);
    const payload = blanked.length === text.length ? body : Buffer.from(blanked);
    return providerEvent({ id, type, version }, payload, read(event), body);
  }

  return {
    acknowledgement: { status: 200, contentType: 'application/json', body: '{"received":true}' },
    authenticate({ body, headers }, now) {
      const text = body.toString();
      const signature = verify(text, headers['stripe-signature'], now);
      return 'refused' in signature ? signature : { keyVersion: signature.keyVersion, events: [eventOf(body, text)] };
    },
    read: (payload) => read(parseJson(payload)),
    sameMeaning: (stored, redelivered) => sameEvent(stored, redelivered, read),
    // A charge id is left unknown: it names the payment only when there is no intent.
    referenceKind: (id) => (id.startsWith('pi_') ? 'payment' : isCheckoutId(id) ? 'checkout' : 'unknown'),
    api: clientFor && stripeApi(clientFor, account, read),
    settlement: stripeSettlement(account, clientFor),
  };
}
