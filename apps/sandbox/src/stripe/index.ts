import { allBut, type Imitation } from '../imitation.js';
import { unixSeconds } from '../times.js';
import { usualSettings } from '../usual-settings.js';
import { StripeApi } from './api.js';
import { newsOf, webhookOf } from './events.js';
import { hasSession, LATEST, relatedId } from './wording.js';

const ID_PREFIXES = {
  checkout: 'cs_test',
  payment: 'pi',
  capture: 'capture',
  refund: 're',
  dispute: 'dp',
  transfer: 'tr',
  payout: 'po',
};

/** An account whose events, and whose replies to a request that names no version, are worded as `apiVersion` has it. */
export const stripeAt = (apiVersion: string): Imitation => ({
  provider: 'stripe',
  abilities: allBut('virtual_account', 'surcharge', 'reversal', 'transfer'),
  currencies: ['MYR', 'USD', 'EUR', 'JPY'],
  newCredentials: (randomHex) => ({ webhookSecret: `whsec_${randomHex(32)}`, apiKey: `rk_test_${randomHex(48)}` }),
  newMerchantId: (randomHex) => `acct_${randomHex(16)}`,

  open(account) {
    const { randomHex, orderReferenceKey = LATEST.referenceKey } = account;
    const wording = { apiVersion, referenceKey: orderReferenceKey };
    const api = new StripeApi(account, wording);
    return {
      settings: usualSettings(account),
      newId: (kind) => `${ID_PREFIXES[kind]}_${randomHex(24)}`,
      providerReference(checkout) {
        // A link's session is made when the customer opens it.
        if (checkout.channel === 'link') return undefined;
        return hasSession(checkout) ? checkout.id : relatedId('in', checkout.id);
      },
      announce(change) {
        const events = newsOf(change, wording).map(([type, object]) => ({
          id: `evt_${randomHex(24)}`,
          object: 'event',
          api_version: apiVersion,
          created: unixSeconds(change.at),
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
});

export const stripe = stripeAt(LATEST.apiVersion);
