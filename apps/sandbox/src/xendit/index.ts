import type { Imitation, Webhook } from '../imitation.js';
import { uuidOf } from '../uuid.js';
import type { Change, Payment } from '../truth.js';
import { usualSettings } from '../usual-settings.js';
import { XenditApi } from './api.js';
import * as worded from './objects.js';
import type { XenditObject } from './objects.js';

const ID_PREFIXES = {
  checkout: 'pr',
  payment: 'py',
  capture: 'cap',
  refund: 'rfd',
  dispute: 'mi-dspt',
  transfer: 'po',
  payout: 'wd',
};

/** Nothing announces a payment that is pending, cancelled or taken back. */
const PAYMENT_EVENTS: Partial<Record<Payment['state'], string>> = {
  authorized: 'payment.authorization',
  failed: 'payment.failure',
  captured: 'payment.capture',
};

/** Payments v3: a checkout is a payment request, and a virtual account a reusable payment code. */
export const xendit: Imitation = {
  provider: 'xendit',
  // Disputes are announced and answered too, but take money only once lost, which the `dispute` ability does not mean.
  abilities: ['status_query', 'sweep', 'manual_capture', 'virtual_account', 'refund_failure', 'reversal', 'transfer'],
  currencies: ['IDR', 'MYR', 'PHP'],
  newCredentials: (randomHex) => ({ webhookSecret: randomHex(48), apiKey: `xnd_development_${randomHex(64)}` }),
  newMerchantId: (randomHex) => randomHex(24),

  open(account) {
    const api = new XenditApi(account);
    return {
      settings: usualSettings(account),
      newId: (kind) => `${ID_PREFIXES[kind]}-${uuidOf(account.randomHex(32))}`,
      providerReference: (checkout) => checkout.id,
      announce(change) {
        api.record(change);
        const [type, object] = newsOf(change) ?? [];
        return type && object ? [webhookOf(type, object, account.merchantId)] : [];
      },
      answer: (request) => api.answer(request),
    };
  },
};

function newsOf(change: Change): [type: string | undefined, object: XenditObject] | undefined {
  switch (change.kind) {
    case 'checkout':
      if (change.checkout.state !== 'expired') return undefined;
      return ['payment_request.expiry', worded.paymentRequest(change.checkout)];
    case 'payment':
      return [PAYMENT_EVENTS[change.payment.state], worded.payment(change.payment)];
    case 'refund': {
      if (change.refund.state === 'pending') return undefined;
      const { refund_id: id, ...refund } = worded.refund(change.refund);
      return [
        `refund.${change.refund.state}`,
        { id, payment_request_id: change.refund.payment.checkout.id, ...refund },
      ];
    }
    case 'dispute': {
      const dispute = worded.dispute(change.dispute);
      return [`dispute.${String(dispute.status).toLowerCase()}`, dispute];
    }
    case 'transfer':
      if (change.transfer.state === 'pending') return undefined;
      return [`v3_payout.${change.transfer.state}`, worded.payout(change.transfer)];
    case 'payout':
      return undefined;
  }
}

function webhookOf(event: string, object: XenditObject, businessId: string): Webhook {
  const owner = { business_id: businessId };
  return {
    type: event,
    sign: (now, { webhookSecret }) => ({
      headers: { 'content-type': 'application/json', 'x-callback-token': webhookSecret },
      body: worded.toJson(
        event.startsWith('dispute.')
          ? { event, ...object }
          : { event, ...owner, created: now, data: { ...object, ...owner } },
      ),
    }),
  };
}
