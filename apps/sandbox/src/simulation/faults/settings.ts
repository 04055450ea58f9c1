import { becomesTrue } from '../../becomes-true.js';
import { NEVER_REGISTERED } from '../stories/index.js';
import type { Overrides, World } from '../world.js';
import type { Fault } from './fault.js';

const MAX_BOOKING_MS = 600_000;

/** A whole rotation, at every provider: both secrets are configured before the new one signs anything. */
export const rotateSecrets: Fault = async ({ world, random }) => {
  for (const account of world.accounts) account.forgetOldSecrets();
  const rotating = world.accounts.filter((account) => account.hasWebhookSecrets);
  const next = rotating.map((account) => account.issueSecret(new Date(Date.now() + 3_600_000)));
  world.configure();
  for (const instance of random.shuffled(world.instances)) {
    await instance.stop('SIGTERM');
    await instance.start();
  }
  rotating.forEach((account, index) => (account.credentials = next[index]!));
};

/** A payment with no order is booked, `unknownOrders` changes, and a refund has the payment judged again. */
export const changeUnknownOrders: Fault = async ({ world, traffic, random, report }) => {
  const { shared } = world;
  const order = (await traffic.playExtra(1, NEVER_REGISTERED, shared, random))[0]!;
  const payment = order.checkouts[0]!.payments[0]!;
  const isBooked = async (): Promise<boolean> =>
    (await world.postgres.sql(`SELECT FROM entries_of_payment('${shared.id}', '${payment.id}')`)).length > 0;
  if (!(await becomesTrue(isBooked, MAX_BOOKING_MS))) return report(`${order.reference} was not booked in time`);
  world.sharedUnknownOrders = world.sharedUnknownOrders === 'book' ? 'review' : 'book';
  world.configure();
  const reloaded = await Promise.all(world.instances.map((instance) => instance.reload()));
  if (reloaded.includes(false)) report('a change of unknownOrders was not put in force');
  shared.refund(payment, { amountMinor: order.fortieths(10) });
};

/** Starts further processes with settings that would alter what is booked. Each must refuse, and say why. */
export const changeFixedSettings: Fault = async ({ world, report }) => {
  const { calendar } = world;
  const hasBooks = async (): Promise<boolean> =>
    (await world.postgres.sql(`SELECT FROM entries WHERE account LIKE '%-shop' LIMIT 1`)).length > 0;
  await becomesTrue(hasBooks, MAX_BOOKING_MS);
  const changes: Overrides[] = [
    { booksFrom: calendar.dayOf(new Date(Date.now() + 86_400_000)) },
    { timeZone: calendar.timeZone === 'Asia/Tokyo' ? 'UTC' : 'Asia/Tokyo' },
  ];
  for (const change of changes) {
    const [name] = Object.keys(change) as [string];
    if (!(await refusalOf(world, change)).includes(name)) report(`a change of ${name} under data was not refused`);
  }
};

async function refusalOf(world: World, change: Overrides): Promise<string> {
  const rival = world.rival(change);
  try {
    await rival.start();
    await rival.stop('SIGKILL');
    return '';
  } catch {
    return rival.output;
  }
}
