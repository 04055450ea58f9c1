// Signed Stripe webhooks, each paying one order, from the first request to the last credit. No subscriber.
import assert from 'node:assert/strict';
import { checkBooks, openBooks } from '../peers/books.js';
import { checkPaidOnce, registerOrders, startPaidonce, totalOf } from '../support/paidonce.js';
import { startPeer } from '../support/peers.js';
import { newOrders, paidEvent, signedRequest } from '../support/stripe-events.js';
import { HEADLINE_EVENTS, timeWebhooks } from '../support/webhook-run.js';

export default async function headline(bench) {
  const { events: count = HEADLINE_EVENTS, connections, runs } = bench.options;
  const orders = newOrders(count);
  const total = totalOf(orders);
  const events = orders.map(paidEvent);
  const bytes = JSON.stringify(events[0], null, 2).length;
  console.log(`${count} events of ${bytes} bytes, ${connections} connections, median of ${runs}`);

  const time = (trial) => timeWebhooks(trial, events.map(signedRequest));

  async function paidonce(trial) {
    const server = await startPaidonce(trial);
    await registerOrders(server, orders);
    const figures = await time(trial);
    await checkPaidOnce(server, orders);
    return figures;
  }

  /** A web process with no worker: what is left when no payment is credited at all. */
  async function storeOnly(trial) {
    const server = await startPaidonce(trial, {}, ['--role', 'web']);
    server.isIdle = () => true;
    const figures = await time(trial);
    assert.deepEqual(await trial.sql('SELECT count(*)::int FROM receipts'), [{ count }]);
    return figures;
  }

  async function timePeer(trial, name) {
    await startPeer(trial, name);
    return time(trial);
  }

  const peerWithBooks = (name) => async (trial) => {
    await openBooks(trial, orders);
    const figures = await timePeer(trial, name);
    await checkBooks(trial, count, total);
    return figures;
  };

  async function mirror(trial) {
    const figures = await timePeer(trial, 'stripe-sync-engine');
    const mirrored = await trial.sql('SELECT count(*)::int, sum(amount_received)::text FROM stripe.payment_intents');
    assert.deepEqual(mirrored, [{ count, sum: String(total) }]);
    return figures;
  }

  const { paidonce: ours, ...peers } = await bench.compare({
    paidonce,
    'pg-boss': peerWithBooks('pg-boss'),
    'graphile-worker': peerWithBooks('graphile-worker'),
    'stripe-sync-engine': mirror,
    'one-statement': peerWithBooks('one-statement'),
    'store-only': storeOnly,
    ceiling: (trial) => timePeer(trial, 'ceiling'),
  });
  for (const [name, theirs] of ours ? Object.entries(peers) : []) {
    console.log(`paidonce: ${(ours['events/s'] / theirs['events/s']).toFixed(2)}× ${name}`);
  }
}
