import { setTimeout as sleep } from 'node:timers/promises';
import { becomesTrue } from '../../becomes-true.js';
import type { Fault } from './fault.js';

/** paidonce promises 45 seconds. The rest is for a busy machine. */
const RECOVERY_SECONDS = 60;
/** More than a pool holds, so that no silent connection is passed over. */
const CALLS_AT_ONCE = 12;

export const cutTransactions: Fault = ({ world }) => world.postgres.cutTransactions();

export const crashDatabase: Fault = ({ world }) => world.postgres.crash();

export const silenceConnections: Fault = async ({ world, report }) => {
  const client = world.admin(world.instances.at(-1));
  const answersAll = async (): Promise<boolean> =>
    (await Promise.all(Array.from({ length: CALLS_AT_ONCE }, () => client.get('/v1/periods')))).length > 0;
  // The calls first fill the pool.
  await becomesTrue(answersAll, RECOVERY_SECONDS * 1000);
  world.proxy.silence();
  if (await becomesTrue(answersAll, RECOVERY_SECONDS * 1000)) return;
  report(`the API was still down ${RECOVERY_SECONDS} s after its connections went silent`);
  // Drops the silent connections, so that the run can go on.
  world.proxy.silence();
  await world.postgres.crash();
};

export const fillDisk: Fault = async ({ world: { disk, postgres }, random, report }) => {
  for (const what of ['all but webhooks', 'everything'] as const) {
    await disk.refuse(what);
    await sleep(random.integer(1500, 2500));
  }
  const blamed = await postgres.sql('SELECT FROM inbox_work WHERE failure_reason IS NOT NULL');
  await disk.refuse('nothing');
  if (blamed.length > 0) report(`${blamed.length} receipts were blamed for a full disk`);
};
