import { allBut, type Imitation } from '../imitation.js';
import { usualSettings } from '../usual-settings.js';
import { PaypalApi } from './api.js';
import { EventLog } from './events.js';
import { invoiceId, Invoices } from './invoices.js';
import { Resources } from './resources.js';
import { Signer } from './signer.js';
import { subscriptionId, Subscriptions } from './subscriptions.js';
import { productOf } from './values.js';

// One for all accounts, as at PayPal, and made only when needed: an RSA key takes a while.
let sharedSigner: Signer | undefined;
const signer = (): Signer => (sharedSigner ??= new Signer());

export const paypal: Imitation = {
  provider: 'paypal',
  abilities: allBut('virtual_account', 'surcharge', 'transfer', 'payout', 'free_order', 'customer_credit', 'proration'),
  currencies: ['USD', 'JPY', 'HUF'],
  newCredentials: (randomHex) => ({
    webhookSecret: randomHex(17).toUpperCase(),
    apiKey: `A${randomHex(40)}:E${randomHex(40)}`,
  }),
  newMerchantId: (randomHex) => randomHex(13).toUpperCase(),

  open(account) {
    const { orderReferenceKey } = account;
    const newId = (): string => account.randomHex(17).toUpperCase();
    const resources = new Resources(account);
    const [subscriptions, invoices] = [new Subscriptions(resources), new Invoices(account)];
    const events = new EventLog(resources, subscriptions, invoices, newId);
    const api = new PaypalApi(account, resources, subscriptions, invoices, events);
    return {
      settings: usualSettings(account, orderReferenceKey ? { orderReferenceKey } : {}),
      newId: (kind) => (kind === 'dispute' ? `PP-D-${newId()}` : newId()),
      providerReference(checkout) {
        if (productOf(checkout) === 'order') return checkout.id;
        if (productOf(checkout) === 'invoice') return invoiceId(checkout);
        return checkout.follows ? undefined : subscriptionId(checkout);
      },
      announce: (change) =>
        events.record(change).map((event) => ({
          type: event.event_type,
          sign(now, { webhookSecret }) {
            const body = JSON.stringify(event);
            return { headers: signer().headers(body, webhookSecret, account.apiBaseUrl, now), body };
          },
        })),
      answer(request) {
        const { pathname } = request.url;
        if (!pathname.startsWith('/v1/notifications/certs/')) return api.answer(request);
        if (pathname !== signer().path) return { status: 404, body: '{}' };
        return { status: 200, headers: { 'content-type': 'application/x-pem-file' }, body: signer().certificate };
      },
    };
  },
};
