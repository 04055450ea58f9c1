import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { copyWithout, GUARDS } from './guards.js';
import { Postgres } from './postgres.js';
import { Simulation, type Plan } from './simulation.js';
import { World } from './world.js';

interface Options extends Plan {
  readonly without: string[];
}

/** What the simulation needs from the checkout, which it may not import. */
interface Host {
  readonly root: string;
  /** A new cluster, which restarts by itself after a crash. */
  startCluster(): Promise<{ url: string; stop(): Promise<void> }>;
}

const PROGRAM = 'dist/apps/server/src/main.js';
const DIFFERENCES_SHOWN = 30;

/** `npm run simulate`. Resolves to the exit code: 0 when paidonce agrees with the truth. */
export async function simulate(argv: readonly string[], host: Host): Promise<number> {
  const options = new Command('npm run simulate --')
    .description('Runs paidonce under faults, and compares the result with the truth of the sandbox.')
    .option('--seed <seed>', 'fixes the orders, the mishaps and the faults', '1')
    .option('--orders <count>', 'how many orders', count, 2000)
    .option('--faults <count>', 'how many process and database faults', count, 8)
    .option('--patience-seconds <count>', 'how long to wait at the end with nothing changing', count, 180)
    .addOption(
      new Option('--without <guard...>', 'run a copy with these cut out')
        .choices(Object.keys(GUARDS))
        .default([], 'none'),
    )
    .parse(argv)
    .opts<Options>();

  const directory = mkdtempSync(join(tmpdir(), 'paidonce-simulation-'));
  // A copy even with every guard, so that a build during the run changes nothing.
  copyWithout(options.without, host.root, directory);
  const cluster = await host.startCluster();
  const world = new World(options, join(directory, PROGRAM), new Postgres(cluster.url), directory);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => void world.close().finally(() => process.exit(130)));
  }
  let passed = false;
  try {
    await world.open();
    passed = await runAndReport(world, options);
  } finally {
    await world.close();
    await cluster.stop();
    if (passed) rmSync(directory, { recursive: true });
    else console.log(`The logs are in ${directory}`);
  }
  return passed ? 0 : 1;
}

async function runAndReport(world: World, options: Options): Promise<boolean> {
  const { accounts, shop } = world;
  const startedAt = Date.now();
  const say = (line: string): void =>
    console.log(`${`${Math.round((Date.now() - startedAt) / 1000)}`.padStart(4)} s  ${line}`);
  const without = options.without.length > 0 ? `, without ${options.without.join(', ')}` : '';
  say(
    `Seed ${options.seed}: ${options.orders} orders at ${accounts.length} providers, ${options.faults} faults${without}.`,
  );

  const simulation = new Simulation(world, options, say);
  const differences = await simulation.run();

  const webhooks = (name: keyof (typeof accounts)[number]['courier']['counts']): number =>
    accounts.reduce((total, { courier }) => total + courier.counts[name], 0);
  const fulfilments = shop.events.filter(({ type }) => type === 'order.paid').length;
  for (const [name, durations] of simulation.faults.durations) {
    say(`${durations.length} × ${name}, for up to ${(Math.max(...durations) / 1000).toFixed(1)} s.`);
  }
  say(
    `Webhooks: ${webhooks('posted')} made, ${webhooks('dropped')} dropped, ${webhooks('duplicated')} duplicated; ` +
      `${webhooks('acknowledged')} deliveries acknowledged, ${webhooks('failedAttempts')} failed and retried.`,
  );
  say(`Shop: ${fulfilments} fulfilments, ${shop.events.length} distinct events, ${shop.duplicates} repeats ignored.`);
  for (const difference of differences.slice(0, DIFFERENCES_SHOWN)) console.log(`  ✗ ${difference}`);
  say(
    differences.length === 0
      ? 'PASSED: nothing acknowledged was lost, nothing was booked twice, and every queue drained.'
      : `FAILED. Differences from the truth: ${differences.length}.`,
  );
  return differences.length === 0;
}

function count(text: string): number {
  if (!/^\d{1,7}$/.test(text)) throw new InvalidArgumentError('Give a whole number, of up to 7 digits.');
  return Number(text);
}
