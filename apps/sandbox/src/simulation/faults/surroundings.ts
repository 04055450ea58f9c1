import { setTimeout as sleep } from 'node:timers/promises';
import type { LoopbackServer } from '../../loopback.js';
import { becomesTrue } from '../../becomes-true.js';
import type { Random } from '../../random.js';
import { DECLINED, PAID } from '../stories/index.js';
import type { Fault } from './fault.js';

const REFUSED_EVENTS = 50;
const MAX_WAIT_MS = 60_000;
/** A delivery takes well under a second. Waiting behind the refused events takes a second for each. */
const MAX_DELIVERY_SECONDS = 20;
/** If the shop took this many others meanwhile, the wait was an ordinary backlog. */
const BACKLOG_EVENTS = 500;

async function unwell(server: LoopbackServer, random: Random): Promise<void> {
  server.health = random.pick(['down', 'failing', 'hanging']);
  await sleep(random.integer(300, 2000));
  server.health = 'up';
}

export const providerDown: Fault = ({ world, random }) => unwell(random.pick(world.sellers).api, random);

export const providerRateLimiting: Fault = async ({ world, random }) =>
  random.pick(world.sellers).api.throttleFor(random.integer(1, 3));

export const shopDown: Fault = ({ world, random }) => unwell(world.shop, random);

/** The shop answers 400 to every `payment.failed`, until an `order.paid` from behind many of them has got through. */
export const refuseOneEventType: Fault = async ({ world: { shop, shared }, traffic, random, report }) => {
  shop.refusedType = 'payment.failed';
  const before = shop.turnedAway.size;
  await traffic.playExtra(REFUSED_EVENTS, DECLINED, shared, random);
  await shared.courier.settled();
  await becomesTrue(() => shop.turnedAway.size > before, MAX_WAIT_MS);
  // Until their first retries are due.
  await sleep(2000);
  const { reference } = (await traffic.playExtra(1, PAID, shared, random))[0]!;
  const [isShipped, taken] = [(): boolean => shop.fulfilmentsOf(reference) > 0, shop.events.length];
  await becomesTrue(isShipped, MAX_WAIT_MS);
  shop.refusedType = undefined;
  // One that never comes is reported at the end.
  if (!(await becomesTrue(isShipped, MAX_WAIT_MS))) return;
  const { timestamp } = shop.eventsOf(reference).find(({ type }) => type === 'order.paid')!;
  const wasBusy = shop.events.length - taken > BACKLOG_EVENTS;
  if (!wasBusy && Date.now() - Date.parse(timestamp) > MAX_DELIVERY_SECONDS * 1000) {
    report(`an order.paid waited over ${MAX_DELIVERY_SECONDS} s behind events that the shop refused`);
  }
};
