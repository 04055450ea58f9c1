import type { Environment } from '#config';
import { isReference } from '#kernel';
import type { Adapter, Provider, ProviderEvent, Reading } from '../adapter.js';
import { optionalFields } from '../support/fields.js';
import { hintEvent, sameReading } from '../support/hints.js';
import { parseJson } from '../support/json.js';
import { checkSecrets, isText, sameSecret } from '../support/webhooks.js';
import { check, ownKeys, type XenditAccount } from './account.js';
import { xenditApi } from './api.js';
import { referenceKind } from './ids.js';
import { xenditSettlement } from './settlement.js';
import { readWebhook, typeOf } from './webhooks.js';

export const xendit: Provider<XenditAccount> = { name: 'xendit', extraKeys: () => ownKeys.shape, check, open };

function open(account: XenditAccount, environment: Environment): Adapter {
  const read = (payload: Buffer): Reading => readWebhook(parseJson(payload), account);

  function eventOf(body: Buffer): ProviderEvent {
    const webhook = parseJson(body);
    const envelope = optionalFields(webhook);
    // `created` is the time of the delivery, and so differs between retries.
    const content = (): string => body.toString().replace(/"created"\s*:\s*"[^"]*"/g, '');
    const event = hintEvent(typeOf(envelope), readWebhook(webhook, account), body, content);
    return isReference(envelope.api_version) ? { ...event, schemaVersion: envelope.api_version } : event;
  }

  return {
    acknowledgement: { status: 200, contentType: 'application/json', body: '{"received":true}' },
    authenticate({ body, headers }, now) {
      const token = headers['x-callback-token'];
      if (!isText(token)) return { refused: 'missing_signature' };
      const signature = checkSecrets(account.webhookSecrets, now, ({ secret }) => sameSecret(token, secret.reveal()));
      return 'refused' in signature ? signature : { ...signature, events: [eventOf(body)] };
    },
    read,
    sameMeaning: sameReading(read),
    referenceKind,
    api: xenditApi(account, environment),
    settlement: xenditSettlement(account),
  };
}
