import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { WEBHOOK_SECRET } from './stripe-events.js';

export function startPeer(trial, name) {
  return trial.start(fileURLToPath(new URL(`../peers/${name}.js`, import.meta.url)), [], { WEBHOOK_SECRET });
}

export async function startShop(trial) {
  const shop = await startPeer(trial, 'shop');
  const file = trial.write('shop.secret', `whsec_${randomBytes(32).toString('base64')}`);
  return {
    url: shop.url,
    subscriber: { id: 'shop', url: shop.url, secrets: [{ version: '1', file }] },
    /** Waits for these events, checks that each came once, and gives the times of their arrival. */
    async receive(ids) {
      const arrivals = await shop.call(`/${ids.length}`);
      const times = new Map(arrivals.map(({ id, atMs }) => [id, atMs]));
      assert.ok(arrivals.length === ids.length && ids.every((id) => times.has(id)), 'each event reached the shop once');
      return ids.map((id) => times.get(id));
    },
  };
}
