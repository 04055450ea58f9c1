import type { Imitation } from '../imitation.js';
import { usualSettings } from '../usual-settings.js';
import { StripeApi } from './api.js';
import { newsOf, webhookOf } from './events.js';
import { seconds } from './objects.js';

const API_VERSION = '2026-12-16.endive';
const ID_PREFIXES = {
  checkout: 'cs_test',
  payment: 'pi',
  capture: 'capture',
  refund: 're',
  dispute: 'dp',
  transfer: 'tr',
  payout: 'po',
};

export const stripe: Imitation = {
  provider: 'stripe',
  abilities: ['status_query', 'sweep', 'manual_capture', 'refund_failure', 'dispute', 'dispute_fee', 'payout'],
  currencies: ['MYR', 'USD', 'EUR', 'JPY'],
  newCredentials: (randomHex) => ({ webhookSecret: `whsec_${randomHex(32)}`, apiKey: `rk_test_${randomHex(48)}` }),
  newMerchantId: (randomHex) => `acct_${randomHex(16)}`,

  open(account) {
    const { randomHex, orderReferenceKey = 'order_reference' } = account;
    const api = new StripeApi(account, orderReferenceKey);
    return {
      settings: usualSettings(account),
      newId: (kind) => `${ID_PREFIXES[kind]}_${randomHex(24)}`,
      providerReference: (checkout) => checkout.id,
      announce(change) {
        const events = newsOf(change, orderReferenceKey).map(([type, object]) => ({
          id: `evt_${randomHex(24)}`,
          object: 'event',
          api_version: API_VERSION,
          created: seconds(change.at),
          data: { object },
          livemode: false,
          pending_webhooks: 0,
          request: { id: null, idempotency_key: null },
          type,
        }));
        api.record(change, events);
        return events.map(webhookOf);
      },
      answer: (request) => api.answer(request),
    };
  },
};
