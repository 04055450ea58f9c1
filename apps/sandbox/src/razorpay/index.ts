import { createHmac } from 'node:crypto';
import { allBut, type Dialect, type ImitatedAccount, type Imitation, type Webhook } from '../imitation.js';
import { unixSeconds } from '../times.js';
import { usualSettings } from '../usual-settings.js';
import { RazorpayApi, refusal } from './api.js';
import { noticesOf, type Notice } from './events.js';
import { publicId } from './products.js';
import { Subscriptions } from './subscriptions.js';

export const razorpay: Imitation = {
  provider: 'razorpay',
  // Authorisations and disputes are worded too, but do not behave as those abilities promise: Razorpay captures only
  // in full, and takes a dispute's money only when it is lost. A change to a cheaper plan is a refund, not a proration.
  abilities: allBut(
    'manual_capture',
    'dispute',
    'dispute_fee',
    'reversal',
    'free_order',
    'customer_credit',
    'proration',
    'voucher',
  ),
  currencies: ['INR', 'USD', 'JPY'],
  newCredentials: (randomHex) => ({
    webhookSecret: randomHex(32),
    apiKey: `rzp_test_${randomHex(14)}:${randomHex(24)}`,
  }),
  newMerchantId: (randomHex) => `acc_${randomHex(14)}`,
  open,
};

const ID_PREFIXES = {
  checkout: 'order',
  payment: 'pay',
  capture: 'txn',
  refund: 'rfnd',
  dispute: 'disp',
  transfer: 'pout',
  payout: 'setl',
};

function open(account: ImitatedAccount): Dialect {
  const { merchantId, randomHex, orderReferenceKey = 'order_reference' } = account;
  const subscriptions = new Subscriptions(orderReferenceKey);
  const api = new RazorpayApi(account.truth, orderReferenceKey, subscriptions);

  function webhook([type, entities, datedAt]: Notice, at: Date): Webhook {
    const id = randomHex(14);
    const body = JSON.stringify({
      entity: 'event',
      account_id: merchantId,
      event: type,
      contains: Object.keys(entities),
      payload: Object.fromEntries(Object.entries(entities).map(([name, entity]) => [name, { entity }])),
      created_at: unixSeconds(datedAt ?? at),
    });
    return {
      type,
      sign: (_now, { webhookSecret }) => ({
        body,
        headers: {
          'content-type': 'application/json',
          'x-razorpay-event-id': id,
          'x-razorpay-signature': createHmac('sha256', webhookSecret).update(body).digest('hex'),
        },
      }),
    };
  }

  return {
    settings: usualSettings(account, { payoutAccountNumber: '2323230000000001' }),
    newId: (kind) => `${ID_PREFIXES[kind]}_${randomHex(14)}`,
    providerReference: publicId,
    announce(change) {
      if (change.kind === 'checkout') subscriptions.record(change.checkout);
      api.record(change);
      return noticesOf(change, orderReferenceKey, subscriptions).map((notice) => webhook(notice, change.at));
    },
    answer({ url, headers }) {
      const expected = `Basic ${Buffer.from(account.credentials.apiKey).toString('base64')}`;
      return headers.authorization === expected ? api.answer(url) : refusal(401, 'Authentication failed');
    },
  };
}
