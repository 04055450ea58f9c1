import { allBut, type Dialect, type Imitation, type Webhook } from '../imitation.js';
import { uuidOf } from '../uuid.js';
import { usualSettings } from '../usual-settings.js';
import { XenditApi } from './api.js';
import { newsOf, type News } from './news.js';
import { toJson } from './objects.js';
import { isOlderApi, type UsualProduct } from './products.js';
import { Sales } from './sales.js';

export { USUAL_PRODUCTS as XENDIT_PRODUCTS } from './products.js';

const ID_PREFIXES = {
  checkout: 'pr',
  payment: 'py',
  capture: 'cap',
  refund: 'rfd',
  dispute: 'mi-dspt',
  transfer: 'po',
  payout: 'wd',
};

/** Payments v3: a plain checkout is a payment request, and a virtual account a reusable payment code. */
export const xendit = xenditSelling('payment_request');

/** A shop that takes its plain payments through that product. */
export function xenditSelling(usual: UsualProduct): Imitation {
  return {
    provider: 'xendit',
    // Not `dispute`, since Xendit takes the money only once a dispute is lost. Not `customer`, since it names one
    // only on invoices, sessions and plans.
    abilities: allBut(
      'surcharge',
      'dispute',
      'dispute_fee',
      'payout',
      'free_order',
      'customer_credit',
      'trial',
      'proration',
      'customer',
    ),
    unlisted: ['subscription'],
    currencies: ['IDR', 'MYR', 'PHP'],
    newCredentials: (randomHex) => ({ webhookSecret: randomHex(48), apiKey: `xnd_development_${randomHex(64)}` }),
    newMerchantId: (randomHex) => randomHex(24),

    open(account) {
      const sales = new Sales(usual);
      const api = new XenditApi(account, sales);
      const newId: Dialect['newId'] = (kind) => {
        if (usual === 'fixed_account' && kind === 'payment') return account.randomHex(24);
        const uuid = uuidOf(account.randomHex(32));
        // The older APIs' callbacks add prefixes of their own.
        return isOlderApi(usual) && (kind === 'payment' || kind === 'refund') ? uuid : `${ID_PREFIXES[kind]}-${uuid}`;
      };
      return {
        settings: usualSettings(account),
        newId,
        providerReference(checkout) {
          const { id, product } = sales.of(checkout);
          return ['ewallet', 'qr', 'reusable_link'].includes(product) ? undefined : id;
        },
        announce(change) {
          api.record(change);
          return newsOf(change, sales).map((news) => webhookOf(news, account.merchantId));
        },
        answer: (request) => api.answer(request),
      };
    },
  };
}

function webhookOf({ type, object, flat }: News, businessId: string): Webhook {
  const owner = { business_id: businessId };
  return {
    type,
    sign: (now, { webhookSecret }) => ({
      headers: { 'content-type': 'application/json', 'x-callback-token': webhookSecret },
      body: toJson(
        flat
          ? { ...object, ...(flat.owner && { [flat.owner]: businessId }) }
          : { event: type, ...owner, created: now, data: { ...object, ...owner } },
      ),
    }),
  };
}
